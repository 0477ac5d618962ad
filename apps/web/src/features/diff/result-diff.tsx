import { countOf } from '@mcp-inspect/i18n/units';
import { MAX_COMPARED, MAX_DIFF_LINES } from '@mcp-inspect/json/diff-limits';
import type { ResultDiff as Diff } from '@mcp-inspect/trace/view/diff-queries';
import type { Row } from '@mcp-inspect/trace/view/log-queries';
import { Pin } from 'lucide-react';
import { useSessionId } from '../../data/session.ts';
import { sessionStore } from '../../data/session-store.ts';
import { useQuery } from '../../data/use-query.ts';
import { Button } from '../../ui/button.tsx';
import { Notice } from '../../ui/notice.tsx';
import { DiffLines } from './diff-lines.tsx';

/** The result that others are compared with. It stays over entries, so that any two can meet. */
const comparison = sessionStore<{ baseline?: Row }>({});

const LIMITS = {
  lines: `Only part is shown: at most ${countOf(MAX_DIFF_LINES, 'line')}.`,
  edits: 'Too much differs to align the lines, so they are paired in order from the first difference.',
  size: `Above ${countOf(MAX_COMPARED, 'character')}, only the first difference is shown.`,
};

const describe = ({ t, name, summary, status }: Row) =>
  `${(t / 1000).toFixed(3)}  ${name ?? ''}  ${summary}${status === 'ok' ? '' : `  (${status})`}`;

function Differences({ diff }: { diff: Diff }) {
  const calls = diff.isSameCall ? 'same arguments' : 'different calls';
  if (diff.lines.length === 0) return <Notice tone="ok" title={`Identical, digit for digit (${calls})`} />;
  return (
    <>
      <p className="text-xs text-muted tabular-nums">
        {diff.limit !== 'size' && `${countOf(diff.removed, 'line')} removed, ${diff.added} added · `}
        {calls}
      </p>
      {diff.limit && <Notice tone="warn">{LIMITS[diff.limit]}</Notice>}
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
          Against
          <select
            className="field flex-1 truncate text-ink"
            value={baseline === pinned ? (pinned?.id ?? '') : ''}
            onChange={({ target }) => pin(choices.find(({ id }) => String(id) === target.value))}
          >
            <option value="">the run before</option>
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
          title="Compare other results with this one"
          onClick={() => pin(isPinned ? undefined : row)}
        >
          Baseline
        </Button>
      </div>
      {error && <Notice tone="bad" title={error} />}
      {!baseline && <Notice title="No earlier run to compare with">Run it again, or choose another result.</Notice>}
      {diff === null && <Notice tone="warn" title="One of the two replies holds no result or error to compare" />}
      {diff && <Differences diff={diff} />}
    </>
  );
}
