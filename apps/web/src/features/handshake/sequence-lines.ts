import { formatDuration } from '@mcp-inspect/i18n';
import { t, translate } from '@mcp-inspect/i18n/translate';
import type { Side } from '@mcp-inspect/protocol';
import type { EntrySummary, Handshake, Row } from '@mcp-inspect/trace';
import type { Tone } from '../../ui/badge.tsx';
import { entryTitle, rowNote, senderOf, statusOf } from '../log/labels.ts';

/** One line of the diagram: an arrow if it has a sender, else a note. */
export interface SequenceLine {
  row: Row;
  entry: EntrySummary;
  from?: Side;
  label: string;
  detail?: string;
  tone: Tone;
  isReply?: boolean;
}

const join = (...parts: (string | false | undefined)[]) => parts.filter(Boolean).join(' · ');

function noteLine(row: Row, entry: EntrySummary): SequenceLine {
  const remark = row.kind === 'stderr' || row.kind === 'stdout' ? rowNote(row)?.brief : undefined;
  const label = row.kind === 'stderr' ? `stderr: ${remark}` : join(translate(entry.summary), remark);
  const tone = entry.type === 'ready' ? 'ok' : (statusOf(row)?.tone ?? 'neutral');
  return { row, entry, label: row.kind === 'stdout' ? `stdout: ${label}` : label, tone };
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
  return { row, entry, from: senderOf(entry), label, detail, tone };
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
  return { row, entry, from: senderOf(entry), label, detail, tone, isReply: true };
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
