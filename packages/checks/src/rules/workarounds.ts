// Server faults that negotiation had to work around. A host without the same workaround cannot connect.
import { msg, sentences, type Translatable } from '@mcp-inspect/i18n';
import { asObject, asString, clip, sliceAt } from '@mcp-inspect/json';
import { isModern, MODERN_REVISION, revisionsInError } from '@mcp-inspect/protocol';
import type { Report, Rule, RuleContext, Watcher } from '../rule.ts';
import { spec } from '../sources.ts';
import { quoted } from '../wording.ts';

const REFUSE_UNKNOWN = msg(
  'check.discover-fails.fix',
  'Answer a method that the server does not know with error -32601 and keep running, also before `initialize`. A newer version of your SDK may do this.',
);
const ALLOW_DISCOVER = msg(
  'check.discover-fails.gateway-fix',
  'If a gateway filters requests by method, let `server/discover` through to the server.',
);
const HOSTS_FAIL = msg(
  'check.discover-fails.hosts',
  'A host that supports {revision} may send that request first, and then fail to connect.',
  { revision: MODERN_REVISION },
);

const FIRST_UNANSWERED = {
  group: 'unanswered',
  message: msg(
    'check.discover-fails.unanswered',
    'The server answered a second `server/discover` while the first still had no answer. A host that asks only once may fail to connect.',
  ),
  fix: msg(
    'check.discover-fails.unanswered-fix',
    'Answer every request, also one that arrives while the server starts.',
  ),
};

/** Keyed by the message code that says why negotiation restarted the server. */
const RESTARTS: Record<string, Translatable> = {
  'negotiation.exited-at-probe': msg(
    'check.discover-fails.exited',
    'The server exited after `server/discover`, and worked when it was started without that request.',
  ),
  'negotiation.failed-after-probe': msg(
    'check.discover-fails.upset',
    'The `initialize` request failed after `server/discover`, and worked when the server was started without that request.',
  ),
};

const discoverFails: Rule = {
  id: 'discover-fails',
  severity: 'warning',
  summary: msg(
    'check.discover-fails.summary',
    'The server exits or fails at `server/discover`, which newer hosts send first.',
  ),
  source: spec('Versioning', 'basic/versioning', MODERN_REVISION),
  watch({ conversation: { connection, rows }, report }) {
    let probe: number | undefined;
    let pendingReport: (Report & { group: string }) | undefined;
    const prepareReport = (group: string, what: Translatable, fix: Translatable = REFUSE_UNKNOWN) => {
      if (probe) pendingReport = { seq: probe, group, message: sentences(what, HOSTS_FAIL), fix };
    };
    const isProbe = (request: number) => probe !== undefined && rows.rowOf(request) === rows.rowOf(probe);
    let initializeCount = 0;
    let unanswered: number[] = [];
    return {
      clientMessage({ message }, frame) {
        if (frame.probe && connection.phase === 'connecting') {
          probe = frame.seq;
          unanswered.push(probe);
        }
        // If `initialize` had to be retried even after the restart, the probe did not cause the failure.
        if (
          message.method === 'initialize' &&
          ++initializeCount > 1 &&
          pendingReport?.group === 'negotiation.failed-after-probe'
        )
          pendingReport = undefined;
      },
      reply({ request }) {
        unanswered = unanswered.filter((seq) => seq !== request.event.seq);
      },
      connect({ seq, reasonCoded }) {
        unanswered = [];
        if (seq === connection.firstSeq) [probe, pendingReport] = [undefined, undefined];
        initializeCount = 0;
        const code = reasonCoded?.code ?? '';
        const what = Object.hasOwn(RESTARTS, code) && RESTARTS[code];
        if (what) prepareReport(code, what);
      },
      'http-response'({ request, status }) {
        if (!isProbe(request) || (status !== 500 && status !== 403)) return;
        const what = msg(
          'check.discover-fails.status',
          'The server answered `server/discover` with status {status}, though it accepts `initialize`.',
          { status },
        );
        prepareReport(`status ${status}`, what, status === 403 ? ALLOW_DISCOVER : REFUSE_UNKNOWN);
      },
      'http-error'({ request, code }) {
        if (!isProbe(request) || code !== 'ECONNRESET') return;
        prepareReport(
          'reset',
          msg('check.discover-fails.reset', 'The server closed the connection at `server/discover`.'),
        );
      },
      ready({ revision }) {
        if (pendingReport && !isModern(revision)) report(pendingReport);
        const [seq] = unanswered;
        if (seq && isModern(revision) && connection.transport === 'stdio') report({ seq, ...FIRST_UNANSWERED });
        [probe, pendingReport] = [undefined, undefined];
      },
      close({ failure }) {
        if (pendingReport?.group !== 'reset' || failure?.code !== 'ECONNREFUSED') return;
        const message = msg(
          'check.discover-fails.stopped',
          'The server closed the connection at `server/discover`, and then no longer listened. That request probably crashed it.',
        );
        const skip = msg(
          'check.discover-fails.skip',
          'Until then, start it again and connect with `--protocol legacy`.',
        );
        report({ ...pendingReport, group: 'stopped', message, fix: sentences(REFUSE_UNKNOWN, skip) });
      },
    };
  },
};

