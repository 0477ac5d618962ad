// Stand-ins for a model's provider, on loopback: aimock, which others wrote, and a server whose bytes a test chooses.
import type { ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { LLMock } from '@copilotkit/aimock';
import type { ModelChoice, ModelFormat } from '@mcp-inspect/model';
import { type Handler, type Seen, sendJson, startMock } from './mock-http.ts';
import { type Said, streamOf } from './model-streams.ts';

export { type Said, sse, streamOf } from './model-streams.ts';

export const FORMATS = ['chat', 'responses', 'anthropic', 'gemini'] as const;
export const TEST_MODEL = 'test-model';

function addressing(origin: string) {
  const urlFor = (api: ModelFormat) => `${origin}/${api === 'gemini' ? 'v1beta' : 'v1'}`;
  return {
    origin,
    /** The base address for every format but Gemini's. */
    url: urlFor('chat'),
    choice: (api: ModelFormat = 'chat', model = TEST_MODEL): ModelChoice => ({ url: urlFor(api), api, model }),
    /** The same choice as a command's options. */
    flags: (api: ModelFormat = 'chat', model = TEST_MODEL) => [
      '--model-url',
      urlFor(api),
      '--model-api',
      api,
      '--model',
      model,
    ],
  };
}

/** Add answers through `mock`, as in `mock.onMessage('hello', { content: 'Hi' })`. */
export async function startAimock(options: ConstructorParameters<typeof LLMock>[0] = {}) {
  const mock = new LLMock({ logLevel: 'silent', ...options, host: '127.0.0.1', port: 0 });
  return { mock, ...addressing(await mock.start()), stop: () => mock.stop() };
}

/** A reply, byte for byte. `end` is what follows the chunks: a proper end, a reset, or silence. */
export interface RawReply {
  status?: number;
  headers?: Record<string, string>;
  chunks: (string | Buffer)[];
  /** The pause between chunks. */
  delayMs?: number;
  end?: 'end' | 'reset' | 'hang';
}

/** What the model says, in the format of the request; or exact bytes; or a handler that writes the reply itself. */
export type Reply = Said | RawReply | Handler;

export const errorReply = (status: number, body: object | string, headers: Record<string, string> = {}): RawReply => ({
  status,
  headers: { 'Content-Type': 'application/json', ...headers },
  chunks: [typeof body === 'string' ? body : JSON.stringify(body)],
});

function formatOf({ path }: Seen): ModelFormat {
  if (path.endsWith('/responses')) return 'responses';
  if (path.endsWith('/messages')) return 'anthropic';
  return path.includes('/models/') ? 'gemini' : 'chat';
}

async function write(response: ServerResponse, { status = 200, headers, chunks, delayMs, end = 'end' }: RawReply) {
  response.writeHead(status, { 'Content-Type': 'text/event-stream', ...headers }).flushHeaders();
  for (const chunk of chunks) {
    if (response.destroyed) return;
    await new Promise((resolve) => response.write(chunk, resolve));
    if (delayMs) await sleep(delayMs);
  }
  if (end === 'end') response.end();
  else if (end === 'reset') response.destroy();
}

/**
 * A provider that speaks all four formats. `script` is the replies in order, of which the last is repeated, or a
 * function that chooses each. A GET lists `models`. `requests()` is every POST so far.
 */
export async function startScriptedModel(
  script: Reply[] | ((request: Seen, index: number) => Reply | Promise<Reply>),
  { models = [TEST_MODEL], tls }: { models?: string[]; tls?: { key: string; cert: string } } = {},
) {
  let count = 0;
  const server = await startMock(async (request, response) => {
    if (request.method === 'GET') return sendJson(response, { object: 'list', data: models.map((id) => ({ id })) });
    const index = count++;
    const reply = (Array.isArray(script) ? (script[index] ?? script.at(-1)) : await script(request, index)) ?? {};
    if (typeof reply === 'function') return reply(request, response);
    return write(response, 'chunks' in reply ? reply : { ...reply, chunks: streamOf(formatOf(request), reply, index) });
  }, tls);
  const { origin, port, seen, stop } = server;
  return { ...addressing(origin), port, seen, stop, requests: () => seen.filter(({ method }) => method === 'POST') };
}
