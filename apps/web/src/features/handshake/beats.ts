import { formatDuration } from '@mcp-inspect/i18n/units';
import type { Side } from '@mcp-inspect/protocol/message';
import type { Handshake } from '@mcp-inspect/trace/view/connection-queries';
import type { EntrySummary } from '@mcp-inspect/trace/view/entry-reader';
import type { Row } from '@mcp-inspect/trace/view/log-queries';
import type { Tone } from '../../ui/badge.tsx';
import { entryTitle, rowNote, senderOf, statusOf } from '../log/labels.ts';

/** One line of the diagram: an arrow if it has a sender, else a note. */
export interface Beat {
  row: Row;
  entry: EntrySummary;
  from?: Side;
  label: string;
  aside?: string;
  tone: Tone;
  isReply?: boolean;
}

const join = (...parts: (string | false | undefined)[]) => parts.filter(Boolean).join(' · ');

function noteBeat(row: Row, entry: EntrySummary): Beat {
  const remark = row.kind === 'stderr' || row.kind === 'stdout' ? rowNote(row)?.brief : undefined;
  const label = row.kind === 'stderr' ? `stderr: ${remark}` : join(entry.summary, remark);
  const tone = entry.type === 'ready' ? 'ok' : (statusOf(row)?.tone ?? 'neutral');
  return { row, entry, label: row.kind === 'stdout' ? `stdout: ${label}` : label, tone };
}

function openingBeat(row: Row, entry: EntrySummary): Beat {
  const status = statusOf(row);
  const label = entry.type === 'http-request' ? entry.summary : entryTitle(entry);
  const remark = row.probe ? 'era probe' : rowNote(row)?.brief;
  const aside = join(
    remark,
    status?.text === 'pending' && 'waiting for the reply…',
    status?.text === 'no reply' && 'no reply',
  );
  const tone = row.harmless ? 'neutral' : row.fault || row.kind === 'frame' ? 'warn' : 'accent';
  return { row, entry, from: senderOf(entry), label, aside, tone };
}

function replyBeat(row: Row, entry: EntrySummary, http?: EntrySummary): Beat {
  const tone = statusOf(row)?.tone ?? 'ok';
  const isResult = entry.kind === 'response' && row.status !== 'error';
  const label = isResult ? `${row.method} result` : (entry.method ?? entry.summary);
  const aside = join(
    row.harmless && 'no fault',
    row.status === 'invalid' && 'invalid',
    http && `HTTP ${http.summary}`,
    formatDuration(entry.t - row.t),
  );
  return { row, entry, from: senderOf(entry), label, aside, tone, isReply: true };
}

function beatsOfStep({ row, entries }: Handshake['steps'][number]): Beat[] {
  // HTTP that only carried a frame is named on that frame's arrow.
  const carriedReply = entries.some(({ kind }) => kind === 'response');
  return entries.flatMap((entry, index) => {
    const isMessage = entry.type === 'frame' || entry.type.startsWith('http-');
    if (index === 0) return isMessage ? openingBeat(row, entry) : noteBeat(row, entry);
    if (entry.type === 'http-request' || (entry.type === 'http-response' && carriedReply)) return [];
    if (!isMessage || entry.type === 'http-error') return entry.type === 'abandon' ? noteBeat(row, entry) : [];
    const http = entry.type === 'frame' ? entries.findLast(({ type }) => type === 'http-response') : undefined;
    return replyBeat(row, entry, http);
  });
}

export const toBeats = (steps: Handshake['steps']): Beat[] =>
  steps.flatMap(beatsOfStep).sort((a, b) => a.entry.seq - b.entry.seq);
