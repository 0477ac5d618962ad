import { verbatim } from '@mcp-inspect/i18n/translatable';
import { asArray, asObject, asString } from '@mcp-inspect/json/plain';
import type { Message } from '@mcp-inspect/protocol/message';
import { isModern, LIST_KINDS, LISTS, listKindOf, METHOD_NOT_FOUND, MODERN_REVISION } from '@mcp-inspect/protocol/spec';
import type { Conversation } from '@mcp-inspect/trace/conversation';
import { inMessage, isRefusedProbe, revisionOf } from '../places.ts';
import { type PROBE, probeOf } from '../probes.ts';
import type { Report, Rule } from '../rule.ts';
import { spec } from '../sources.ts';
import { quoted } from '../wording.ts';

const INVALID_PARAMS = -32602;
const RETIRED_CODES = [-32002, -32042];
const REFUSE_UNKNOWN =
  'Answer every request that has no handler with `"error":{"code":-32601,"message":"Method not found"}`.';

const describeError = ({ error }: Message) =>
  `error ${asObject(error).code}, ${quoted(asString(asObject(error).message) ?? '')}`;
const endOfRow = ({ rows }: Conversation, row: number) => ({ row, seq: (rows.ending(row) ?? rows.last(row)).seq });

const cursorLoop: Rule = {
  id: 'cursor-loop',
  severity: 'error',
  summary: 'A list gives a `nextCursor` that it gave before.',
  source: spec('Pagination', 'server/utilities/pagination'),
  review({ conversation, report }) {
    for (const kind of LIST_KINDS) {
      const { repeatedCursor, row = 0 } = conversation.catalog.lists[kind] ?? {};
      if (repeatedCursor === undefined) continue;
      report({
        ...endOfRow(conversation, row),
        path: ['result', 'nextCursor'],
        message: `${LISTS[kind].method} gave the cursor ${quoted(repeatedCursor)} again. A host that follows it never reaches the end.`,
        fix: 'Leave `nextCursor` out of the last page. An empty string counts as a cursor too.',
      });
    }
  },
};

const requiredMethod: Rule = {
  id: 'required-method',
  severity: 'error',
  summary: 'The server fails `ping`, or the list of a capability that it declares.',
  source: spec('Lifecycle: Capability Negotiation', 'basic/lifecycle#capability-negotiation'),
  watch: ({ conversation, report }) => ({
    reply(placement, frame) {
      const { message, request, verdict } = placement;
      if (verdict.status !== 'error' || request.message.fault) return;
      const { method, params } = request.message;
      const kind = listKindOf(method);
      const isMissing = asObject(message.error).code === METHOD_NOT_FOUND;
      const place = { ...inMessage(placement, frame, ['error']), group: method };
      if (method === 'ping' && !isModern(revisionOf(conversation, placement))) {
        const said = `The server answered ping with ${describeError(message)}. A host that pings may take it for dead.`;
        report({
          ...place,
          source: spec('Ping', 'basic/utilities/ping'),
          message: said,
          fix: 'Answer ping with `"result":{}`.',
        });
      }
      if (!kind || params.cursor !== undefined || (kind === 'templates' && isMissing)) return;
      const { capability, key } = LISTS[kind];
      if (!(capability in conversation.connection.serverCapabilities)) return;
      report({
        ...place,
        message: `The server declares \`${capability}\`, but answered ${method} with ${describeError(message)}.`,
        fix: isMissing
          ? `Answer it, if only with \`{"${key}":[]}\`, or take \`${capability}\` out of the capabilities.`
          : "The handler of the list failed. The server's stderr may say why.",
      });
    },
  }),
};

type Said = Pick<Report, 'message' | 'fix' | 'group' | 'severity' | 'source'>;

/** Before 2026-07-28 any error will do: the SDKs differ in their codes, and an author cannot help that. */
function judgeRefusal(probe: keyof typeof PROBE, reply: Message, modern: boolean, isPaged: boolean): Said | undefined {
  const { code } = asObject(reply.error);
  const got = code === undefined ? 'a result' : describeError(reply);
  if (probe === 'method' && (modern ? code !== METHOD_NOT_FOUND : code === undefined))
    return { message: `The server answered a method that does not exist with ${got}.`, fix: REFUSE_UNKNOWN };
  if (probe === 'cursor' && isPaged && code !== INVALID_PARAMS) {
    return {
      severity: 'hint',
      source: spec('Pagination', 'server/utilities/pagination#error-handling'),
      message: `The server answered a cursor that it never gave with ${got}.`,
      fix: 'Refuse it with error -32602, so that a client knows to start the list again.',
    };
  }
  const isEmpty = code === undefined && asArray(asObject(reply.result).contents).length === 0;
  if (probe !== 'uri' || !(isEmpty || (modern && code !== undefined && code !== INVALID_PARAMS))) return undefined;
  return {
    severity: modern ? 'error' : 'hint',
    source: spec('Resources: Error Handling', 'server/resources#error-handling', modern ? MODERN_REVISION : undefined),
    message: `The server answered a read of a resource that does not exist with ${isEmpty ? 'empty contents' : got}.`,
    fix: `Refuse it with error ${modern ? INVALID_PARAMS : -32002}.`,
  };
}

const wrongError: Rule = {
  id: 'wrong-error',
  severity: 'error',
  summary:
    'An unknown method, a missing resource or a bad cursor is not refused properly, or an error has a reserved code.',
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
        const asked = { method: 'a method', uri: 'a resource', cursor: 'a cursor' }[probe];
        const message = `The server never answered a request for ${asked} that does not exist. A host would wait until its timeout.`;
        report({
          seq,
          group: probe,
          message,
          fix: probe === 'method' ? REFUSE_UNKNOWN : 'Refuse it with error -32602.',
        });
      },
      reply(placement, frame) {
        const { message, request } = placement;
        if (asObject(message.result).nextCursor !== undefined) pagedMethods.add(request.message.method);
        const probe = openProbes.get(request.event.seq);
        if ((!probe && message.error === undefined) || message.fault || isRefusedProbe(placement)) return;
        const modern = isModern(revisionOf(conversation, placement));
        const said = probe && judgeRefusal(probe, message, modern, pagedMethods.has(request.message.method));
        const code = Number(asObject(message.error).code);
        if (said) report({ ...inMessage(placement, frame), ...said, group: probe });
        else if (modern && (RETIRED_CODES.includes(code) || (code >= -32099 && code < -32022))) {
          report({
            ...inMessage(placement, frame, ['error', 'code']),
            group: 'reserved',
            source: spec('Error Codes', 'basic#error-codes', MODERN_REVISION),
            message: `The server used the error code ${code}, which ${MODERN_REVISION} reserves.`,
            fix: 'Use -32602 for a missing resource, and codes outside -32768 to -32000 for errors of your own.',
          });
        }
      },
    };
  },
};

export const refusalRules = [cursorLoop, requiredMethod, wrongError];
