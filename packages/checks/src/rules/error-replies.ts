import { msg, verbatim } from '@mcp-inspect/i18n';
import { asArray, asObject, asString } from '@mcp-inspect/json';
import {
  declaresList,
  INVALID_PARAMS,
  isModern,
  LIST_KINDS,
  LISTS,
  LOG_LEVELS,
  listKindOf,
  METHOD_NOT_FOUND,
  type Message,
  MODERN_REVISION,
} from '@mcp-inspect/protocol';
import type { Conversation } from '@mcp-inspect/trace';
import { inMessage, isRefusedProbe, revisionOf } from '../locations.ts';
import { isOriginProbe, type PROBE, probeOf } from '../probes.ts';
import type { Report, Rule } from '../rule.ts';
import { spec } from '../sources.ts';
import { quoted } from '../wording.ts';

const RETIRED_CODES = [-32002, -32042];
const REFUSE_UNKNOWN = msg('check.wrong-error.method-fix', 'Answer every request that has no handler with `{json}`.', {
  json: '"error":{"code":-32601,"message":"Method not found"}',
});

const UNANSWERED = {
  method: msg(
    'check.wrong-error.unanswered-method',
    'The server never answered a request for a method that does not exist. A host would wait until its timeout.',
  ),
  uri: msg(
    'check.wrong-error.unanswered-uri',
    'The server never answered a request for a resource that does not exist. A host would wait until its timeout.',
  ),
  cursor: msg(
    'check.wrong-error.unanswered-cursor',
    'The server never answered a request for a cursor that does not exist. A host would wait until its timeout.',
  ),
};

const refuseWith = (code: number) => msg('check.wrong-error.code-fix', 'Answer with error {code}.', { code });
const errorParams = ({ error }: Message) => ({
  code: String(asObject(error).code),
  reason: quoted(asString(asObject(error).message) ?? ''),
});
const lastEventOfRow = ({ rows }: Conversation, row: number) => ({
  row,
  seq: (rows.ending(row) ?? rows.last(row)).seq,
});

const cursorLoop: Rule = {
  id: 'cursor-loop',
  severity: 'error',
  summary: msg('check.cursor-loop.summary', 'A list gives a `nextCursor` that it gave before, with no new entries.'),
  source: spec('Pagination', 'server/utilities/pagination'),
  review({ conversation, report }) {
    for (const kind of LIST_KINDS) {
      const { repeatedCursor, row = 0 } = conversation.catalog.lists[kind] ?? {};
      if (repeatedCursor === undefined || conversation.catalog.isGrowing(kind)) continue;
      report({
        ...lastEventOfRow(conversation, row),
        path: ['result', 'nextCursor'],
        message: msg(
          'check.cursor-loop.message',
          '{method} gave the cursor {cursor} again. A host that follows it never reaches the end of the list.',
          { method: LISTS[kind].method, cursor: quoted(repeatedCursor) },
        ),
        fix: msg(
          'check.cursor-loop.fix',
          'Leave `nextCursor` out of the last page. An empty string counts as a cursor too.',
        ),
      });
    }
  },
};

const requiredMethod: Rule = {
  id: 'required-method',
  severity: 'error',
  summary: msg(
    'check.required-method.summary',
    'The server fails `ping`, or a method of a capability that it declares.',
  ),
  source: spec('Lifecycle: Capability Negotiation', 'basic/lifecycle#capability-negotiation'),
  watch: ({ conversation, report }) => ({
    reply(placement, frame) {
      const { message, request, verdict } = placement;
      if (verdict.status !== 'error' || request.message.fault || isOriginProbe(request.message)) return;
      // The request never reached its handler. A rule in connecting.ts reports the lost session.
      if (frame.http && frame.http === conversation.connection.attempt.http.unknownSession?.request.seq) return;
      const { method, params } = request.message;
      const kind = listKindOf(method);
      const isMissing = asObject(message.error).code === METHOD_NOT_FOUND;
      const location = { ...inMessage(placement, frame, ['error']), group: method };
      if (method === 'ping' && !isModern(revisionOf(conversation, placement))) {
        const problem = msg(
          'check.required-method.ping',
          'The server answered ping with error {code}, {reason}. A host may think that the server has stopped.',
          errorParams(message),
        );
        report({
          ...location,
          source: spec('Ping', 'basic/utilities/ping'),
          message: problem,
          fix: msg('check.required-method.ping-fix', 'Answer ping with `{json}`.', { json: '"result":{}' }),
        });
      }
      const hasLogging = 'logging' in conversation.connection.serverCapabilities;
      const isValidLevel = LOG_LEVELS.includes(asString(params.level) ?? '');
      if (
        method === 'logging/setLevel' &&
        hasLogging &&
        isValidLevel &&
        !isModern(revisionOf(conversation, placement))
      ) {
        report({
          ...location,
          severity: 'warning',
          source: spec('Logging', 'server/utilities/logging#setting-log-level'),
          message: msg(
            'check.required-method.set-level',
            'The server declares `logging`, but answered logging/setLevel with error {code}, {reason}. A host that sets the level as it connects, such as MCP Inspector, fails there.',
            errorParams(message),
          ),
          fix: msg(
            'check.required-method.set-level-fix',
            'Answer it with `{json}`, or remove `logging` from the capabilities.',
            { json: '"result":{}' },
          ),
        });
      }
      if (!kind || params.cursor !== undefined || (kind === 'templates' && isMissing)) return;
      const { capability, key } = LISTS[kind];
      if (!declaresList(conversation.connection.serverCapabilities, kind)) return;
      report({
        ...location,
        message: msg(
          'check.required-method.list',
          'The server declares `{capability}`, but answered {method} with error {code}, {reason}.',
          { capability, method: LISTS[kind].method, ...errorParams(message) },
        ),
        fix: isMissing
          ? msg(
              'check.required-method.missing-fix',
              'Answer it, even if only with `{json}`, or remove `{capability}` from the capabilities.',
              { json: `{"${key}":[]}`, capability },
            )
          : msg(
              'check.required-method.failed-fix',
              "The handler for this list failed. Look at the server's stderr for the reason.",
            ),
      });
    },
  }),
};

