import { type Finding, SEVERITIES } from '@mcp-inspect/checks/browser';
import { joinPhrases, t, translate } from '@mcp-inspect/i18n/translate';
import { clip, formatPath } from '@mcp-inspect/json';
import { maskGivenSecrets } from '@mcp-inspect/protocol';
import type { CallerStream } from '../caller.ts';
import type { OutputOptions } from './bounds.ts';
import { logCommand } from './log-command.ts';
import { oneLine, printable, styled } from './terminal.ts';

const SEVERITY_STYLES = { error: 'red', warning: 'yellow', hint: 'dim' } as const;
const severityLabels = () => ({ error: t('error'), warning: t('warning'), hint: t('hint') });
const COUNTS = {
  error: (count: number) => t('{count, plural, one {# error} other {# errors}}', { count }),
  warning: (count: number) => t('{count, plural, one {# warning} other {# warnings}}', { count }),
  hint: (count: number) => t('{count, plural, one {# hint} other {# hints}}', { count }),
};
const MAX_OTHER_NAMES = 5;

/** Names the other entries that have the same finding as the first entry. */
function describeRepeats({ evidence, count }: Finding): string | undefined {
  const [, ...others] = new Set(evidence.flatMap(({ subject }) => subject?.id ?? []));
  const named = others.slice(0, MAX_OTHER_NAMES).map((id) => clip(oneLine(id), 60));
  if (named.length === 0) return undefined;
  const names = named.join(', ');
  const hasMore = others.length > MAX_OTHER_NAMES || count > evidence.length;
  return hasMore ? t('Also in: {names} and others', { names }) : t('Also in: {names}', { names });
}

function describeLocation({ evidence: [first] }: Finding): string | undefined {
  if (!first?.seq) return undefined;
  return joinPhrases([t('Event {seq}', { seq: first.seq }), first.path?.length && clip(formatPath(first.path))]);
}

/** Formats a finding as text that is safe for a terminal. `brief` leaves out the location and the source. */
export function formatFinding(finding: Finding, stream: CallerStream, brief = false): string {
  const { rule, severity, message, fix, source, count, earlier } = finding;
  const notes = [
    count > 1 && t('{count, plural, one {# time} other {# times}}', { count }),
    earlier && t('before the last restart'),
  ].filter(Boolean);
  const head = `${styled(severityLabels()[severity], SEVERITY_STYLES[severity], stream)} ${styled(rule, 'bold', stream)}`;
  const body = [...translate(message).split('\n'), describeRepeats(finding), t('Fix: {fix}', { fix })];
  const origin = brief
    ? []
    : [
        describeLocation(finding),
        t('Source: {title}', { title: source.title }) + (source.url ? ` <${source.url}>` : ''),
      ];
  return [
    notes.length > 0 ? `${head} (${joinPhrases(notes)})` : head,
    ...body.flatMap((line) => (line ? `  ${printable(maskGivenSecrets(line))}` : [])),
    ...origin.flatMap((line) => (line ? `  ${styled(line, 'dim', stream)}` : [])),
  ].join('\n');
}

/** The command that shows the event which a finding cites, if the events are recorded. */
export function formatEventHint({ evidence: [first] }: Finding, options: OutputOptions, stream: CallerStream): string {
  const command = first?.seq && logCommand(options, '--event', first.seq);
  return command ? `\n  ${styled(t('See: {command}', { command }), 'dim', stream)}` : '';
}

/** "2 errors, 1 hint", or "No findings". */
export function describeFindingCounts(findings: Finding[]): string {
  const counts = SEVERITIES.flatMap((severity) => {
    const { length } = findings.filter((finding) => finding.severity === severity);
    return length > 0 ? COUNTS[severity](length) : [];
  });
  return joinPhrases(counts) || t('No findings');
}
