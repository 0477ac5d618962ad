import { msg, sentences, type Translatable } from '@mcp-inspect/i18n';
import { asObject, clip, isObject, parsePlain } from '@mcp-inspect/json';
import type { Message } from '@mcp-inspect/protocol';
import { allowsBatches } from '@mcp-inspect/protocol';
import { inMessage, isRefusedProbe } from '../locations.ts';
import type { Report, Rule } from '../rule.ts';
import { spec } from '../sources.ts';

const REMEMBERED_REPLIES = 1000;
const FRAME_DROPPED = msg('check.invalid-frame.dropped', 'A host built on the TypeScript SDK ignores such a frame.');
const REPLY_DROPPED = msg(
  'check.invalid-frame.reply-dropped',
  'A host built on the TypeScript SDK ignores such a frame, so the call times out.',
);

function fixFor({ kind, text, result, error }: Message): Translatable {
  if (result !== undefined && error !== undefined)
    return msg(
      'check.invalid-frame.both-fix',
      'Leave out the unused field, even when it is null. Python: `model_dump(exclude_none=True)`. Node: use `undefined`.',
    );
  if (result === undefined && error === undefined && parsePlain(text) === undefined)
    return /\b(NaN|Infinity)\b/.test(text.slice(0, 100_000))
      ? msg(
          'check.invalid-frame.nan-fix',
          'JSON has no NaN or Infinity. Send null or a string instead. In Python, `json.dumps(..., allow_nan=False)` finds them.',
        )
      : msg(
          'check.invalid-frame.json-fix',
          'Write frames with `json.dumps` in Python or `JSON.stringify` in Node. Use UTF-8, and one line for each frame.',
        );
  if (kind === 'response' && result !== undefined && !isObject(result))
    return msg('check.invalid-frame.result-fix', 'Put the value in an object. A tool returns `{json}`.', {
      json: '{"content":[{"type":"text","text":"…"}]}',
    });
  return msg(
    'check.invalid-frame.fix',
    'A reply looks like `{reply}`. For an error, send `{error}` instead of the result.',
    { reply: '{"jsonrpc":"2.0","id":…,"result":{…}}', error: '"error":{"code":…,"message":"…"}' },
  );
}

const invalidFrame: Rule = {
  id: 'invalid-frame',
  severity: 'error',
  summary: msg(
    'check.invalid-frame.summary',
    'A frame breaks JSON-RPC, or is a batch in a revision other than 2025-03-26.',
  ),
  source: spec('Messages', 'basic#messages'),
  watch: ({ conversation, report }) => ({
    serverMessage(placement, frame) {
      const { message } = placement;
      const { revision } = conversation.connection;
      if (message.fault && !(isRefusedProbe(placement) && frame.http)) {
        const outcome = message.kind === 'response' ? REPLY_DROPPED : FRAME_DROPPED;
        report({
          ...inMessage(placement, frame),
          group: [message.fault.code, ...Object.values(message.fault.params ?? {})].join(' '),
          message: sentences(
            msg('check.invalid-frame.message', 'A frame breaks JSON-RPC. {fault}', { fault: message.fault }),
            outcome,
          ),
          fix: fixFor(message),
        });
      }
      if (message.member === 0 && !allowsBatches(revision)) {
        report({
          seq: frame.seq,
          group: 'batch',
          message: revision
            ? msg(
                'check.invalid-frame.batch',
                'The server sent several messages as one array. Only 2025-03-26 allows that, and this session uses {revision}.',
                { revision },
              )
            : msg(
                'check.invalid-frame.batch-in-handshake',
                'The server sent several messages as one array during the handshake. Only 2025-03-26 allows that, and only after the handshake.',
              ),
          fix: msg('check.invalid-frame.batch-fix', 'Send each message as a separate frame.'),
        });
      }
    },
  }),
};

const unknownId: Rule = {
  id: 'unknown-id',
  severity: 'error',
  summary: msg(
    'check.unknown-id.summary',
    'A reply has an id that was never sent, has it in the wrong type, comes twice, or answers a notification.',
  ),
  source: spec('Messages: Responses', 'basic#responses'),
  watch({ conversation, report }) {
    let answered: (string | undefined)[] = [];
    let replies = 0;
    let clientSentInvalid = false;

    function describeUnmatched({ id = 'null', error }: Message): Pick<Report, 'group' | 'message' | 'fix'> | undefined {
      if (id === 'null') {
        if (clientSentInvalid || asObject(error).code === -32700) return undefined;
        const fix = msg(
          'check.unknown-id.no-id-fix',
          'Reply only to messages that have an `id`, and repeat that id. `notifications/initialized` has none.',
        );
        return {
          group: 'none',
          message: msg(
            'check.unknown-id.no-id',
            'The server sent a reply with no id, as if to a notification. Notifications must not be answered.',
          ),
          fix,
        };
      }
      if (answered.includes(id)) {
        const fix = msg('check.unknown-id.twice-fix', 'Reply once. Look for a missing `return` after the first reply.');
        return {
          group: 'twice',
          message: msg(
            'check.unknown-id.twice',
            'The server answered request {id} again. Hosts keep only the first reply.',
            { id: clip(id, 40) },
          ),
          fix,
        };
      }
      const message = msg(
        'check.unknown-id.unknown',
        'The server sent a reply with the id {id}, but no request had that id. Hosts ignore the reply.',
        { id: clip(id, 40) },
      );
      return {
        group: 'unknown',
        message,
        fix: msg('check.unknown-id.unknown-fix', "Copy the request's `id` into its reply."),
      };
    }

    return {
      connect() {
        answered = [];
        clientSentInvalid = false;
      },
      clientMessage({ message }) {
        clientSentInvalid ||= message.fault !== undefined;
      },
      serverMessage(placement, frame) {
        const { message: reply, request } = placement;
        if (reply.kind !== 'response') return;
        if (request) answered[replies++ % REMEMBERED_REPLIES] = request.message.id;
        // An HTTP error matches its request even with a wrong id. After a close, no request is open, so nothing can match.
        if (reply.fault || (frame.http && reply.error !== undefined) || conversation.connection.closeSeq) return;
        if (request && request.message.id !== reply.id) {
          report({
            ...inMessage(placement, frame, ['id']),
            group: 'type',
            message: msg(
              'check.unknown-id.type',
              'The server answered request {expected} with the id {actual}. A host that treats numbers and strings as different ids never gets the reply.',
              { expected: String(request.message.id), actual: String(reply.id) },
            ),
            fix: msg(
              'check.unknown-id.type-fix',
              "Copy the request's `id` as it is, without `str()`, `int()`, `String()` or `Number()`.",
            ),
          });
        }
        const unmatched = request ? undefined : describeUnmatched(reply);
        if (unmatched) report({ ...inMessage(placement, frame, ['id']), ...unmatched });
      },
    };
  },
};

export const jsonRpcRules = [invalidFrame, unknownId];