type Problem = Pick<Report, 'message' | 'fix' | 'group' | 'severity' | 'source'>;

/** Before 2026-07-28 any error code is accepted: the SDKs use different codes, and an author cannot change that. */
function checkProbeReply(
  probe: keyof typeof PROBE,
  reply: Message,
  modern: boolean,
  isPaged: boolean,
): Problem | undefined {
  const { code } = asObject(reply.error);
  const error = errorParams(reply);
  if (probe === 'method' && (modern ? code !== METHOD_NOT_FOUND : code === undefined))
    return {
      message:
        code === undefined
          ? msg('check.wrong-error.method-result', 'The server answered a method that does not exist with a result.')
          : msg(
              'check.wrong-error.method-error',
              'The server answered a method that does not exist with error {code}, {reason}.',
              error,
            ),
      fix: REFUSE_UNKNOWN,
    };
  if (probe === 'cursor' && isPaged && code !== INVALID_PARAMS) {
    return {
      severity: 'hint',
      source: spec('Pagination', 'server/utilities/pagination#error-handling'),
      message:
        code === undefined
          ? msg('check.wrong-error.cursor-result', 'The server answered a cursor that it never gave with a result.')
          : msg(
              'check.wrong-error.cursor-error',
              'The server answered a cursor that it never gave with error {code}, {reason}.',
              error,
            ),
      fix: msg(
        'check.wrong-error.cursor-fix',
        'Answer with error -32602, so that the client knows to start the list again.',
      ),
    };
  }
  const isEmpty = code === undefined && asArray(asObject(reply.result).contents).length === 0;
  if (probe !== 'uri' || !(isEmpty || (modern && code !== undefined && code !== INVALID_PARAMS))) return undefined;
  return {
    severity: modern ? 'error' : 'hint',
    source: spec('Resources: Error Handling', 'server/resources#error-handling', modern ? MODERN_REVISION : undefined),
    message: isEmpty
      ? msg(
          'check.wrong-error.resource-empty',
          'The server answered a read of a resource that does not exist with empty contents.',
        )
      : msg(
          'check.wrong-error.resource-error',
          'The server answered a read of a resource that does not exist with error {code}, {reason}.',
          error,
        ),
    fix: refuseWith(modern ? INVALID_PARAMS : -32002),
  };
}

const wrongError: Rule = {
  id: 'wrong-error',
  severity: 'error',
  summary: msg(
    'check.wrong-error.summary',
    'An unknown method, a missing resource or a bad cursor is not refused properly, or an error has a reserved code.',
  ),
  source: { title: verbatim('JSON-RPC 2.0, Error object'), url: 'https://www.jsonrpc.org/specification#error_object' },
  watch({ conversation, report }) {
    const openProbes = new Map<number, keyof typeof PROBE>();
    const pagedMethods = new Set<string | undefined>();
    return {
      clientMessage({ message }, { seq }) {
        const probe = probeOf(message);
        if (probe) openProbes.set(seq, probe);
      },
      abandon({ seq, request, failure }) {
        const probe = openProbes.get(request);
        if (!probe || failure.kind !== 'timeout') return;
        const message = UNANSWERED[probe];
        report({
          seq,
          group: probe,
          message,
          fix: probe === 'method' ? REFUSE_UNKNOWN : refuseWith(INVALID_PARAMS),
        });
      },
      reply(placement, frame) {
        const { message, request } = placement;
        if (asObject(message.result).nextCursor !== undefined) pagedMethods.add(request.message.method);
        const probe = openProbes.get(request.event.seq);
        if ((!probe && message.error === undefined) || message.fault || isRefusedProbe(placement)) return;
        const modern = isModern(revisionOf(conversation, placement));
        const problem = probe && checkProbeReply(probe, message, modern, pagedMethods.has(request.message.method));
        const code = Number(asObject(message.error).code);
        // The Events extension defines the five codes after -32022.
        const lastDefined = request.message.method?.startsWith('events/') ? -32027 : -32022;
        if (problem) report({ ...inMessage(placement, frame), ...problem, group: probe });
        else if (modern && (RETIRED_CODES.includes(code) || (code >= -32099 && code < lastDefined))) {
          report({
            ...inMessage(placement, frame, ['error', 'code']),
            group: 'reserved',
            source: spec('Error Codes', 'basic#error-codes', MODERN_REVISION),
            message: msg(
              'check.wrong-error.reserved',
              'The server used the error code {code}, which {revision} reserves.',
              { code, revision: MODERN_REVISION },
            ),
            fix: msg(
              'check.wrong-error.reserved-fix',
              'Use -32602 for a missing resource, and codes outside -32768 to -32000 for errors of your own.',
            ),
          });
        }
      },
    };
  },
};

export const errorReplyRules = [cursorLoop, requiredMethod, wrongError];
