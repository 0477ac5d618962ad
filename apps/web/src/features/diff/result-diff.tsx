import { formatTime } from '@mcp-inspect/i18n';
import { t, translate } from '@mcp-inspect/i18n/translate';
import { MAX_COMPARED, MAX_DIFF_LINES } from '@mcp-inspect/json';
import type { ResultDiff as Diff, Row } from '@mcp-inspect/trace';
import { Pin } from 'lucide-react';
import { useSessionId } from '../../data/session.ts';
import { sessionStore } from '../../data/session-store.ts';
import { useQuery } from '../../data/use-query.ts';
import { STATUS_LABELS } from '../../ui/badge.tsx';
import { Button } from '../../ui/button.tsx';
import { Notice } from '../../ui/notice.tsx';
import { DiffLines } from './diff-lines.tsx';

/** The result that others are compared with. It is kept when the user opens another entry, so any two results can be compared. */
const comparison = sessionStore<{ baseline?: Row }>({});

const LIMIT_NOTICES = {
  lines: t('Only part of the difference is shown: at most {max, number} lines.', { max: MAX_DIFF_LINES }),
  edits: t(
    'There are too many differences to match the lines. They are paired in order, starting at the first difference.',
  ),
  size: t('Above {max, number} characters, only the first difference is shown.', { max: MAX_COMPARED }),
};

const describe = ({ t: time, name, summary, status }: Row) =>
  `${formatTime(time)}  ${name ?? ''}  ${translate(summary)}${!status || status === 'ok' ? '' : `  (${STATUS_LABELS[status]})`}`;

function Differences({ diff }: { diff: Diff }) {
  if (diff.lines.length === 0) {
    const title = diff.isSameCall
      ? t('Identical, digit for digit (same arguments)')
      : t('Identical, digit for digit (different calls)');
    return <Notice tone="ok" title={title} />;
  }
  const counts = t('{removed, plural, one {# line} other {# lines}} removed, {added} added', {
    removed: diff.removed,
    added: diff.added,
  });
  return (
    <>
      <p className="text-xs text-muted tabular-nums">
        {diff.limit !== 'size' && `${counts} · `}
        {diff.isSameCall ? t('same arguments') : t('different calls')}
      </p>
      {diff.limit && <Notice tone="warn">{LIMIT_NOTICES[diff.limit]}</Notice>}
      <DiffLines lines={diff.lines} />
    </>
  );
}

export function ResultDiff({ row }: { row: Row }) {
  const session = useSessionId();
  const pinned = comparison.useValue((state) => state.baseline);
  const pin = (baseline: Row | undefined) => comparison.set(session, { baseline });
  const results = useQuery('comparableResults', { row: row.id }).data;
  const isPinned = pinned?.id === row.id;
  const baseline = pinned && !isPinned ? pinned : results?.previous;
  const { data: diff, error } = useQuery('resultDiff', baseline && { before: baseline.id, after: row.id });
  if (!results) return null;
  const isListed = !pinned || isPinned || results.latest.some(({ id }) => id === pinned.id);
  const choices = isListed ? results.latest : [...results.latest, pinned];
  return (
    <>
      <div className="flex items-center gap-2">
        <label className="flex min-w-0 flex-1 items-center gap-2 text-xs text-muted">
          {t('Against')}
          <select
            className="field flex-1 truncate text-ink"
            value={baseline === pinned ? (pinned?.id ?? '') : ''}
            onChange={({ target }) => pin(choices.find(({ id }) => String(id) === target.value))}
          >
            <option value="">{t('the run before')}</option>
            {choices.map((choice) => (
              <option key={choice.id} value={choice.id}>
                {describe(choice)}
              </option>
            ))}
          </select>
        </label>
        <Button
          variant="quiet"
          icon={Pin}
          aria-pressed={isPinned}
          title={t('Compare other results with this one')}
          onClick={() => pin(isPinned ? undefined : row)}
        >
          {t('Baseline')}
        </Button>
      </div>
      {error && <Notice tone="bad" title={error} />}
      {!baseline && (
        <Notice title={t('No earlier run to compare with')}>{t('Run it again, or choose another result.')}</Notice>
      )}
      {diff === null && <Notice tone="warn" title={t('One of the two replies holds no result or error to compare')} />}
      {diff && <Differences diff={diff} />}
    </>
  );
}
