import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type ModelFormat, modelExchange } from '@mcp-inspect/model';
import { Conversation, MemoryStore, parseEvent, TraceView } from '@mcp-inspect/trace';
import { expect, test } from 'vitest';
import { runCli, tempDir } from '../support/index.ts';
import { errorReply, FORMATS, startScriptedModel } from '../support/model.ts';
import { openModel, tool, user } from '../support/model-client.ts';
import { traceText, writeTrace } from '../support/traces.ts';

const TYPED_PASSWORD = 'tulip-4417-zebra-90';

/** A trace of two exchanges: one is sent again and then streams a call with a password, and one is refused. */
async function writeModelTrace(api: ModelFormat): Promise<string> {
  const server = await startScriptedModel([
    errorReply(429, { error: { message: 'Slow down' } }, { 'Retry-After': '0' }),
    {
      reasoning: 'The user wants to sign in.',
      text: `I will use ${TYPED_PASSWORD} now.`,
      calls: [{ name: 'sign_in', arguments: `{"id":1234567890123456789,"password":"${TYPED_PASSWORD}"}` }],
      delayMs: 5,
    },
    errorReply(400, { error: { message: "Invalid schema for function 'sign_in': array schema missing items." } }),
  ]);
  const { complete, events } = openModel({ choice: server.choice(api), key: 'zq-7f3a9c1e5b2d8f4a6c0e' });
  const request = { tools: [tool('sign_in')], messages: [user(`Sign in with ${TYPED_PASSWORD}`)] };
  await complete(request);
  await complete(request);
  await server.stop();
  return writeTrace(traceText(events));
}

async function exported(trace: string, name: string): Promise<string> {
  const file = join(tempDir(), name);
  expect(await runCli(['export', trace, '--output', file])).toMatchObject({ code: 0 });
  return readFileSync(file, 'utf8');
}

test.each(FORMATS)(
  'an export masks a password that a stream in the format %s split, and stays readable',
  async (api) => {
    const text = await exported(await writeModelTrace(api), 'out.jsonl');
    expect(text).not.toMatch(/tulip|zebra|4417-/);
    const store = new MemoryStore();
    const view = new TraceView(new Conversation(), store);
    for (const event of text.split('\n').flatMap((line) => parseEvent(line) ?? [])) {
      store.append(event);
      view.conversation.add(event);
    }
    expect(modelExchange(view, 1)?.turn).toMatchObject({
      reasoning: 'The user wants to sign in.',
      text: 'I will use [masked] now.',
      calls: [{ arguments: '{"id":1234567890123456789,"password":"[masked]"}' }],
      stopReason: 'tools',
    });
  },
);

test('HAR has an entry for each attempt', async () => {
  const { entries } = JSON.parse(await exported(await writeModelTrace('chat'), 'out.har')).log;
  const request = { method: 'POST', postData: { text: expect.stringContaining('Sign in with [masked]') } };
  expect(entries).toMatchObject([
    { request, response: { status: 429, _error: expect.stringContaining('rate limit') } },
    { request, response: { status: 200, content: { text: expect.stringMatching(/^data: .*\[DONE\]\n\n$/s) } } },
    { request, response: { status: 400, _error: expect.stringContaining('sign_in') } },
  ]);
});
