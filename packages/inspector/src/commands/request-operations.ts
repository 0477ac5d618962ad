// What `list`, `call`, `read`, `prompt` and `send` do. Each waits for the server's answer.
import type { CallOutcome } from '@mcp-inspect/client';
import { declaredLists, fetchList } from '@mcp-inspect/client';
import { asObject, objectText, sliceAt, withMember } from '@mcp-inspect/json';
import { isCoreList, isModern, isSubscriptionMethod, type ListKind, METHOD_NOT_FOUND } from '@mcp-inspect/protocol';
import * as v from 'valibot';
import { listKind, optionalText, text } from '../operations/inputs.ts';
import { operation } from '../operations/operation.ts';
import type { ServerSession } from '../sessions/server-session.ts';

export interface ListResult {
  kind: ListKind;
  outcome: CallOutcome;
  /** The server does not implement this list, and the protocol allows that. */
  isAbsent: boolean;
}

/** `key=text` is text whose JSON type is decided later. `key:=json` is already JSON. */
const argumentPair = v.union([v.object({ key: text, json: text }), v.object({ key: text, text })]);
export type ArgumentPair = v.InferOutput<typeof argumentPair>;

function withPairs(object: string, pairs: ArgumentPair[], toJson: (key: string, text: string) => string): string {
  return pairs.reduce(
    (result, pair) => withMember(result, pair.key, 'json' in pair ? pair.json : toJson(pair.key, pair.text)),
    object,
  );
}

/**
 * Fetches every page of the given lists, or of all declared ones, into the session's catalog. The list of an extension
 * that the server does not declare is left out, since a client must not ask for it.
 */
export const listCatalog = operation({ kinds: v.optional(v.array(listKind)) }, ({ client }: ServerSession, given) => {
  const declared = declaredLists(client);
  const kinds = given.kinds?.filter((kind) => isCoreList(kind) || declared.includes(kind)) ?? declared;
  const lists = kinds.map(async (kind): Promise<ListResult> => {
    const outcome = await fetchList(client, kind);
    const isOptional = kind === 'templates' || !isCoreList(kind) || !declared.includes(kind);
    return { kind, outcome, isAbsent: isOptional && asObject(outcome.reply?.error).code === METHOD_NOT_FOUND };
  });
  return Promise.all(lists);
});

/** `args` is the JSON text of the arguments. Each of `pairs` adds or replaces one argument. */
export const callTool = operation(
  { name: text, args: text, pairs: v.array(argumentPair) },
  async ({ client, hasFreshLists }: ServerSession, { name, args, pairs }) => {
    const isKnown = hasFreshLists && client.conversation.catalog.find('tools', name);
    // The definition gives the arguments their types, and says if the call needs headers or a task.
    const [{ valueFromText }, { failure, reply }] = await Promise.all([
      import('@mcp-inspect/schema/arguments-from-text'),
      isKnown ? ({} as Partial<CallOutcome>) : fetchList(client, 'tools'),
    ]);
    const tool = client.conversation.catalog.find('tools', name);
    const schema = sliceAt(tool?.text, ['inputSchema']) ?? '{}';
    const typed = withPairs(args, pairs, (key, value) => valueFromText(schema, key, value));
    const call = client.call('tools/call', objectText({ name: JSON.stringify(name), arguments: typed }));
    // If `tools/list` failed, it is unknown whether the tool exists.
    const hasList = !failure && (reply?.error === undefined || asObject(reply.error).code === METHOD_NOT_FOUND);
    return { isUnlisted: hasList && !tool, outcome: await call.done };
  },
);

export const getPrompt = operation({ name: text, pairs: v.array(argumentPair) }, ({ client }: ServerSession, given) => {
  const args = withPairs('{}', given.pairs, (_key, value) => JSON.stringify(value));
  return client.call('prompts/get', objectText({ name: JSON.stringify(given.name), arguments: args })).done;
});

export const sendRequest = operation(
  { method: text, params: optionalText },
  async ({ client }: ServerSession, { method, params }) => {
    // The definition says which arguments must be repeated in headers.
    if (isModern(client.revision) && client.transport?.name === 'http') {
      if (method === 'tools/call') await fetchList(client, 'tools');
      if (isSubscriptionMethod(method) && declaredLists(client).includes('events')) await fetchList(client, 'events');
    }
    return client.call(method, params, { isRaw: true }).done;
  },
);

/** Sends `events/stream`, and waits until the stream ends or its heartbeats stop. */
export const followEvents = operation({ params: optionalText }, async ({ client }: ServerSession, { params }) => {
  const { followStream } = await import('../events/event-stream.ts');
  if (declaredLists(client).includes('events')) await fetchList(client, 'events');
  return followStream(client, params, { isRaw: true });
});

export const sendNotification = operation(
  { method: text, params: optionalText },
  ({ client }: ServerSession, { method, params }) => client.assertReady().notify(method, params).delivered,
);
