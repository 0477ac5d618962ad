import type { ServerResponse } from 'node:http';
import { expect } from 'vitest';
import { type CliOptions, startInspector } from './cli.ts';
import { startScriptedModel } from './model.ts';
import { connectAsPage } from './page-socket.ts';
import { inRepo } from './paths.ts';
import { owned, soon } from './vitest.ts';

export const SHOP_PATH = inRepo('e2e/servers/chat-server.mjs');
export const SHOP = [process.execPath, SHOP_PATH];

/** Sends one chunk of a Chat Completions stream. */
export function sendDelta(response: ServerResponse, delta: object, finish_reason?: string): void {
  if (!response.headersSent) response.writeHead(200, { 'content-type': 'text/event-stream' });
  response.write(`data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason }] })}\n\n`);
}

export function endReply(response: ServerResponse, reason = 'stop'): void {
  sendDelta(response, {}, reason);
  response.end('data: [DONE]\n\n');
}

export const callDelta = (name: string, args: string) => ({
  tool_calls: [{ index: 0, id: 'call_0', type: 'function', function: { name, arguments: args } }],
});

/** Text, calls as `[name, arguments]`, or a function that writes the response. */
type Reply = string | [string, string][] | ((response: ServerResponse) => unknown);

/** Throws for a history that a provider would refuse: each call must be followed by its result. */
function assertValidHistory(messages): void {
  let open: string[] = [];
  for (const { role, tool_calls = [], tool_call_id, content } of [...messages, { role: 'end' }]) {
    if (role === 'tool') expect(tool_call_id).toBe(open.shift());
    else {
      expect(open).toEqual([]);
      open = tool_calls.map(({ id }) => id);
      if (role === 'assistant' && open.length === 0) expect(content).toBeTruthy();
    }
  }
}

/** A Chat Completions model that gives these replies in order, and then says `Done.` */
export async function startChatModel(...replies: Reply[]) {
  const { seen, choice, flags } = await owned(
    startScriptedModel(({ body }, index) => {
      assertValidHistory(JSON.parse(body).messages);
      const reply = replies[index] ?? 'Done.';
      if (typeof reply === 'function') return (_request, response) => reply(response);
      return typeof reply === 'string'
        ? { text: reply }
        : { calls: reply.map(([name, text]) => ({ name, arguments: text })) };
    }),
  );
  return { seen, lastRequest: () => JSON.parse(seen.at(-1)?.body ?? '{}'), choice: choice(), flags: flags() };
}

/** The chat operations over the page's socket, once the server is connected. */
export async function openChat(model: { choice: object }, args = SHOP, options?: CliOptions) {
  const inspector = await owned(startInspector(args, options));
  const page = await connectAsPage(inspector);
  await soon(() => expect(page.phase()).toBe('ready'));
  const { id: session } = page.state().sessions[0];
  const send = ({ allow, without, ...more }: Record<string, unknown> = {}) =>
    page.call('chatSend', { text: 'Hi', model: model.choice, servers: [{ session, allow, without }], ...more });
  /** The turn, once it matches. */
  const until = ({ turn }, expected: object) =>
    soon(async () => {
      const view = await page.call('chatTurn', { turn });
      expect(view).toMatchObject(expected);
      return view;
    });
  /** Decides about the next call that waits. */
  async function decide({ turn }, decision: object) {
    const { steps } = await until({ turn }, { state: 'waiting' });
    const call = steps.at(-1).calls.find(({ state }) => state === 'waiting').id;
    expect(await page.call('chatDecide', { call, decision })).toBe(true);
    return call;
  }
  const callRows = async () => (await page.call('rows', { filter: 'method:tools/call', start: 0, count: 99 })).rows;
  return { ...page, inspector, session, send, until, decide, callRows };
}
