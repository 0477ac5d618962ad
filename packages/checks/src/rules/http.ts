import { msg, sentences } from '@mcp-inspect/i18n';
import { asObject } from '@mcp-inspect/json';
import { headerValue, isModern, METHOD_NOT_FOUND, MODERN_REVISION, mediaType } from '@mcp-inspect/protocol';
import type { EventOf } from '@mcp-inspect/trace';
import { eachHttpResponse } from '../http-exchanges.ts';
import { inMessage, isRefusedProbe, revisionOf } from '../locations.ts';
import type { Report, Rule } from '../rule.ts';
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

type Problem = Omit<Report, 'seq'>;
type Request = EventOf<'http-request'>;
type Response = EventOf<'http-response'>;

const isRedirect = (status: number) => status >= 300 && status < 400;

/** Whether the status is about sign-in, a rate limit or a lost session. Those are diagnosed elsewhere. */
function isAboutAccess(request: Request, response: Response): boolean {
  const hasSession = headerValue(request.headers, 'mcp-session-id') !== undefined;
  const isLostSession = hasSession && [400, 404].includes(response.status) && mediaType(response) !== 'text/html';
  return isLostSession || [401, 403, 409, 429].includes(response.status);
}

function checkNotification(method: string, request: Request, response: Response): Problem | undefined {
  const { status } = response;
  const fix = msg('check.invalid-http.notification-fix', 'Answer 202 with an empty body when the message has no `id`.');
  if (status < 300 && status !== 202) {
    const message = msg(
      'check.invalid-http.notification',
      'The server answered the POST of {method} with status {status}. A notification must get status 202 and no body.',
      { method, status },
    );
    return { group: 'accepted', message, fix };
  }
  // A server may refuse any other notification.
  if (method !== 'notifications/initialized' || status < 400) return undefined;
  if (status !== 400 && isAboutAccess(request, response)) return undefined;
  const message = msg(
    'check.invalid-http.initialized',
    'The server answered the POST of {method} with status {status}. A host built on the TypeScript SDK then fails to connect.',
    { method, status },
  );
  const lostSession = msg(
    'check.invalid-http.initialized-session-fix',
    'If the response says that the session is unknown, the request may have reached another worker or replica. Otherwise, answer 202 with an empty body when the message has no `id`.',
  );
  return { group: 'initialized', message, fix: isAboutAccess(request, response) ? lostSession : fix };
}

function checkGet(request: Request, response: Response): Problem | undefined {
  const { status } = response;
  const isStream = status === 200 && mediaType(response) === 'text/event-stream';
  if (isStream || status === 405 || isRedirect(status) || isAboutAccess(request, response)) return undefined;
  return {
    group: 'get',
    severity: 'warning',
    message: msg(
      'check.invalid-http.get',
      'The server answered the GET for its event stream with status {status} and no stream. It must open a stream or answer 405. Calls still work, but a host may show an error.',
      { status },
    ),
    fix: msg('check.invalid-http.get-fix', 'If the server has no stream, add a route for GET that answers 405.'),
  };
}

export const invalidHttp: Rule = {
  id: 'invalid-http',
  severity: 'error',
  summary: msg(
    'check.invalid-http.summary',
    'A Streamable HTTP response has the wrong status, content type or session id, or an event that does not end.',
  ),
  source: spec('Transports: Streamable HTTP', 'basic/transports#streamable-http'),
  watch({ conversation, report }) {
    const { connection, rows } = conversation;
    const responses = new Map<number, EventOf<'http-response'>>();
    let hasSeenGet = false;
    return {
      connect() {
        hasSeenGet = false;
      },
      ...eachHttpResponse((request, response) => {
        if (connection.transport !== 'http') return;
        const { seq, status, headers } = response;
        responses.set(request.seq, response);
        if (responses.size > REMEMBERED_RESPONSES) responses.delete(responses.keys().next().value as number);
        const row = rows.rowOf(request.seq);
        const problem =
          rows.kind(row) === 'notification' && checkNotification(rows.method(row) ?? '', request, response);
        if (problem) report({ seq, ...problem });
        // Check only our own first GET. A tapped host may send a wrong one, and a later one may fail because the
        // session has expired.
        if (
          request.method === 'GET' &&
          !request.frame &&
          connection.phase === 'ready' &&
          !connection.tapped &&
          !hasSeenGet
        ) {
          hasSeenGet = !isRedirect(status);
          const refusal = checkGet(request, response);
          if (refusal) report({ seq, ...refusal });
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
      }),
      frame({ seq, unfinished }) {
        if (!unfinished) return;
        report({
          seq,
          group: 'event',
          message: msg(
            'check.invalid-http.open-event',
            'An event stream ended with no empty line after its last event. mcp-inspect read that event, but a host built on the TypeScript SDK drops it and waits until its timeout.',
          ),
          fix: msg('check.invalid-http.open-event-fix', 'End each event with two newlines: `data: …\\n\\n`.'),
        });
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
