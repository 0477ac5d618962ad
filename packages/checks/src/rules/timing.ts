import { formatDuration } from '@mcp-inspect/i18n/units';
import { idKey } from '@mcp-inspect/protocol/message';
import { byHosts, exceeded, HOST_LIMITS } from '../host-limits.ts';
import { inMessage } from '../places.ts';
import { probeOf } from '../probes.ts';
import type { Rule } from '../rule.ts';
import { spec } from '../sources.ts';
import { quoted } from '../wording.ts';

const REPORT_PROGRESS =
  'Report progress while it works, or return at once and let a second tool fetch the result. ' +
  'Python: `await ctx.report_progress(done, total)`. Node: send `notifications/progress` with the `progressToken` of the request.';
const WAITS_BY_DESIGN = ['subscriptions/listen', 'tasks/result', 'initialize', 'server/discover'];

const slowCall: Rule = {
  id: 'slow-call',
  severity: 'warning',
  summary: 'A request times out, is answered after its timeout, or takes longer than a host waits. So does the start.',
  source: spec('Lifecycle: Timeouts', 'basic/lifecycle#timeouts'),
  watch({ conversation: { rows }, report }) {
    let startedAt: number | undefined;
    let lastSignOfLife = 0;
    const probeRows = new Set<number>();
    const nameOf = (row: number) => [rows.method(row), rows.name(row) && quoted(rows.name(row) ?? '')].join(' ').trim();
    return {
      'process-start'({ t }) {
        startedAt = t;
      },
      clientMessage({ message, row }) {
        if (probeOf(message)) probeRows.add(row);
      },
      serverMessage({ message }, { t }) {
        if (message.kind === 'request' || message.method === 'notifications/progress') lastSignOfLife = t;
      },
      // Time spent signing in is not the server's.
      auth({ t }) {
        lastSignOfLife = t;
      },
      abandon({ seq, request, failure }) {
        const row = rows.rowOf(request);
        if (rows.interventions.has(row)) return;
        if (failure.kind !== 'timeout' || probeRows.has(row) || WAITS_BY_DESIGN.includes(rows.method(row) ?? ''))
          return;
        const fix = `If it is stuck, look for a blocking call, or a child process that reads the server's stdin. If it is only slow: ${REPORT_PROGRESS}`;
        report({ seq, group: 'timeout', message: `${nameOf(row)} timed out. ${failure.message}`, fix });
      },
      reply(placement, frame) {
        const { row, request } = placement;
        const slowStart = startedAt === undefined ? 0 : frame.t - startedAt;
        startedAt = undefined;
        // The wait was a breakpoint's.
        if (rows.interventions.has(row)) return;
        const impatient = exceeded(HOST_LIMITS.startSeconds, slowStart / 1000);
        if (impatient.length > 0) {
          report({
            ...inMessage(placement, frame),
            ...byHosts(`The server took ${formatDuration(slowStart)} from its start to its first reply.`, impatient),
            group: 'start',
            fix: 'Import heavy libraries and open connections at the first call. Install the server, so that npx or uvx need not fetch it.',
          });
        }
        if (WAITS_BY_DESIGN.includes(request.message.method ?? '') || probeRows.has(row)) return;
        const ms = frame.t - request.event.t;
        const hosts = lastSignOfLife > request.event.t ? [] : exceeded(HOST_LIMITS.callSeconds, ms / 1000);
        const isLate = rows.status(row) === 'late';
        if (!isLate && hosts.length === 0) return;
        const took = `${nameOf(row)} was answered after ${formatDuration(ms)}`;
        const said = isLate ? { message: `${took}, when the client had given up.` } : byHosts(`${took}.`, hosts);
        report({ ...inMessage(placement, frame), ...said, group: isLate ? 'late' : 'slow', fix: REPORT_PROGRESS });
      },
    };
  },
};

const invalidProgress: Rule = {
  id: 'invalid-progress',
  severity: 'error',
  summary: 'Progress does not increase, or names a token that no open request has.',
  source: spec('Progress', 'basic/utilities/progress'),
  watch({ conversation: { rows, connection }, report }) {
    const reached = new Map<number, { token?: string; progress: number }>();
    return {
      reply({ row, verdict }) {
        if (verdict.status !== 'pending') reached.delete(row);
      },
      serverMessage(placement, frame) {
        const { message, row } = placement;
        if (message.method !== 'notifications/progress' || message.fault || connection.closeSeq) return;
        const { progress, progressToken } = message.params;
        const token = idKey(progressToken);
        if (rows.kind(row) !== 'request') {
          report({
            ...inMessage(placement, frame, ['params', 'progressToken']),
            group: 'token',
            message: 'The server reported progress for a request that has ended, or that did not ask for progress.',
            fix: 'Copy `_meta.progressToken` from the request with its type, send nothing if it has none, and stop before the reply.',
          });
        } else if (typeof progress === 'number') {
          const before = reached.get(row);
          reached.set(row, { token, progress });
          if (!before || before.token !== token || progress > before.progress) return;
          report({
            ...inMessage(placement, frame, ['params', 'progress']),
            group: 'order',
            message: `Progress went from ${before.progress} to ${progress}. It must increase with each notification.`,
            fix: 'Count up through the whole call, and do not start again at each stage.',
          });
        }
      },
    };
  },
};

export const timingRules = [slowCall, invalidProgress];
