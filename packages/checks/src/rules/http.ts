import { msg, sentences } from '@mcp-inspect/i18n';
import { asObject } from '@mcp-inspect/json';
import { headerValue, isModern, METHOD_NOT_FOUND, MODERN_REVISION, mediaType } from '@mcp-inspect/protocol';
import type { EventOf } from '@mcp-inspect/trace';
import { inMessage, isRefusedProbe, revisionOf } from '../locations.ts';
import type { Rule } from '../rule.ts';
import { spec } from '../sources.ts';
import { quoted, SDK_REJECTS } from '../wording.ts';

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
  summary: msg(
    'check.invalid-http.summary',
    'A Streamable HTTP response has the wrong status, content type or session id.',
  ),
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
          const message = msg(
            'check.invalid-http.notification',
            'The server answered the POST of {method} with status {status}. A notification must get status 202 and no body.',
            { method: rows.method(row) ?? '', status },
          );
          report({
            seq,
            group: 'accepted',
            message,
            fix: msg(
              'check.invalid-http.notification-fix',
              'Answer 202 with an empty body when the message has no `id`.',
            ),
          });
        }
        if (/[^\x21-\x7e]/.test(headerValue(headers, 'mcp-session-id') ?? '')) {
          const message = msg(
            'check.invalid-http.session-id',
            'The `Mcp-Session-Id` has a space or a character that is not visible ASCII.',
          );
          const fix = msg(
            'check.invalid-http.session-id-fix',
            'Use a UUID. Python: `uuid.uuid4().hex`. Node: `crypto.randomUUID()`.',
          );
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
            message: sentences(
              type
                ? msg('check.invalid-http.content-type', 'A reply has the content type {type}.', { type: quoted(type) })
                : msg('check.invalid-http.no-content-type', 'A reply has no content type.'),
              SDK_REJECTS,
            ),
            fix: msg(
              'check.invalid-http.content-type-fix',
              'Set `Content-Type: application/json`, or `text/event-stream` for a stream.',
            ),
          });
        }
        const { code } = asObject(placement.message.error);
        const expected = STATUS_OF_CODE.get(code);
        // Once a stream has begun, its status can no longer change.
        if (!expected || expected === response.status || type === 'text/event-stream') return;
        if (!isModern(revisionOf(conversation, placement))) return;
        report({
          ...inMessage(placement, frame, ['error', 'code']),
          group: `status ${expected}`,
          source: spec('Streamable HTTP', 'basic/transports/streamable-http', MODERN_REVISION),
          message: msg(
            'check.invalid-http.status',
            'Error {code} came with HTTP status {status}. In {revision}, the status must be {expected}.',
            { code: String(code), status: response.status, revision: MODERN_REVISION, expected },
          ),
          fix: msg('check.invalid-http.status-fix', 'Send the same body with status {expected}.', { expected }),
        });
      },
    };
  },
};
