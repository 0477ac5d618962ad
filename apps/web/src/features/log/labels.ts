import { t, translate } from '@mcp-inspect/i18n/translate';
import type { Side } from '@mcp-inspect/protocol';
import { type EntrySummary, type Row, type StatusAlias, statusAlias } from '@mcp-inspect/trace';
import { STATUS_TONES, type Tone } from '../../ui/badge.tsx';

export const formatTime = (ms: number): string => (ms / 1000).toFixed(3);

const ALIAS_LABELS: Record<StatusAlias, string> = {
  held: t('held'),
  open: t('open'),
  declined: t('declined'),
  'no reply': t('no reply'),
};

export function statusOf(row: Row): { text: string; tone: Tone } | undefined {
  const alias = statusAlias(row);
  if (alias) return { text: ALIAS_LABELS[alias], tone: alias === 'held' ? 'warn' : 'neutral' };
  return row.status && { text: row.status, tone: STATUS_TONES[row.status] };
}

export const rowTitle = (row: Row): string => (row.kind === 'http' ? 'HTTP' : (row.method ?? row.kind));

const EVENT_TITLES: Partial<Record<EntrySummary['type'], string>> = {
  'http-request': t('HTTP request'),
  'http-response': t('HTTP response'),
  'http-body': t('HTTP body'),
  'http-error': t('HTTP failure'),
  'model-request': t('HTTP request'),
  'model-response': t('HTTP response'),
  'model-body': t('HTTP body'),
  'model-retry': t('retry'),
  'model-end': t('end'),
  abandon: t('gave up'),
  hold: t('held'),
  release: t('released'),
};

export const entryTitle = (entry: EntrySummary): string =>
  EVENT_TITLES[entry.type] ?? entry.method ?? entry.kind ?? entry.type;

export function senderOf({ type, from }: EntrySummary): Side | undefined {
  if (type === 'http-request' || type === 'model-request') return 'client';
  return ['http-response', 'http-body', 'stdout', 'stderr'].includes(type) ? 'server' : from;
}

interface RowNote {
  /** Shown in the row. */
  brief: string;
  /** Shown in the detail pane. */
  full: string;
}

const BREAKPOINT_NOTES = {
  held: { brief: t('at a breakpoint'), full: t('A frame of this row is waiting in the Breakpoints tab.') },
  edit: {
    brief: t('edited at a breakpoint'),
    full: t('Edited at a breakpoint. The edit was delivered. Under Others, “held” is the original.'),
  },
  drop: {
    brief: t('dropped at a breakpoint'),
    full: t('Dropped at a breakpoint. The “held” frame under Others was never delivered.'),
  },
  delay: {
    brief: t('delayed at a breakpoint'),
    full: t('The duration includes the time that a frame waited at a breakpoint.'),
  },
  answer: {
    brief: t('answered by hand'),
    full: t('The reply was written at a breakpoint. The other side never received the request.'),
  },
};

function harmlessNote(row: Row): RowNote {
  if (row.kind === 'stderr') {
    return {
      brief: t('{count, plural, one {# line} other {# lines}} caused by the version probe, not a problem', {
        count: row.entryCount,
      }),
      full: t(
        'The server printed this because it does not know a request that mcp-inspect sent, such as server/discover. Python servers print many validation errors here. You do not need to fix anything.',
      ),
    };
  }
  if (row.probe) {
    return {
      brief: t('version probe, not a problem'),
      full: t(
        'server/discover asks whether the server supports protocol 2026-07-28. Older servers refuse or ignore it, and mcp-inspect then sends initialize. You do not need to fix anything, unless a finding says so.',
      ),
    };
  }
  return {
    brief: t('optional, not a problem'),
    full: t('{method} is optional. Status 405 means that this server does not support it.', {
      method: row.method ?? '',
    }),
  };
}

function unmatchedReplyNote(id: string | undefined): RowNote {
  if (id === undefined) {
    return { brief: t('reply without an id'), full: t('This reply has no id, so it matches no request.') };
  }
  return {
    brief: t('no open request has id {id}', { id }),
    full: t('This reply has id {id}. No request with that id was sent, or it was already answered.', { id }),
  };
}

/** Explains a row whose own text could confuse or worry the user. */
export function rowNote(row: Row): RowNote | undefined {
  if (row.intervention && row.intervention !== 'continue') return BREAKPOINT_NOTES[row.intervention];
  if (row.harmless) return harmlessNote(row);
  if (statusAlias(row) === 'open') {
    return {
      brief: t('stays open for notifications'),
      full: t('It is normal for this request to stay open. The server uses it to send notifications.'),
    };
  }
  if (row.kind === 'stdout' && row.status === 'invalid') {
    return {
      brief: t('not JSON-RPC'),
      full: t(
        'Over stdio, stdout carries only JSON-RPC. Write logs to stderr: print(…, file=sys.stderr) in Python, console.error(…) in Node.',
      ),
    };
  }
  if (row.fault)
    return {
      brief: translate(row.fault),
      full: t('The frame is not valid JSON-RPC. {problem}', { problem: row.fault }),
    };
  return row.kind === 'frame' && row.status === 'invalid' ? unmatchedReplyNote(row.rpcId) : undefined;
}
