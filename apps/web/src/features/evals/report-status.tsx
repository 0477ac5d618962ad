import { joinSentences, sentenceGap, t, translate } from '@mcp-inspect/i18n/translate';
import type { EvalReport } from '@mcp-inspect/inspector/contract';
import { CircleAlert, CircleStop, Sparkles, X } from 'lucide-react';
import { useSessionId } from '../../data/session.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button, IconButton } from '../../ui/button.tsx';
import { Spinner } from '../../ui/notice.tsx';
import { rich } from '../../ui/rich.tsx';
import { evalsView } from './use-evals.ts';

/** Why the eval ended early, or else what the provider's failures were. */
export function FailureBanner({ report }: { report: EvalReport }) {
  const errors = report.cases.flatMap(({ results }) => results.flatMap(({ error }) => error ?? []));
  const failure = report.stoppedBy ?? errors[0];
  if (!failure) return null;
  return (
    <Banner tone={report.stoppedBy ? 'bad' : 'warn'} icon={<CircleAlert size={14} aria-hidden />}>
      <span className="font-medium">
        {report.stoppedBy
          ? t('The eval was stopped.')
          : t('The provider failed in {count, plural, one {# run, which is} other {# runs, which are}} not counted.', {
              count: errors.length,
            })}
      </span>
      {sentenceGap()}
      {joinSentences(translate(failure.cause), failure.fix && translate(failure.fix))}
    </Banner>
  );
}

export function DraftingBanner({ isDrafting, stop }: { isDrafting: boolean; stop(): void }) {
  const session = useSessionId();
  const drafted = evalsView.useValue((state) => state.drafted);
  if (isDrafting) {
    const button = (
      <Button icon={CircleStop} onClick={stop}>
        {t('Stop')}
      </Button>
    );
    return (
      <Banner tone="accent" icon={<Spinner />} actions={button}>
        {t('The model is drafting cases…')}
      </Banner>
    );
  }
  if (!drafted) return null;
  const dismiss = () => evalsView.set(session, { drafted: undefined });
  return (
    <Banner
      tone={drafted.added > 0 ? 'accent' : 'warn'}
      icon={<Sparkles size={14} aria-hidden />}
      actions={<IconButton label={t('Dismiss')} icon={X} onClick={dismiss} />}
    >
      <p className="line-clamp-3" title={drafted.problems.join('\n')}>
        {t(
          '{count, plural, =0 {No case was drafted.} one {The model drafted # case. Read it, then accept or remove it.} other {The model drafted # cases. Read each, then accept or remove it.}}',
          { count: drafted.added },
        )}
        {sentenceGap()}
        {joinSentences(...drafted.problems)}
      </p>
    </Banner>
  );
}

function describeOutcome({ state, progress, cases, columns }: EvalReport): string {
  if (state === 'running') return t('{done} of {planned} runs have ended…', progress);
  if (state !== 'done') return t('Stopped after {done} of {planned} runs.', progress);
  const count = new Set(cases.map(({ name }) => name)).size;
  const countPassed = (reworded: boolean) =>
    count -
    new Set(cases.filter((each) => each.reworded === reworded && each.status !== 'passed').map(({ name }) => name))
      .size;
  const counts = { count, passed: countPassed(false) };
  if (columns.some(({ reworded }) => reworded))
    return t(
      '{passed} of {count, plural, one {# case} other {# cases}} passed with the server’s wording, and {reworded} with yours.',
      { ...counts, reworded: countPassed(true) },
    );
  return columns.length > 1
    ? t('{passed} of {count, plural, one {# case} other {# cases}} passed with every model.', counts)
    : t('{passed} of {count, plural, one {# case} other {# cases}} passed.', counts);
}

interface StatusLineProps {
  report?: EvalReport;
  /** The server's, as they are now. */
  descriptions: Map<string, string>;
  hasBaseline: boolean;
  disabledReason?: string;
  path: string;
}

export function StatusLine({ report, descriptions, hasBaseline, disabledReason, path }: StatusLineProps) {
  const isOutdated = report?.tools.some(
    ({ name, description = '' }) => descriptions.size > 0 && descriptions.get(name) !== description,
  );
  const isIncomparable = hasBaseline && report?.columns.every(({ baseline }) => !baseline);
  return (
    <div className="flex shrink-0 items-center gap-2 border-t px-3 py-1 text-xs text-muted">
      {report?.state === 'running' && (
        <progress
          aria-label={t('Progress')}
          className="h-1.5 w-40 shrink-0 overflow-hidden rounded-full bg-line [&::-moz-progress-bar]:bg-accent [&::-webkit-progress-bar]:bg-line [&::-webkit-progress-value]:bg-accent"
          value={report.progress.done}
          max={report.progress.planned}
        />
      )}
      <p role="status" className="min-w-0 flex-1">
        {report ? describeOutcome(report) : t('Nothing has been sent to a model.')}
        {sentenceGap()}
        {disabledReason}
        {sentenceGap()}
        <span className="text-warn">
          {isOutdated && t('The server’s tools have changed since. Run the cases again.')}
          {sentenceGap()}
          {isIncomparable && t('The baseline has none of these cases, for this model and unchanged.')}
        </span>
      </p>
      <p className="shrink-0" title={path}>
        {rich('In CI: {command}', { command: <code>mcp-inspect eval -- SERVER</code> })}
      </p>
    </div>
  );
}
