import { asObject } from '@mcp-inspect/json/plain';
import { headerValue, mediaType } from '@mcp-inspect/protocol/headers';
import { isModern, METHOD_NOT_FOUND, MODERN_REVISION } from '@mcp-inspect/protocol/spec';
import type { EventOf } from '@mcp-inspect/trace/events';
import { inMessage, isRefusedProbe, revisionOf } from '../places.ts';
import type { Rule } from '../rule.ts';
import { spec } from '../sources.ts';
import { quoted } from '../wording.ts';

const REMEMBERED_RESPONSES = 1000;
const REPLY_TYPES = ['application/json', 'text/event-stream'];
const STATUS_OF_CODE = new Map<unknown, number>([
  [METHOD_NOT_FOUND, 404],
  [-32020, 400],
  [-32021, 400],
  [-32022, 400],
]);

export const invalidHttp: Rule = {
  id: 'invalid-http',
  severity: 'error',
  summary: 'A Streamable HTTP response has the wrong status, content type or session id.',
  source: spec('Transports: Streamable HTTP', 'basic/transports#streamable-http'),
  watch({ conversation, report }) {
    const { connection, rows } = conversation;
    const responses = new Map<number, EventOf<'http-response'>>();
    return {
      'http-response'(response) {
        if (connection.transport !== 'http') return;
        const { seq, request, status, headers } = response;
        responses.set(request, response);
        if (responses.size > REMEMBERED_RESPONSES) responses.delete(responses.keys().next().value as number);
        const row = rows.rowOf(request);
        if (rows.kind(row) === 'notification' && status >= 200 && status < 300 && status !== 202) {
          const message = `The server answered the POST of ${rows.method(row)} with status ${status}. A notification gets 202 and no body.`;
          report({
            seq,
            group: 'accepted',
            message,
            fix: 'Answer 202 with an empty body when the message has no `id`.',
          });
        }
        if (/[^\x21-\x7e]/.test(headerValue(headers, 'mcp-session-id') ?? '')) {
          const message = 'The `Mcp-Session-Id` has a space or a character that is not visible ASCII.';
          const fix = 'Use a UUID. Python: `uuid.uuid4().hex`. Node: `crypto.randomUUID()`.';
          report({ seq, group: 'session', message, fix });
        }
      },
      reply(placement, frame) {
        const response = responses.get(frame.http ?? 0);
        if (!response || isRefusedProbe(placement)) return;
        const type = mediaType(response) ?? '';
        if (response.status < 300 && !REPLY_TYPES.includes(type)) {
          report({
            ...inMessage(placement, frame),
            group: 'type',
            message: `A reply came with ${type ? `the content type ${quoted(type)}` : 'no content type'}. A host built on the TypeScript SDK will not read it.`,
            fix: 'Set `Content-Type: application/json`, or `text/event-stream` for a stream.',
          });
        }
        const { code } = asObject(placement.message.error);
        const due = STATUS_OF_CODE.get(code);
        // Once a stream has begun, its status can no longer change.
        if (!due || due === response.status || type === 'text/event-stream') return;
        if (!isModern(revisionOf(conversation, placement))) return;
        report({
          ...inMessage(placement, frame, ['error', 'code']),
          group: `status ${due}`,
          source: spec('Streamable HTTP', 'basic/transports/streamable-http', MODERN_REVISION),
          message: `Error ${code} came with HTTP status ${response.status}. In ${MODERN_REVISION} it must come with ${due}.`,
          fix: `Send the same body with status ${due}.`,
        });
      },
    };
  },
};
