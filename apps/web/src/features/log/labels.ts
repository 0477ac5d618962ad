import { countOf } from '@mcp-inspect/i18n/units';
import type { Side } from '@mcp-inspect/protocol/message';
import type { EntrySummary } from '@mcp-inspect/trace/view/entry-reader';
import type { Row } from '@mcp-inspect/trace/view/log-queries';
import { STATUS_TONES, type Tone } from '../../ui/badge.tsx';

export const formatTime = (t: number): string => (t / 1000).toFixed(3);

const isOpenStream = (row: Row): boolean => row.status === 'pending' && row.method === 'subscriptions/listen';

export function statusOf(row: Row): { text: string; tone: Tone } | undefined {
  if (row.intervention === 'held') return { text: 'held', tone: 'warn' };
  if (!row.status) return undefined;
  if (isOpenStream(row)) return { text: 'open', tone: 'neutral' };
  if (row.harmless) return { text: row.status === 'error' ? 'declined' : 'no reply', tone: 'neutral' };
  return { text: row.status, tone: STATUS_TONES[row.status] };
}

export const titleOf = (row: Row): string => (row.kind === 'http' ? 'HTTP' : (row.method ?? row.kind));

const EVENT_TITLES: Partial<Record<EntrySummary['type'], string>> = {
  'http-request': 'HTTP request',
  'http-response': 'HTTP response',
  'http-body': 'HTTP body',
  'http-error': 'HTTP failure',
  abandon: 'gave up',
  hold: 'held',
  release: 'released',
};

export const entryTitle = (entry: EntrySummary): string =>
  entry.method ?? entry.kind ?? EVENT_TITLES[entry.type] ?? entry.type;

export function senderOf({ type, from }: EntrySummary): Side | undefined {
  if (type === 'http-request') return 'client';
  return ['http-response', 'http-body', 'stdout', 'stderr'].includes(type) ? 'server' : from;
}

export interface Remark {
  /** For the row. */
  brief: string;
  /** For the detail. */
  full: string;
}

const INTERVENTIONS = {
  held: { brief: 'at a breakpoint', full: 'A frame of this row waits in the Breakpoints tab.' },
  edit: {
    brief: 'edited at a breakpoint',
    full: 'Edited at a breakpoint. Under Others, “held” is the original and “released” is the edit.',
  },
  drop: {
    brief: 'dropped at a breakpoint',
    full: 'Dropped at a breakpoint: the “held” frame under Others never arrived.',
  },
  delay: { brief: 'delayed at a breakpoint', full: 'The duration includes the time for which a frame was held.' },
  answer: {
    brief: 'answered by hand',
    full: 'The reply was written at a breakpoint. The other side never saw the request.',
  },
};

function excuseFor(row: Row): Remark {
  if (row.kind === 'stderr') {
    return {
      brief: `${countOf(row.entryCount, 'line')} caused by the era probe, no fault`,
      full: 'The server wrote this when it met a probe that it does not know, such as server/discover. Python servers print many validation errors here. Nothing needs mending.',
    };
  }
  if (row.probe) {
    return {
      brief: 'era probe, no fault',
      full: 'server/discover asks whether the server speaks 2026-07-28. Older servers refuse or ignore it, and initialize follows. Nothing needs mending.',
    };
  }
  return { brief: 'optional, no fault', full: `A server need not support ${row.method}; 405 is how it says so.` };
}

/** What a row means, where its own text would puzzle or alarm. */
export function rowNote(row: Row): Remark | undefined {
  if (row.intervention && row.intervention !== 'continue') return INTERVENTIONS[row.intervention];
  if (row.harmless) return excuseFor(row);
  if (isOpenStream(row)) {
    return {
      brief: 'stays open for notifications',
      full: 'This request is meant to stay open: the server sends its change notifications under it.',
    };
  }
  if (row.kind === 'stdout' && row.status === 'invalid') {
    return {
      brief: 'not JSON-RPC',
      full: 'Over stdio, stdout carries only JSON-RPC. Write logs to stderr: print(…, file=sys.stderr) in Python, console.error(…) in Node.',
    };
  }
  if (row.fault) return { brief: row.fault, full: `The frame breaks JSON-RPC: ${row.fault}.` };
  if (row.kind !== 'frame' || row.status !== 'invalid') return undefined;
  return {
    brief: `no open request has id ${row.rpcId ?? '(none)'}`,
    full: `This reply has id ${row.rpcId ?? '(none)'}, which was never sent or was already answered.`,
  };
}