interface InitializeAttempt {
  seq: number;
  revision?: string;
  capabilities?: string;
  /** The server's error message, if it gave one. */
  reason?: string;
  namedVersions?: boolean;
}

/** Calls back when a connection is ready after more than one `initialize`. */
function watchRetries(
  { conversation: { connection } }: RuleContext,
  onReady: (refused: InitializeAttempt[], accepted: InitializeAttempt) => void,
): Watcher {
  let attempts: InitializeAttempt[] = [];
  return {
    connect({ seq }) {
      if (seq === connection.firstSeq) attempts = [];
    },
    clientMessage({ message: { method, params, text } }, { seq }) {
      if (method !== 'initialize' || connection.phase !== 'connecting' || connection.tapped) return;
      const capabilities = sliceAt(text, ['params', 'capabilities']);
      attempts.push({ seq, revision: asString(params.protocolVersion), capabilities });
    },
    reply({ message, request }) {
      const attempt = attempts.find(({ seq }) => seq === request.event.seq);
      if (!attempt) return;
      attempt.reason = asString(asObject(message.error).message);
      attempt.namedVersions = revisionsInError(message).length > 0;
    },
    ready({ revision }) {
      const accepted = attempts.pop();
      if (accepted && !isModern(revision)) onReady(attempts, accepted);
    },
  };
}

const capabilitiesRefused: Rule = {
  id: 'capabilities-refused',
  severity: 'warning',
  summary: msg(
    'check.capabilities-refused.summary',
    'The server refuses `initialize` from a client that declares capabilities which it does not know.',
  ),
  source: spec('Lifecycle: capability negotiation', 'basic/lifecycle#capability-negotiation'),
  watch: (context) =>
    watchRetries(context, (refused, { revision, capabilities = '' }) => {
      const last = refused.findLast((each) => each.revision === revision && each.capabilities !== capabilities);
      if (!last) return;
      const message = sentences(
        msg(
          'check.capabilities-refused.message',
          'The server refused `initialize` with the client capabilities `{refused}`, and accepted `{accepted}`. A host that declares the refused ones cannot connect.',
          { refused: clip(last.capabilities ?? '', 300), accepted: clip(capabilities, 300) },
        ),
        !!last.reason &&
          msg('check.capabilities-refused.reason', 'The server said: {reason}', { reason: quoted(last.reason, 200) }),
      );
      const fix = sentences(
        msg('check.capabilities-refused.fix', 'Ignore unknown members of `capabilities`, or update your SDK.'),
        /Unrecognized field/.test(last.reason ?? '') &&
          msg(
            'check.capabilities-refused.jackson',
            'In Java, give the SDK an `ObjectMapper` with `FAIL_ON_UNKNOWN_PROPERTIES` turned off.',
          ),
      );
      context.report({ seq: last.seq, message, fix });
    }),
};

const versionRefused: Rule = {
  id: 'version-refused',
  severity: 'warning',
  summary: msg(
    'check.version-refused.summary',
    'The server answers a newer protocol version with an error, not with a version of its own.',
  ),
  source: spec('Lifecycle: version negotiation', 'basic/lifecycle#version-negotiation'),
  watch: (context) =>
    watchRetries(context, (refused, { revision = '' }) => {
      const first = refused.find((each) => each.namedVersions && each.revision !== revision);
      if (!first) return;
      context.report({
        seq: first.seq,
        message: msg(
          'check.version-refused.message',
          'The server refused `initialize` with version {refused}, and accepted {accepted}. The TypeScript and Python SDKs do not try again with an older version.',
          { refused: first.revision ?? '', accepted: revision },
        ),
        fix: msg(
          'check.version-refused.fix',
          'Answer with a result whose `protocolVersion` is the newest version that the server supports.',
        ),
      });
    }),
};

const postOpensStream: Rule = {
  id: 'post-opens-stream',
  severity: 'warning',
  summary: msg('check.post-opens-stream.summary', 'An HTTP+SSE server opens its stream for a POST too.'),
  source: spec('Transports: Backwards Compatibility', 'basic/transports#backwards-compatibility'),
  watch: ({ report }) => ({
    connect({ seq, reasonCoded }) {
      if (reasonCoded?.code !== 'negotiation.post-opened-stream') return;
      report({
        seq,
        message: msg(
          'check.post-opens-stream.message',
          'The server opened its HTTP+SSE stream for a POST. A host that tries Streamable HTTP first takes that as success, and waits for a reply that never comes.',
        ),
        fix: msg('check.post-opens-stream.fix', 'Accept only GET at that path, and answer a POST with 405.'),
      });
    },
  }),
};

export const workaroundRules = [postOpensStream, discoverFails, capabilitiesRefused, versionRefused];
