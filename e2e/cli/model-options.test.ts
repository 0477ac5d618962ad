import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runCli, startInspector, targets } from '../support/index.ts';
import { startScriptedModel } from '../support/model.ts';
import { connectAsPage } from '../support/page-socket.ts';
import { owned, soon } from '../support/vitest.ts';

test.each([
  [['--model', 'gpt'], '--model needs PROVIDER/NAME, and got "gpt"'],
  [['--model', 'nobody/gpt'], 'The providers are openai, '],
  [['--model-url', 'https://model.example'], 'Add --model.'],
  [['--model', 'm', '--model-url', 'model.example'], 'must start with http'],
  [['--model', 'm', '--model-url', 'https://me:hunter2@model.example'], 'holds a password or a key'],
  [['--model', 'openai/m', '--model-body', '[]'], '--model-body must be a JSON object'],
  [['--model', 'openai/a', '--model', 'openai/b'], 'takes one --model'],
])('the page does not start with %j', async (flags, message) => {
  const { code, stderr } = await runCli(['--no-open', '--port', '0', ...flags]);
  expect(stderr).toContain(message);
  expect(stderr).not.toContain('hunter2');
  expect(code).toBe(1);
});

test('a name may hold slashes', async () => {
  const page = await connectAsPage(await owned(startInspector(['--model', 'openrouter/qwen/qwen3'])));
  expect(page.state().models.choice).toEqual({ provider: 'openrouter', model: 'qwen/qwen3' });
});

test('a server gets neither a typed key nor MCP_INSPECT_MODEL_KEY, and the model gets nothing unasked', async () => {
  const model = await owned(startScriptedModel([]));
  const env = { MCP_INSPECT_MODEL_KEY: 'key-from-variable', PLAIN: 'inherited' };
  const page = await connectAsPage(await owned(startInspector(model.flags(), { env })));
  await page.call('setModelKey', { endpoint: { url: model.url }, key: 'key-from-page', shouldStore: false });
  const [command, ...args] = targets.everything;
  await page.call('connect', { target: { command, args, env: {} } });
  await soon(() => expect(page.phase()).toBe('ready'));
  await page.call('request', { method: 'tools/call', params: '{"name":"get-env","arguments":{}}' });
  const trace = () => readFileSync(page.state().sessions[0].tracePath, 'utf8');
  await soon(() => expect(trace()).toContain('inherited'));
  expect(trace()).not.toMatch(/key-from-/);
  expect(model.seen).toEqual([]);
});
