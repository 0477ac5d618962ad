import { formatDuration, formatTime } from '@mcp-inspect/i18n';
import { t, translate } from '@mcp-inspect/i18n/translate';
import type { EntrySummary, Handshake, Row } from '@mcp-inspect/trace';
import { entryTitle, rowNote, senderOf, statusOf } from '../log/labels.ts';
import { entryKey } from '../log/log-state.ts';
import type { DiagramLine } from './sequence-diagram.tsx';

export interface SequenceLine extends DiagramLine {
  row: Row;
  entry: EntrySummary;
}

const lineAt = (row: Row, entry: EntrySummary) => ({
  row,
  entry,
  key: `${row.id} ${entryKey(entry)}`,
  caption: formatTime(entry.t),
});

function arrowOf(entry: EntrySummary, isReply = false): DiagramLine['arrow'] {
  const from = senderOf(entry);
  return from && { from, to: from === 'client' ? 'server' : 'client', isReply };
}

const join = (...parts: (string | false | undefined)[]) => parts.filter(Boolean).join(' · ');

function noteLine(row: Row, entry: EntrySummary): SequenceLine {
  const remark = row.kind === 'stderr' || row.kind === 'stdout' ? rowNote(row)?.brief : undefined;
  const label = row.kind === 'stderr' ? `stderr: ${remark}` : join(translate(entry.summary), remark);
  const tone = entry.type === 'ready' ? 'ok' : (statusOf(row)?.tone ?? 'neutral');
  return { ...lineAt(row, entry), label: row.kind === 'stdout' ? `stdout: ${label}` : label, tone };
}

function openingLine(row: Row, entry: EntrySummary): SequenceLine {
  const isOpenStream = row.method === 'subscriptions/listen';
  const status = row.intervention === 'held' ? undefined : row.status;
  const label = entry.type === 'http-request' ? translate(entry.summary) : entryTitle(entry);
  const remark = row.probe ? t('version probe') : rowNote(row)?.brief;
  const detail = join(
    remark,
    status === 'pending' && !row.harmless && !isOpenStream && t('waiting for the reply…'),
    status && status !== 'error' && row.harmless && t('no reply'),
  );
  const tone = row.harmless ? 'neutral' : row.fault || row.kind === 'frame' ? 'warn' : 'accent';
  return { ...lineAt(row, entry), arrow: arrowOf(entry), label, detail, tone };
}

function replyLine(row: Row, entry: EntrySummary, http?: EntrySummary): SequenceLine {
  const tone = statusOf(row)?.tone ?? 'ok';
  const isResult = entry.kind === 'response' && row.status !== 'error';
  const label = isResult
    ? t('{method} result', { method: row.method ?? '' })
    : (entry.method ?? translate(entry.summary));
  const detail = join(
    row.harmless && t('not a problem'),
    row.status === 'invalid' && t('invalid'),
    http && `HTTP ${translate(http.summary)}`,
    formatDuration(entry.t - row.t),
  );
  return { ...lineAt(row, entry), arrow: arrowOf(entry, true), label, detail, tone };
}

function linesOfStep({ row, entries }: Handshake['steps'][number]): SequenceLine[] {
  // An HTTP exchange that only carried a frame gets no line: its status goes on that frame's arrow.
  const carriedReply = entries.some(({ kind }) => kind === 'response');
  return entries.flatMap((entry, index) => {
    const isMessage = entry.type === 'frame' || entry.type.startsWith('http-');
    if (index === 0) return isMessage ? openingLine(row, entry) : noteLine(row, entry);
    if (entry.type === 'http-request' || (entry.type === 'http-response' && carriedReply)) return [];
    if (!isMessage || entry.type === 'http-error') return entry.type === 'abandon' ? noteLine(row, entry) : [];
    const http = entry.type === 'frame' ? entries.findLast(({ type }) => type === 'http-response') : undefined;
    return replyLine(row, entry, http);
  });
}

export const toSequenceLines = (steps: Handshake['steps']): SequenceLine[] =>
  steps.flatMap(linesOfStep).sort((a, b) => a.entry.seq - b.entry.seq);
