import { type Finding, SEVERITIES } from '@mcp-inspect/checks/finding';
import { translate } from '@mcp-inspect/i18n/translate';
import { countOf } from '@mcp-inspect/i18n/units';
import { formatPath } from '@mcp-inspect/json/path';
import { clip } from '@mcp-inspect/json/text';
import { oneLine, printable, styled } from './terminal.ts';

const SEVERITY_STYLES = { error: 'red', warning: 'yellow', hint: 'dim' } as const;
const NAMED_OTHERS = 5;

/** The entries, other than the first, that a finding's repeats concern. */
function describeRepeats({ evidence, count }: Finding): string | undefined {
  const [, ...others] = new Set(evidence.flatMap(({ subject }) => subject?.id ?? []));
  const named = others.slice(0, NAMED_OTHERS).map((id) => clip(oneLine(id), 60));
  const rest = others.length > NAMED_OTHERS || count > evidence.length ? ' and others' : '';
  return named.length > 0 ? `Also in: ${named.join(', ')}${rest}` : undefined;
}

function describePlace({ evidence: [first] }: Finding): string | undefined {
  if (!first?.seq) return undefined;
  return [`Event ${first.seq}`, first.path?.length && clip(formatPath(first.path))].filter(Boolean).join(', ');
}

/** A finding for a terminal, safe to print. `brief` leaves out its place and its source. */
export function formatFinding(finding: Finding, stream: NodeJS.WriteStream, brief = false): string {
  const { rule, severity, message, fix, source, count, earlier } = finding;
  const notes = [count > 1 && countOf(count, 'time'), earlier && 'before the last restart'].filter(Boolean);
  const head = `${styled(severity, SEVERITY_STYLES[severity], stream)} ${styled(rule, 'bold', stream)}`;
  const body = [...translate(message).split('\n'), describeRepeats(finding), `Fix: ${translate(fix)}`];
  const origin = brief
    ? []
    : [describePlace(finding), `Source: ${translate(source.title)}${source.url ? ` <${source.url}>` : ''}`];
  return [
    notes.length > 0 ? `${head} (${notes.join(', ')})` : head,
    ...body.flatMap((line) => (line ? `  ${printable(line)}` : [])),
    ...origin.flatMap((line) => (line ? `  ${styled(line, 'dim', stream)}` : [])),
  ].join('\n');
}

/** "2 errors, 1 hint", or "No findings". */
export function tally(findings: Finding[]): string {
  const counts = SEVERITIES.flatMap((severity) => {
    const { length } = findings.filter((finding) => finding.severity === severity);
    return length > 0 ? countOf(length, severity) : [];
  });
  return counts.join(', ') || 'No findings';
}
