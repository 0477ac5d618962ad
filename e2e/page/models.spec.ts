import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { errorReply, startAimock, startScriptedModel, streamOf } from '../support/model.ts';
import { expect, startInspector, targets, tempDir, test } from '../support/page.ts';
import {
  askThroughServer,
  button,
  expectAccessible,
  field,
  region,
  resultOf,
  runEntry,
} from '../support/page-steps.ts';

const KEY = 'typed4f9a1c7e2b8d6035key';
const picker = (page: Page) => page.getByRole('dialog', { name: 'Choose a model' });
const chosen = (page: Page) => page.getByRole('button', { name: /^Model:/ });
const draft = (page: Page) => region(page, 'Draft by a model');

const filesWithKey = (home: string) =>
  readdirSync(home, { recursive: true, encoding: 'utf8' }).filter(
    (name) => statSync(join(home, name)).isFile() && readFileSync(join(home, name), 'utf8').includes(KEY),
  );

test('from no model to a drafted reply, with a key that never comes back to the page', async ({
  page,
  inspect,
  own,
}) => {
  const { mock, url } = await own(startAimock());
  mock.onMessage('Add a dark theme', { content: '1. 选颜色' });
  const received: string[] = [];
  page.on('websocket', (socket) => socket.on('framereceived', ({ payload }) => received.push(String(payload))));
  const { home, stop } = await inspect(targets.demo);
  await runEntry(page, 'suggest_steps', { id: '4' });
  await field(page, 'Reply').fill('my own words');
  await button(page, 'Choose a model').click();

  await field(page, 'Provider').selectOption('DeepSeek');
  await expect(picker(page)).toContainText('leave this computer, and go to api.deepseek.com');
  await field(page, 'API key').fill('meant-for-deepseek');
  await field(page, 'Provider').selectOption('Another address');
  await expect(field(page, 'API key')).toHaveValue('');
  await expect(picker(page)).toContainText('was for another address');
  await field(page, 'Address').fill(new URL(url).origin);
  await field(page, 'API key').fill(KEY);
  await field(page, 'Address').fill(url);
  await expect(field(page, 'API key')).toHaveValue(KEY);
  await expect(picker(page)).toContainText(`go to ${new URL(url).host}, on this computer`);
  expect(mock.getRequests()).toEqual([]);

  await button(page, 'List models').click();
  await field(page, 'Listed models').selectOption({ index: 1 });
  const name = await field(page, 'Model name').inputValue();
  expect(name).not.toBe('');
  await page.getByText('More options').click();
  await field(page, 'Extra body').fill('{"seed":');
  await button(page, 'Use this model').click();
  await expect(picker(page)).toContainText('The extra body must be a JSON object');
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    await expectAccessible(page);
  }
  await field(page, 'Extra body').fill('{"seed":7}');
  // The dialog behind it sends its reply on the same keys.
  await page.keyboard.press('Control+Enter');

  await button(page, 'Draft the reply').click();
  await expect(field(page, 'Reply')).toHaveValue('1. 选颜色');
  expect(mock.getLastRequest()?.body).toMatchObject({
    model: name,
    seed: 7,
    max_tokens: 200,
    messages: [{ role: 'system', content: expect.stringContaining('You plan software work') }, { role: 'user' }],
  });
  await button(page, 'Draft the reply').click();
  await expect.poll(() => mock.getRequests().filter(({ method }) => method === 'POST')).toHaveLength(2);
  await button(page, 'Undo').click();
  await expect(field(page, 'Reply')).toHaveValue('my own words');
  await button(page, 'Draft the reply').click();
  await expect(draft(page)).toContainText('Check the draft');
  await expectAccessible(page);
  await button(page, 'Send reply').click();
  await expect(resultOf(page)).toContainText(`Suggested by ${name}`);
  await expect(region(page, 'Log').getByRole('row').filter({ hasText: name })).toHaveCount(3);

  await stop();
  expect(received.join()).toContain('选颜色');
  expect(received.join()).not.toContain(KEY);
  expect(filesWithKey(home)).toEqual([]);
});

