import { asObject } from '@mcp-inspect/json/plain';
import { clip } from '@mcp-inspect/json/text';
import type { Message } from '@mcp-inspect/protocol/message';
import { allowsBatches } from '@mcp-inspect/protocol/spec';
import { inMessage, isRefusedProbe } from '../places.ts';
import type { Rule } from '../rule.ts';
import { spec } from '../sources.ts';

const REMEMBERED_REPLIES = 1000;
const DROPPED = 'A host built on the TypeScript SDK drops such a frame';

function fixFor({ fault = '', text }: Message): string {
  if (fault.includes('both'))
    return 'Leave out the unused member, even when it is null. Python: `model_dump(exclude_none=True)`. Node: use `undefined`.';
  if (fault.includes('not valid JSON'))
    return /\b(NaN|Infinity)\b/.test(text.slice(0, 100_000))
      ? 'JSON has no NaN or Infinity; send null or a string. In Python, `json.dumps(..., allow_nan=False)` finds them.'
      : 'Write frames with `json.dumps` in Python or `JSON.stringify` in Node, in UTF-8, one to a line.';
  if (fault.startsWith('"result"'))
    return 'Put the value in an object. A tool returns `{"content":[{"type":"text","text":"…"}]}`.';
  return 'A reply is `{"jsonrpc":"2.0","id":…,"result":{…}}`, or has `"error":{"code":…,"message":"…"}` in place of the result.';
}

const invalidFrame: Rule = {
  id: 'invalid-frame',
  severity: 'error',
  summary: 'A frame breaks JSON-RPC, or is a batch in a revision other than 2025-03-26.',
  source: spec('Messages', 'basic#messages'),
  watch: ({ conversation, report }) => ({
    serverMessage(placement, frame) {
      const { message } = placement;
      const { revision } = conversation.connection;
      if (message.fault && !(isRefusedProbe(placement) && frame.http)) {
        const outcome = message.kind === 'response' ? `${DROPPED}, so the call times out.` : `${DROPPED}.`;
        report({
          ...inMessage(placement, frame),
          group: message.fault,
          message: `A frame breaks JSON-RPC: ${message.fault}. ${outcome}`,
          fix: fixFor(message),
        });
      }
      if (message.member === 0 && !allowsBatches(revision)) {
        report({
          seq: frame.seq,
          group: 'batch',
          message: `The server sent several messages as one array. Only 2025-03-26 allows that, and this is ${revision ?? 'the handshake'}.`,
          fix: 'Send each message as a frame of its own.',
        });
      }
    },
  }),
};

const unknownId: Rule = {
  id: 'unknown-id',
  severity: 'error',
  summary: 'A reply has an id that was never sent, has it in the wrong type, comes twice, or answers a notification.',
  source: spec('Messages: Responses', 'basic#responses'),
  watch({ conversation, report }) {
    let answered: (string | undefined)[] = [];
    let replies = 0;
    let clientSentGarbage = false;

    function describeStray({ id = 'null', error }: Message): [group: string, message: string, fix: string] | undefined {
      if (id === 'null') {
        if (clientSentGarbage || asObject(error).code === -32700) return undefined;
        const fix =
          'Reply only to messages that have an `id`, and repeat that id. `notifications/initialized` has none.';
        return ['none', 'The server sent a reply with no id, as if to a notification. No host waits for it.', fix];
      }
      if (answered.includes(id)) {
        const fix = 'Reply once. Look for a missing `return` after the first reply.';
        return ['twice', `The server answered request ${clip(id, 40)} again. Hosts keep only the first reply.`, fix];
      }
      const message = `The server answered id ${clip(id, 40)}, which no request had. Hosts drop the reply.`;
      return ['unknown', message, "Copy the request's `id` into its reply."];
    }

    return {
      connect() {
        answered = [];
        clientSentGarbage = false;
      },
      clientMessage({ message }) {
        clientSentGarbage ||= message.fault !== undefined;
      },
      serverMessage(placement, frame) {
        const { message: reply, request } = placement;
        if (reply.kind !== 'response') return;
        if (request) answered[replies++ % REMEMBERED_REPLIES] = request.message.id;
        // An HTTP error belongs to its request whatever its id, and a closed connection has forgotten its requests.
        if (reply.fault || (frame.http && reply.error !== undefined) || conversation.connection.closeSeq) return;
        if (request && request.message.id !== reply.id) {
          report({
            ...inMessage(placement, frame, ['id']),
            group: 'type',
            message: `The server answered request ${request.message.id} with the id ${reply.id}. A host that tells a number from a string waits in vain.`,
            fix: "Copy the request's `id` as it is, without `str()`, `int()`, `String()` or `Number()`.",
          });
        }
        const stray = request ? undefined : describeStray(reply);
        if (stray)
          report({ ...inMessage(placement, frame, ['id']), group: stray[0], message: stray[1], fix: stray[2] });
      },
    };
  },
};

export const jsonRpcRules = [invalidFrame, unknownId];
