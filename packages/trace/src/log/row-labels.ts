// What the page and the terminal say about a row of the log.
import { msg, type Translatable, verbatim } from '@mcp-inspect/i18n';
import type { Row } from '../view/log-queries.ts';
import { statusAlias } from './status-alias.ts';

const KIND_TITLES: Partial<Record<Row['kind'], Translatable>> = {
  request: msg('row-kind.request', 'request'),
  notification: msg('row-kind.notification', 'notification'),
  frame: msg('row-kind.frame', 'frame'),
  process: msg('row-kind.process', 'process'),
  session: msg('row-kind.session', 'session'),
  app: msg('row-kind.app', 'app'),
  model: msg('row-kind.model', 'model'),
};

export function rowTitle({ kind, method }: Row): Translatable {
  if (kind === 'http') return verbatim('HTTP');
  return method === undefined ? (KIND_TITLES[kind] ?? verbatim(kind)) : verbatim(method);
}

interface RowNote {
  /** Shown in the row. */
  brief: Translatable;
  /** Shown in the detail pane. */
  full: Translatable;
}

const BREAKPOINT_NOTES = {
  held: {
    brief: msg('row-note.held', 'at a breakpoint'),
    full: msg('row-note.held-full', 'A frame of this row is waiting in the Breakpoints tab.'),
  },
  edit: {
    brief: msg('row-note.edited', 'edited at a breakpoint'),
    full: msg(
      'row-note.edited-full',
      'Edited at a breakpoint. The edit was delivered. Under Others, “held” is the original.',
    ),
  },
  drop: {
    brief: msg('row-note.dropped', 'dropped at a breakpoint'),
    full: msg('row-note.dropped-full', 'Dropped at a breakpoint. The “held” frame under Others was never delivered.'),
  },
  delay: {
    brief: msg('row-note.delayed', 'delayed at a breakpoint'),
    full: msg('row-note.delayed-full', 'The duration includes the time that a frame waited at a breakpoint.'),
  },
  answer: {
    brief: msg('row-note.answered', 'answered by hand'),
    full: msg(
      'row-note.answered-full',
      'The reply was written at a breakpoint. The other side never received the request.',
    ),
  },
};

const SENT_BY_TAP = msg('log.note.sent-by-tap', 'sent by the tap');
const TAP_NOTES = {
  client: {
    brief: SENT_BY_TAP,
    full: msg('log.note.tap-to-server', 'The tap sent this after a restart, in place of the host.'),
  },
  server: {
    brief: SENT_BY_TAP,
    full: msg('log.note.tap-to-host', 'The tap sent this to the host. The server did not write it.'),
  },
  answered: {
    brief: msg('log.note.answered-by-tap', 'answered by the tap'),
    full: msg('log.note.tap-reply', 'The tap wrote this reply, because the server was restarting or not running.'),
  },
};

function harmlessNote(row: Row): RowNote {
  if (row.kind === 'stderr') {
    return {
      brief: msg(
        'row-note.probe-output',
        '{count, plural, one {# line} other {# lines}} caused by the version probe, not a problem',
        {
          count: row.entryCount,
        },
      ),
      full: msg(
        'row-note.probe-output-full',
        'The server printed this because it does not know a request that mcp-inspect sent, such as server/discover. Python servers print many validation errors here. You do not need to fix anything.',
      ),
    };
  }
  if (row.probe) {
    return {
      brief: msg('row-note.probe', 'version probe, not a problem'),
      full: msg(
        'row-note.probe-full',
        'server/discover asks whether the server supports protocol 2026-07-28. Older servers refuse or ignore it, and mcp-inspect then sends initialize. You do not need to fix anything, unless a finding says so.',
      ),
    };
  }
  return {
    brief: msg('row-note.optional', 'optional, not a problem'),
    full: msg(
      'row-note.optional-full',
      '{method} is optional. Status 405 means that this server does not support it.',
      {
        method: row.method ?? '',
      },
    ),
  };
}

function unmatchedReplyNote(id: string | undefined): RowNote {
  if (id === undefined) {
    return {
      brief: msg('row-note.no-id', 'reply without an id'),
      full: msg('row-note.no-id-full', 'This reply has no id, so it matches no request.'),
    };
  }
  return {
    brief: msg('row-note.unknown-id', 'no open request has id {id}', { id }),
    full: msg(
      'row-note.unknown-id-full',
      'This reply has id {id}. No request with that id was sent, or it was already answered.',
      { id },
    ),
  };
}

/** Explains a row whose own text could confuse or worry the user. */
export function describeRowNote(row: Row): RowNote | undefined {
  if (row.byTap) return TAP_NOTES[row.byTap === 'answered' ? 'answered' : (row.from ?? 'server')];
  if (row.intervention && row.intervention !== 'continue') return BREAKPOINT_NOTES[row.intervention];
  if (row.harmless) return harmlessNote(row);
  if (statusAlias(row) === 'open') {
    return {
      brief: msg('row-note.open', 'stays open for notifications'),
      full: msg(
        'row-note.open-full',
        'It is normal for this request to stay open. The server uses it to send notifications.',
      ),
    };
  }
  if (row.kind === 'stdout' && row.status === 'invalid') {
    return {
      brief: msg('row-note.stdout', 'not JSON-RPC'),
      full: msg(
        'row-note.stdout-full',
        'Over stdio, stdout carries only JSON-RPC. Write logs to stderr: print(…, file=sys.stderr) in Python, console.error(…) in Node.',
      ),
    };
  }
  if (row.fault)
    return {
      brief: row.fault,
      full: msg('row-note.invalid-full', 'The frame is not valid JSON-RPC. {problem}', { problem: row.fault }),
    };
  return row.kind === 'frame' && row.status === 'invalid' ? unmatchedReplyNote(row.rpcId) : undefined;
}