test('a key is stored on request, is used by the next run, and can be forgotten', async ({ page, inspect, own }) => {
  const model = await own(
    startScriptedModel(({ headers }) =>
      headers.authorization === `Bearer ${KEY}`
        ? { text: 'Welcome' }
        : errorReply(401, { error: { message: 'No entry' } }),
    ),
  );
  const home = tempDir();
  const first = await inspect([...model.flags(), ...targets.demo], {
    home,
    env: { MCP_INSPECT_MODEL_KEY: 'outdated' },
  });
  await runEntry(page, 'suggest_steps', { id: '4' });
  await button(page, 'Draft the reply').click();
  await expect(draft(page)).toContainText('No entry');
  await chosen(page).click();
  await expect(picker(page)).toContainText('Using the key in MCP_INSPECT_MODEL_KEY.');
  await field(page, 'API key').fill(KEY);
  await page.getByLabel('Remember this key').check();
  await button(page, 'Use this model').click();
  await expect(picker(page)).toBeHidden();
  await first.stop();
  expect(filesWithKey(home)).toEqual(['model-keys.json']);
  if (process.platform !== 'win32') expect(statSync(join(home, 'model-keys.json')).mode & 0o777).toBe(0o600);

  await page.goto((await own(startInspector(targets.demo, { home }))).link);
  await runEntry(page, 'suggest_steps', { id: '4' });
  await button(page, 'Draft the reply').click();
  await expect(field(page, 'Reply')).toHaveValue('Welcome');
  await chosen(page).click();
  await button(page, 'Forget the key').click();
  await expect(picker(page)).toContainText('Leave it empty if this address needs no key.');
  expect(filesWithKey(home)).toEqual([]);
});

test('a draft outlasts a reload and keeps its digits; Stop and Reject end its request', async ({
  page,
  inspect,
  own,
}) => {
  const streams: { finish(): void; isClosed: boolean }[] = [];
  const said = { text: 'Looking.', calls: [{ name: 'look_up', arguments: '{"account":9007199254740993}' }] };
  const model = await own(
    startScriptedModel([
      (_, response) => {
        const stream = { finish: () => void response.end(streamOf('chat', said, 0).join('')), isClosed: false };
        response.on('close', () => Object.assign(stream, { isClosed: true }));
        response.writeHead(200, { 'Content-Type': 'text/event-stream' }).flushHeaders();
        streams.push(stream);
      },
    ]),
  );
  async function startDraft() {
    const count = streams.length;
    await button(page, 'Draft the reply').dblclick();
    await expect.poll(() => streams.length).toBe(count + 1);
  }
  await inspect([...model.flags(), ...targets.faulty]);
  const tool = { name: 'look.up', inputSchema: { type: 'object', properties: { account: { type: 'integer' } } } };
  const messages = [{ role: 'user', content: { type: 'text', text: 'Whose account?' } }];
  await askThroughServer(page, 'sampling/createMessage', JSON.stringify({ messages, maxTokens: 9, tools: [tool] }));

  await startDraft();
  await draft(page).getByRole('button', { name: 'Stop' }).click();
  await expect.poll(() => streams[0]?.isClosed).toBe(true);
  await startDraft();
  await page.reload();
  await expect(draft(page)).toContainText('Waiting for the model');
  streams[1]?.finish();
  await expect(field(page, 'account')).toHaveValue('9007199254740993');
  await button(page, 'Send reply').click();
  await expect(resultOf(page)).toContainText(/Looking.*tool_use.*look\.up.*9007199254740993.*toolUse/s);

  await button(page, 'Run').click();
  await startDraft();
  await button(page, 'Reject').click();
  await expect.poll(() => streams[2]?.isClosed).toBe(true);
  expect(streams).toHaveLength(3);
});
