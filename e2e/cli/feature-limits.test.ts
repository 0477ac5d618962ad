// Limits of chat, models, evals, views, events, stack traces and sessions: the largest value works, and the next one does not.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { openChat, startChatModel } from '../support/chat.ts';
import { scripted } from '../support/check.ts';
import { editableCopy } from '../support/editable.ts';
import { calling, FINISH, folderWithCases } from '../support/evals.ts';
import { freePort } from '../support/events.ts';
import { folderWith } from '../support/folders.ts';
import { inRepo, runCli, targets } from '../support/index.ts';
import { startScriptedModel } from '../support/model.ts';
import { startSession } from '../support/named-session.ts';
import { connectAsPage } from '../support/page-socket.ts';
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

test.each([2000, 2001])('a report keeps 2,000 characters of a call’s arguments: %i', async (size) => {
  const written = `{"note":"${text(size - 11)}"}`;
  const model = await owned(startScriptedModel([{ calls: [{ name: 'complete_task', arguments: written }] }]));
  const cwd = folderWithCases(FINISH);
  const { stdout } = await runCli(['eval', '--demo', '--runs', '1', '--json', ...model.flags()], { cwd });
  expect(stdout).toContain(JSON.stringify(size > 2000 ? `${written.slice(0, 2000)}…` : written));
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

/** An Events server whose replies to a poll are this expression of `at`, the cursor. Its streams send one frame. */
async function openEvents(poll: string) {
  const source = `
    import { createInterface } from 'node:readline';
    const cached = { ttlMs: 0, cacheScope: 'private' };
    const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
    const event = (id, data = {}) => ({ eventId: String(id), name: 'a', timestamp: '2026-01-01T00:00:00Z', data });
    const results = {
      'server/discover': () => ({ ...cached, supportedVersions: ['2026-07-28'], capabilities: { events: {} } }),
      'events/list': () => ({ ...cached, events: [{ name: 'a', delivery: ['poll', 'push'] }] }),
      'events/poll': (at) => ({ events: [], cursor: String(at + 1), nextPollMs: 1e6, ...${poll} }),
    };
    for await (const line of createInterface({ input: process.stdin })) {
      const { id, method, params } = JSON.parse(line);
      const _meta = { 'io.modelcontextprotocol/subscriptionId': id };
      if (results[method]) send({ id, result: { resultType: 'complete', ...results[method](Number(params.cursor)) } });
      if (method === 'events/stream') send({ method: 'notifications/events/active', params: { _meta, ...params.arguments } });
    }`;
  const { call } = await openChat(NO_MODEL, [process.execPath, join(folderWith({ 'a.mjs': source }), 'a.mjs')]);
  const subscribe = (more = {}) => call('subscribeToEvents', { name: 'a', mode: 'poll', arguments: '{}', ...more });
  const until = (id: number, facts: object) =>
    soon(async () => expect((await call('eventSubscriptions')).find((each) => each.id === id)).toMatchObject(facts));
  return { call, subscribe, until };
}

test('a backlog is polled 100 times in a row, and then after a second', async () => {
  const { call, subscribe, until } = await openEvents('{ hasMore: at < 100, events: [event(at)] }');
  const subscription = await subscribe();
  await until(subscription, { polls: 101 });
  const [last, before] = (await call('eventFeed', { subscription })).items;
  expect(last.t - before.t).toBeGreaterThan(990);
  const { rows } = await call('rows', { filter: 'method:events/poll', start: 0, count: 101 });
  // A pause after each would take 99 s.
  expect(rows[99].t - rows[0].t).toBeLessThan(50_000);
});

test('a feed keeps 10,000 items, and 20,000 characters of an event’s data', async () => {
  const { call, subscribe, until } = await openEvents(`{
    events: Array.from({ length: at }, (_, id) => event(id, id < at - 2 ? {} : { a: 'x'.repeat(19_994 + id - at) })),
  }`);
  for (const count of [10_000, 10_001]) {
    const subscription = await subscribe({ cursor: String(count) });
    await until(subscription, { events: count });
    const { items, older, dropped } = await call('eventFeed', { subscription });
    expect([items.length + older, dropped]).toEqual([10_000, count - 10_000]);
    expect(items.slice(0, 2).map(({ data, isCut }) => [data.length, isCut])).toEqual([
      [20_000, true],
      [20_000, false],
    ]);
  }
});

test('a heartbeat’s interval counts as at least 100 ms', async () => {
  const { call, subscribe } = await openEvents('{}');
  for (const [heartbeatMs, silence] of [
    [-1, 300],
    [99, 300],
    [101, 303],
  ]) {
    const subscription = await subscribe({ mode: 'push', arguments: JSON.stringify({ heartbeatMs }) });
    await soon(async () =>
      expect(JSON.stringify(await call('eventFeed', { subscription }))).toContain(`nothing came for ${silence} ms`),
    );
  }
});

test('the log shows 50,000 characters of a model’s answer', async () => {
  const chat = await openChat(await startChatModel(text(50_000), text(50_001)));
  for (const isShortened of [false, true]) {
    await chat.until(await chat.send(), { state: 'answered' });
    const { rows } = await chat.call('rows', { filter: 'kind:model', start: 0, count: 9 });
    const answer = await chat.call('modelAnswer', { seq: rows.at(-1).seq });
    expect([answer.isShortened, answer.turn.text.replace('…', '').length]).toEqual([isShortened, 50_000]);
  }
});

test('30 frames of a stack trace lead to their source', async () => {
  const source = `
    Error.stackTraceLimit = 99;
    const steps = [() => console.error(new Error('Deep')),
      ${times(30, (at) => `() => steps[${at}](),`).join('\n')}
    ];
    setTimeout(steps[29]);
    setTimeout(steps[30], 50);
    import(${JSON.stringify(pathToFileURL(inRepo('e2e/servers/everyday-server.mjs')))});`;
  const { call } = await openChat(NO_MODEL, [process.execPath, join(folderWith({ 'a.mjs': source }), 'a.mjs')]);
  const stacks = await soon(async () => {
    const { rows } = await call('rows', { filter: 'kind:stderr Deep', start: 0, count: 9 });
    expect(rows.map(({ entryCount }) => entryCount)).toEqual([33, 34]);
    return rows;
  });
  for (const { id } of stacks)
    expect((await call('stackSource', { row: id })).map(({ line }) => line)).toEqual(times(30, (at) => at + 3));
});

/** A named session whose questions are answered in the page. */
async function openAsking(server: string) {
  const session = await startSession(['--', process.execPath, server]);
  const link = new URL(session.started.stdout.trim());
  const page = await connectAsPage({ origin: link.origin, token: link.hash.split('=')[1] });
  async function askAndAnswer(...flags: string[]) {
    const { waiting } = JSON.parse((await session.run(['call', 'ask', '--json', ...flags])).stdout);
    await page.call('answer', { question: Number(waiting.id), answer: { result: '{"action":"decline"}' } });
    const pending = () => page.call('rows', { filter: 'status:pending', start: 0, count: 1 });
    await soon(async () => expect((await pending()).rows).toEqual([]));
    return () => session.cli(waiting.args);
  }
  return askAndAnswer;
}

test('a session keeps 20 results of calls that were answered in the page', async () => {
  const askAndAnswer = await openAsking(inRepo('e2e/servers/everyday-server.mjs'));
  const fetches = [];
  while (fetches.length < 21) fetches.push(await askAndAnswer());
  expect(await fetches[0]()).toMatchObject({ code: 1, stderr: expect.stringContaining('the log has its result') });
  expect(await fetches[1]()).toMatchObject({ code: 0, stdout: expect.stringContaining('answers: decline') });
});

test.each([3900, 4100])('a waiting command keeps 4 MB of stderr, and says if there was more: %i kB', async (size) => {
  const { path, edit } = editableCopy(inRepo('e2e/servers/everyday-server.mjs'));
  const flood = `for (let at = 0; at < ${size / 100}; at++) console.error(at + 'x'.repeat(100_000));`;
  edit({
    '  return said(`answers': `${flood} await new Promise((done) => process.stderr.write('', done));\n  return said(\`answers`,
  });
  const fetch = await (await openAsking(path))('--full');
  const { code, stdout, stderr } = await fetch();
  expect([code, stdout.includes('answers: decline')]).toEqual([0, true]);
  expect(stderr.length).toBeGreaterThan(3_000_000);
  expect(stderr.length).toBeLessThan(4_010_000);
  expect(stderr.includes(`${size / 100 - 1}xxx`)).toBe(true);
  expect(stderr.includes('More than 4.0 MB')).toBe(size > 4000);
});
