// Limits of chat, models, evals, views and events: the largest value works, and the next one does not.
import { expect, test } from 'vitest';
import { openChat, startChatModel } from '../support/chat.ts';
import { scripted } from '../support/check.ts';
import { calling, FINISH, folderWithCases } from '../support/evals.ts';
import { freePort } from '../support/events.ts';
import { runCli, targets } from '../support/index.ts';
import { startScriptedModel } from '../support/model.ts';
import { owned, soon } from '../support/vitest.ts';

const times = <Item>(count: number, make: (index: number) => Item) =>
  Array.from({ length: count }, (_, at) => make(at));
const text = (length: number) => 'x'.repeat(length);
const NO_MODEL = { choice: {} };

async function expectLimit(most: number, attempt: (size: number) => Promise<unknown>, refusal: string | RegExp) {
  await expect(attempt(most + 1)).rejects.toThrow(refusal);
  await attempt(most);
}

test('a message, its attachments, its servers and its steps', async () => {
  const chat = await openChat(await startChatModel());
  const send = async (more) => chat.until(await chat.send(more), { state: 'answered' });
  const terms = { session: chat.session, kind: 'resource', id: 'shop://terms' };
  await expectLimit(1_000_000, (size) => send({ text: text(size) }), /"text".*1000000/);
  await expectLimit(20, (size) => send({ attachments: times(size, () => terms) }), /"attachments".*20/);
  await expectLimit(20, (size) => send({ servers: times(size, () => ({ session: chat.session })) }), /"servers".*20/);
  await expectLimit(100, (maxSteps) => send({ maxSteps }), /"maxSteps".*100/);
});

test('50 calls of a reply run, 200 are read, and 8 turns run at once', async () => {
  const calls = (count: number) => times(count, (): [string, string] => ['count', '{}']);
  const chat = await openChat(await startChatModel(calls(200), 'Done.', calls(201), ...times(8, () => () => {})));
  await chat.until(await chat.send({ allow: ['count'] }), { state: 'answered' });
  expect(await chat.callRows()).toHaveLength(50);
  const failed = await chat.until(await chat.send({ allow: ['count'] }), { state: 'failed' });
  expect(JSON.stringify(failed)).toContain('model.too-many-calls');
  for (let turn = 0; turn < 8; turn++) await chat.send();
  await expect(chat.send()).rejects.toThrow('8 chats are already running');
});

test("a model's name, address, extra body and key, and the lists of models", async () => {
  const model = await owned(startScriptedModel([], { models: times(2001, (at) => `model-${at}`) }));
  const { call } = await openChat(NO_MODEL);
  const endpoint = { url: model.url };
  const choose = (more) => call('chooseModel', { choice: { ...model.choice(), ...more }, isDefault: true });
  await expectLimit(500, (size) => choose({ model: text(size) }), /"choice.model".*500/);
  await expectLimit(2000, (size) => choose({ url: `${model.url}/`.padEnd(size, 'x') }), /"choice.url".*2000/);
  await expectLimit(100_000, (size) => choose({ extraBody: '{}'.padEnd(size) }), /"choice.extraBody".*100000/);
  await expectLimit(8000, (size) => call('setModelKey', { endpoint, key: text(size), shouldStore: false }), /key/);
  for (let at = 0; at < 9; at++) await choose({ model: `model-${at}` });
  expect(await call('recentModels')).toHaveLength(8);
  expect((await call('listModels', { endpoint })).models).toHaveLength(2000);
});

test("an eval's runs, models, concurrency, drafts and stored reports", async () => {
  const model = await owned(startScriptedModel([calling('complete_task')]));
  const cwd = folderWithCases(...times(51, (at) => ({ ...FINISH, name: `case ${at}` })));
  const { call } = await openChat(NO_MODEL, ['--demo'], { cwd });
  const request = { models: [model.choice()], names: ['case 0'], runs: 1 };
  const plan = (more) => call('planEval', { ...request, ...more });
  await expectLimit(100, (runs) => plan({ runs }), /"runs".*100/);
  await expectLimit(32, (concurrency) => plan({ concurrency }), /"concurrency".*32/);
  await expectLimit(8, (size) => plan({ models: times(size, () => model.choice()) }), 'at most 8 models');
  await expectLimit(50, (size) => plan({ runs: 100, names: times(size, (at) => `case ${at}`) }), 'limit is 5,000');
  await expect(call('draftEvals', { model: model.choice(), count: 31 })).rejects.toThrow(/"count".*30/);
  const ids = [];
  while (ids.length < 21) ids.push(await soon(() => call('startEval', request)));
  await soon(async () => expect((await call('evalReports')).map(({ id }) => id).reverse()).toEqual(ids.slice(1)));
});

test('a case expects at most 20 calls', async () => {
  const model = await owned(startScriptedModel([]));
  const dryRun = (count: number) =>
    runCli(['eval', '--demo', '--dry-run', ...model.flags()], {
      cwd: folderWithCases({ ...FINISH, expect: { calls: times(count, () => ({ tool: 'complete_task' })) } }),
    });
  expect(await dryRun(20)).toMatchObject({ code: 0 });
  expect(await dryRun(21)).toMatchObject({ code: 1, stderr: expect.stringMatching(/expect\.calls.*20/) });
});

async function openViews(html: string) {
  const uri = 'ui://a/view.html';
  const page = await openChat(
    NO_MODEL,
    scripted({
      capabilities: { tools: {}, resources: {} },
      tools: [{ name: 'wait', inputSchema: { type: 'object' }, _meta: { ui: { resourceUri: uri } } }],
      methods: {
        'tools/call': { silent: true },
        'resources/read': { result: { contents: [{ uri, mimeType: 'text/html;profile=mcp-app', text: html }] } },
      },
    }),
  );
  await soon(async () => expect(await page.call('catalog', { kind: 'tools' })).toHaveProperty('complete', true));
  const open = () => page.call('openApp', { tool: 'wait', profile: 'spec', pageOrigin: page.inspector.origin });
  return { ...page, open };
}

test('50 views stay open, and each has 20 requests waiting', async () => {
  const { call, open, callRows } = await openViews('<p>');
  const { view } = await open();
  const ask = () => call('appRequest', { view, method: 'tools/call', params: '{"name":"wait"}' });
  for (let count = 1; count < 50; count++) await open();
  const waiting = times(20, ask);
  expect((await ask()).error).toContain('20 requests waiting');
  expect(await callRows()).toHaveLength(20);
  await open();
  expect((await ask()).error).toContain('The view was closed.');
  await Promise.all(waiting);
});

test('a session listens for webhooks on at most 5 ports', async () => {
  const { call } = await openChat(NO_MODEL, targets.events);
  const subscribe = async () =>
    call('subscribeToEvents', { name: 'clock.ticked', mode: 'webhook', arguments: '{}', port: await freePort() });
  for (let count = 0; count < 5; count++) await subscribe();
  await expect(subscribe()).rejects.toThrow('No more ports can be opened.');
});
