import { formatBytes, formatDuration, formatTime, type Translatable } from '@mcp-inspect/i18n';
import { t, translate, translateForReport } from '@mcp-inspect/i18n/translate';
import type { LogRow } from '@mcp-inspect/inspector';
import { clip } from '@mcp-inspect/json';
import type { Side } from '@mcp-inspect/protocol';
import { decodeUnicodeEscapes, describeRowNote, rowTitle, statusAlias, withoutColour } from '@mcp-inspect/trace';
import { oneLine, printable, type Style, styled } from '../output/terminal.ts';

const MAX_SUMMARY = 120;
const MAX_NAME = 80;

export const arrowOf = (from: Side | undefined): string => (from === 'client' ? '→' : from === 'server' ? '←' : '·');
export const brief = (text: Translatable): string =>
  clip(oneLine(withoutColour(decodeUnicodeEscapes(translate(text)))), MAX_SUMMARY);

const noteOf = (row: LogRow) => describeRowNote(row)?.brief ?? row.outcome;

/** A log level, which may stand in their place, is the protocol's word. */
const statusLabels = (): Record<string, string> => ({
  pending: t('pending'),
  ok: t('ok'),
  'tool error': t('tool error'),
  error: t('error'),
  invalid: t('invalid'),
  cancelled: t('cancelled'),
  'timed out': t('timed out'),
  late: t('late'),
  held: t('held'),
  open: t('open'),
  declined: t('declined'),
  'no reply': t('no reply'),
});

function styleOf(status: string): Style {
  if (['error', 'tool error', 'invalid', 'timed out'].includes(status)) return 'red';
  if (['cancelled', 'late', 'warning', 'held'].includes(status)) return 'yellow';
  return status === 'ok' ? 'green' : 'dim';
}

function describeFold({ fold, entryCount: count }: LogRow): string | undefined {
  if (fold === 'banner') return t('{count, number} lines', { count });
  return fold && t('×{count, number}', { count });
}

/** One line, with the cells of the page's log. It starts with the number that `--event` takes. */
export function formatRow(row: LogRow, seqWidth = 0): string {
  const status = statusAlias(row) ?? row.status ?? row.level;
  const note = noteOf(row);
  const title = [arrowOf(row.from), translate(rowTitle(row)), row.name].flatMap((part) =>
    part ? clip(oneLine(part), MAX_NAME) : [],
  );
  const hasEnded = row.durationMs !== undefined;
  const cells = [
    String(row.seq).padEnd(seqWidth),
    styled(formatTime(row.t).padStart(7), 'dim'),
    printable(title.join(' ')),
    status && styled(statusLabels()[status] ?? status, styleOf(status)),
    hasEnded && styled(formatDuration(row.durationMs ?? 0), 'dim'),
    hasEnded && row.size > 0 && styled(formatBytes(row.size), 'dim'),
    describeFold(row),
    printable(brief(row.summary)),
    note && styled(`(${brief(note)})`, 'dim'),
  ];
  return cells.filter(Boolean).join('  ');
}

/** The members of a row in `log --json`. Scripts depend on them, so never rename or remove one. */
export function rowToJson(row: LogRow) {
  const note = noteOf(row);
  return {
    seq: row.seq,
    endSeq: row.endSeq,
    t: row.t,
    kind: row.kind,
    from: row.from,
    method: row.method,
    name: row.name,
    status: statusAlias(row) ?? row.status,
    level: row.level,
    durationMs: row.durationMs,
    size: row.size,
    events: row.entryCount,
    summary: translateForReport(row.summary),
    note: note && translateForReport(note),
  };
}
