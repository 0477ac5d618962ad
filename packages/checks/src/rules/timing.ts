import { formatDuration, msg, sentences } from '@mcp-inspect/i18n';
import { failureText, idKey } from '@mcp-inspect/protocol';
import { mayPause } from '@mcp-inspect/trace';
import { HOST_LIMITS, limitsExceededBy, withHostEffects } from '../host-limits.ts';
import { inMessage } from '../locations.ts';
import { isOriginProbe, probeOf } from '../probes.ts';
import type { Rule } from '../rule.ts';
import { spec } from '../sources.ts';
import { quoted } from '../wording.ts';

const REPORT_PROGRESS = msg(
  'check.slow-call.fix',
  'Report progress while the tool works, or return at once and let a second tool fetch the result. Python: `await ctx.report_progress(done, total)`. Node: send `notifications/progress` with the `progressToken` of the request.',
);
const LONG_WAIT_METHODS = ['subscriptions/listen', 'events/stream', 'tasks/result', 'initialize', 'server/discover'];

const slowCall: Rule = {
  id: 'slow-call',
  severity: 'warning',
  summary: msg(
    'check.slow-call.summary',
    'A request times out, is answered after its timeout, or takes longer than a host waits. Or the server starts too slowly.',
  ),
  source: spec('Lifecycle: Timeouts', 'basic/lifecycle#timeouts'),
  watch({ conversation, report }) {
    const { rows } = conversation;
    // A delay at our breakpoint or at a debugger's is not the server's fault.
    const mayHavePaused = (row: number) => rows.interventions.has(row) || mayPause(conversation.debugger);
    let startedAt: number | undefined;
    let lastActivity = 0;
    const probeRows = new Set<number>();
    const nameOf = (row: number) => [rows.method(row), rows.name(row) && quoted(rows.name(row) ?? '')].join(' ').trim();
    return {
      'process-start'({ t }) {
        startedAt = t;
      },
      clientMessage({ message, row }) {
        if (probeOf(message) || isOriginProbe(message)) probeRows.add(row);
      },
      serverMessage({ message }, { t }) {
        if (message.kind === 'request' || message.method === 'notifications/progress') lastActivity = t;
      },
      // Do not count the time spent signing in as the server's delay.
      auth({ t }) {
        lastActivity = t;
      },
      abandon({ seq, request, failure }) {
        const row = rows.rowOf(request);
        if (mayHavePaused(row)) return;
        if (failure.kind !== 'timeout' || probeRows.has(row) || LONG_WAIT_METHODS.includes(rows.method(row) ?? ''))
          return;
        const fix = sentences(
          msg(
            'check.slow-call.timeout-fix',
            "If the server is stuck, look for a blocking call, or a child process that reads the server's stdin. Read its log too: in Rust, a handler that panics never answers. If it is only slow, do the following.",
          ),
          REPORT_PROGRESS,
        );
        report({
          seq,
          group: 'timeout',
          message: sentences(
            msg('check.slow-call.timeout', '{call} timed out.', { call: nameOf(row) }),
            failureText(failure),
          ),
          fix,
        });
      },
      reply(placement, frame) {
        const { row, request } = placement;
        const startupMs = startedAt === undefined ? 0 : frame.t - startedAt;
        startedAt = undefined;
        if (mayHavePaused(row)) return;
        const timedOutHosts = limitsExceededBy(HOST_LIMITS.startSeconds, startupMs / 1000);
        if (timedOutHosts.length > 0) {
          report({
            ...inMessage(placement, frame),
            ...withHostEffects(
              msg('check.slow-call.start', 'The server took {duration} from its start to its first reply.', {
                duration: formatDuration(startupMs),
              }),
              timedOutHosts,
            ),
            group: 'start',
            fix: msg(
              'check.slow-call.start-fix',
              'Wait until the first call to import large libraries and open connections. Install the server, so that npx or uvx does not have to download it.',
            ),
          });
        }
        if (LONG_WAIT_METHODS.includes(request.message.method ?? '') || probeRows.has(row)) return;
        const ms = frame.t - request.event.t;
        const hosts = lastActivity > request.event.t ? [] : limitsExceededBy(HOST_LIMITS.callSeconds, ms / 1000);
        const isLate = rows.status(row) === 'late';
        if (!isLate && hosts.length === 0) return;
        const params = { call: nameOf(row), duration: formatDuration(ms) };
        const details = isLate
          ? {
              message: msg(
                'check.slow-call.late',
                '{call} was answered after {duration}, when the client had stopped waiting.',
                params,
              ),
            }
          : withHostEffects(msg('check.slow-call.slow', '{call} was answered after {duration}.', params), hosts);
        report({ ...inMessage(placement, frame), ...details, group: isLate ? 'late' : 'slow', fix: REPORT_PROGRESS });
      },
    };
  },
};

const invalidProgress: Rule = {
  id: 'invalid-progress',
  severity: 'error',
  summary: msg(
    'check.invalid-progress.summary',
    'Progress does not increase, or names a token that no open request has.',
  ),
  source: spec('Progress', 'basic/utilities/progress'),
  watch({ conversation: { rows, connection }, report }) {
    const lastProgress = new Map<number, { token?: string; progress: number }>();
    return {
      reply({ row, verdict }) {
        if (verdict.status !== 'pending') lastProgress.delete(row);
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
            message: msg(
              'check.invalid-progress.token',
              'The server reported progress for a request that has ended, or that did not ask for progress.',
            ),
            fix: msg(
              'check.invalid-progress.token-fix',
              'Copy `_meta.progressToken` from the request without changing its type. Send no progress if the request has no token, or after the reply.',
            ),
          });
        } else if (typeof progress === 'number') {
          const before = lastProgress.get(row);
          lastProgress.set(row, { token, progress });
          if (!before || before.token !== token || progress > before.progress) return;
          report({
            ...inMessage(placement, frame, ['params', 'progress']),
            group: 'order',
            message: msg(
              'check.invalid-progress.order',
              'Progress went from {before} to {progress}. It must increase with each notification.',
              { before: before.progress, progress },
            ),
            fix: msg(
              'check.invalid-progress.order-fix',
              'Count up through the whole call, and do not start again at each stage.',
            ),
          });
        }
      },
    };
  },
};

export const timingRules = [slowCall, invalidProgress];
