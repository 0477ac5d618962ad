// The chat's operations, over the page's socket.
import { readFileSync, writeFileSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { callDelta, endReply, openChat, SHOP, SHOP_PATH, sendDelta, startChatModel } from '../support/chat.ts';
import { editableCopy } from '../support/editable.ts';
import { runCli, startInspector, tempDir } from '../support/index.ts';
import { sendJson } from '../support/mock-http.ts';
import { connectAsPage } from '../support/page-socket.ts';
import { readEvents } from '../support/traced.ts';
import { owned, soon } from '../support/vitest.ts';

const BIG = '{"id": 9007199254740993123}';
const toolTexts = (request) => request.messages.filter(({ role }) => role === 'tool').map(({ content }) => content);
const toolNames = (request) => request.tools.map((tool) => tool.function.name);
const userTexts = (request) => JSON.stringify(request.messages.filter(({ role }) => role === 'user'));

async function openTrace(path: string) {
  const page = await connectAsPage(await owned(startInspector(['open', path])));
  await soon(() => expect(page.state().sessions[0].recording.loaded).toBe(1));
  return page;
}

test('a call waits, a decision acts once, and the call is linked to its cause both ways', async () => {
  const model = await startChatModel([['find_order', BIG]], 'It has shipped.');
  const chat = await openChat(model);
  const sent = await chat.send({ text: 'Where is it?' });
  const waiting = await chat.until(sent, { state: 'waiting' });
  expect(waiting.steps[0].calls).toMatchObject([{ arguments: BIG, check: { fit: 'fits' }, state: 'waiting' }]);
  expect(await chat.callRows()).toEqual([]);
  expect(model.lastRequest().messages[0]).toEqual({ role: 'system', content: 'Look orders up by their id.' });
  await expect(chat.send({ chat: sent.chat })).rejects.toThrow('still answering');

  const run = () => chat.call('chatDecide', { call: waiting.steps[0].calls[0].id, decision: { action: 'run' } });
  expect(await Promise.all([run(), run()])).toEqual([true, false]);
  const turn = await chat.until(sent, { state: 'answered', usage: { input: 40, output: 10 } });
  const [{ row, calls }, answer] = turn.steps;
  expect(answer).toMatchObject({ text: 'It has shipped.', isStreaming: false, durationMs: expect.any(Number) });
  expect(calls[0].result).toMatchObject({ status: 'ok', given: { preview: 'Order 9007199254740993123 has shipped.' } });
  expect(await chat.callRows()).toHaveLength(1);
  expect(await chat.call('chatLinks', { row: calls[0].sent.row })).toMatchObject({ turn: sent.turn, causedBy: row });
  expect((await chat.call('chatLinks', { row })).calls).toEqual([{ tool: 'find_order', row: calls[0].sent.row }]);
  expect(await chat.call('chats')).toEqual([{ id: sent.chat, title: 'Where is it?', turnCount: 1, state: 'answered' }]);
});

test('edit, answer by hand, refuse and always each tell the model what happened', async () => {
  const names = ['find_order', 'fail', 'crash', 'count', 'count'];
  const model = await startChatModel(names.map((name) => [name, '{"id":"x"}']));
  const chat = await openChat(model);
  const sent = await chat.send();
  const { steps } = await chat.until(sent, { state: 'waiting' });
  expect(steps[0].calls.map(({ state }) => state)).toEqual(['waiting', 'queued', 'queued', 'queued', 'queued']);
  expect(steps[0].calls[0].check).toMatchObject({ fit: 'violates', problems: [{ path: ['id'] }] });
  expect(await chat.call('chatDecide', { call: steps[0].calls[1].id, decision: { action: 'run' } })).toBe(false);
  await expect(chat.decide(sent, { action: 'edit', arguments: '{"id":' })).rejects.toThrow('not JSON');
  await chat.decide(sent, { action: 'edit', arguments: '{\n"id": 7\n}' });
  await soon(() => chat.decide(sent, { action: 'answer', text: 'By hand.' }));
  await soon(() => chat.decide(sent, { action: 'refuse', reason: 'Too risky.' }));
  await soon(() => chat.decide(sent, { action: 'run', always: true }));

  const turn = await chat.until(sent, { state: 'answered' });
  expect(turn.steps[0].calls[0]).toMatchObject({ arguments: '{"id":"x"}', edited: { check: { fit: 'fits' } } });
  expect(turn.steps[0].calls[4].decision).toEqual({ action: 'run', by: 'allowed' });
  expect(toolTexts(model.lastRequest())).toEqual([
    expect.stringMatching(/changed the arguments.*Order 7 has shipped/s),
    'By hand.',
    expect.stringMatching(/refused.*Too risky/),
    '3',
    '3',
  ]);
  expect(await chat.callRows()).toHaveLength(3);
});

test('only offered tools run, and readOnlyHint counts only on request', async () => {
  const calls: [string, string][] = [
    ['refresh_view', '{}'],
    ['crash', '{}'],
    ['files_read', '{"a": 1'],
    ['odd', ''],
    ['count', '{}'],
  ];
  const model = await startChatModel(calls, 'Done.', [['count', '{}']]);
  const chat = await openChat(model);
  const allow = ['refresh_view', 'crash', 'files.read', 'odd'];
  const sent = await chat.send({ allow, without: ['crash'] });
  await chat.until(sent, { steps: [{ calls: [{}, {}, {}, {}, { state: 'waiting' }] }] });
  await chat.decide(sent, { action: 'refuse' });
  const { steps } = await chat.until(sent, { state: 'answered' });
  expect(steps[0].calls.map(({ check, result }) => [check.fit, result.status])).toEqual([
    ['unknown-tool', undefined],
    ['unknown-tool', undefined],
    ['malformed', undefined],
    ['not-checked', 'ok'],
    ['fits', undefined],
  ]);
  expect(steps[0].calls[2]).toMatchObject({ arguments: '{"a": 1', tool: { name: 'files_read', tool: 'files.read' } });
  expect(toolNames(model.lastRequest())).toEqual([
    'find_order',
    'count',
    'files_read',
    'odd',
    'hang',
    'confirm',
    'report',
    'fail',
    'login',
  ]);
  const { tools } = await chat.call('chatOffer', { servers: [chat.session] });
  expect(tools.find(({ tool }) => tool === 'refresh_view')).not.toHaveProperty('name');

  const trusting = await chat.until(await chat.send({ trustReadOnly: true }), { state: 'answered' });
  expect(trusting.steps[0].calls[0].decision.by).toBe('read-only');
});

test('the model gets a bounded result, and the view says what was left out', async () => {
  const model = await startChatModel([
    ['report', '{}'],
    ['count', '{}'],
    ['fail', '{}'],
  ]);
  const chat = await openChat(model);
  const { steps } = await chat.until(await chat.send({ allow: ['report', 'count', 'fail'] }), { state: 'answered' });
  const [report, count, fail] = steps[0].calls;
  const codes = ({ result }) => result.given.omitted.map(({ code }) => code);
  expect(codes(report)).toEqual([
    'chat.blocks-left-out',
    'chat.text-cut',
    'chat.images-left-out',
    'chat.images-not-in-format',
  ]);
  expect(codes(count)).toEqual(['chat.structured-left-out']);
  expect(fail.result).toMatchObject({ status: 'tool error', isError: true });
  expect(report.result.given).toMatchObject({ images: 0, preview: 'x'.repeat(2000) });
  const given = await chat.call('chatGiven', { id: report.id });
  expect(given).toMatch(/^x{50000}\n\[Cut here/);
  expect(toolTexts(model.lastRequest())[0]).toContain(given);
});

test('Stop works while streaming, retrying, waiting and running, and the chat goes on', async () => {
  const model = await startChatModel(
    (response) => {
      sendDelta(response, { content: 'Let me see' });
      sendDelta(response, callDelta('find_order', '{"id": 12'));
    },
    (response) => sendJson(response, { error: { message: 'Slow down' } }, 429, { 'retry-after': '20' }),
    [
      ['count', '{}'],
      ['count', '{}'],
    ],
    [
      ['hang', '{}'],
      ['count', '{}'],
    ],
  );
  const chat = await openChat(model);
  const moments = [
    { steps: [{ isStreaming: true, text: 'Let me see', calls: [{ state: 'streaming', arguments: '{"id": 12' }] }] },
    { steps: [{ retry: { count: 1 } }] },
    { state: 'waiting' },
    { steps: [{ calls: [{ state: 'running' }, { state: 'queued' }] }] },
  ];
  let last = {};
  const ended = [];
  for (const moment of moments) {
    const sent = await chat.send({ ...last, allow: ['hang'] });
    await chat.until(sent, moment);
    // This is what Stop sends for a new chat that has not begun.
    await chat.call('chatStop');
    expect((await chat.call('chatTurn', { turn: sent.turn })).state).not.toBe('stopped');
    await chat.call('chatStop', { chat: sent.chat });
    ended.push(await chat.call('chatTurn', { turn: sent.turn }));
    last = { chat: sent.chat, parent: sent.turn };
  }
  expect(ended.map(({ state }) => state)).toEqual(Array(4).fill('stopped'));
  expect(ended[0].steps[0].calls).toMatchObject([{ state: 'unfinished' }]);
  expect(await chat.callRows()).toMatchObject([{ status: 'cancelled' }]);
  await chat.until(await chat.send(last), { state: 'answered' });
  expect(toolTexts(model.lastRequest())).toHaveLength(4);
  expect(model.lastRequest().messages[2]).toMatchObject({ role: 'assistant', content: 'Let me see' });
});

test('steps are bounded, a failure has its cause, and a question during a call is asked as usual', async () => {
  const model = await startChatModel([['confirm', '{}']], [['count', '{}']], (response) =>
    sendJson(response, { error: { message: 'Bad key' } }, 401),
  );
  const chat = await openChat(model);
  const sent = await chat.send({ allow: ['confirm', 'count'], maxSteps: 2 });
  const question = await soon(() => chat.state().sessions[0].live.questions[0].id);
  await chat.call('answer', { question, answer: { result: '{"action":"decline"}' } });
  const { steps } = await chat.until(sent, { state: 'max-steps' });
  expect(steps.map(({ calls }) => calls[0].result.given.preview)).toEqual([
    'decline',
    expect.stringContaining('did not run'),
  ]);
  const failed = await chat.until(await chat.send({ chat: sent.chat, parent: sent.turn }), { state: 'failed' });
  expect(failed.problem.english).toContain('key');
});

test('asking again after Watch restarted the server makes a branch with the new catalog', async () => {
  const server = editableCopy(SHOP_PATH);
  const model = await startChatModel('One.', 'Two.', 'Three.');
  const chat = await openChat(model, ['--watch', process.execPath, server.name], { cwd: server.cwd });
  const first = await chat.send({ text: 'First' });
  await chat.until(first, { state: 'answered' });
  const place = { chat: first.chat, parent: first.turn };
  const second = await chat.send({ ...place, text: 'Second' });
  await chat.until(second, { state: 'answered', connection: 1 });
  server.edit({ 'Finds an order.': 'Tracks a parcel.' });
  await soon(async () =>
    expect(JSON.stringify(await chat.call('chatOffer', { servers: [chat.session] }))).toContain('parcel'),
  );
  const again = await chat.send({ ...place, text: 'Edited' });
  await chat.until(again, { state: 'answered', connection: 2 });
  expect(model.lastRequest().tools[0].function.description).toBe('Tracks a parcel.');
  expect(
    model
      .lastRequest()
      .messages.slice(1)
      .map(({ content }) => content),
  ).toEqual(['First', 'One.', 'Edited']);
  const { turns } = await chat.call('chat', { id: again.turn });
  expect(turns.map(({ parent }) => parent)).toEqual([undefined, first.turn, first.turn]);
  await expect(chat.send({ chat: second.turn })).rejects.toThrow('no such chat');
  await expect(chat.send({ parent: first.turn })).rejects.toThrow('no such chat');
});

test('a call keeps waiting while its server is down, and a message waits for a server that is starting', async () => {
  const server = editableCopy(SHOP_PATH);
  const chat = await openChat(await startChatModel([['count', '{}']]), [process.execPath, server.name], {
    cwd: server.cwd,
  });
  const first = await chat.send();
  await chat.until(first, { state: 'waiting' });
  await chat.call('disconnect');
  await expect(chat.decide(first, { action: 'run' })).rejects.toThrow('not connected');
  await expect(chat.send()).rejects.toThrow('shop is not connected');

  server.edit({
    'let answered;':
      "let answered;\nwhile (!process.getBuiltinModule('fs').existsSync('go')) await new Promise((go) => setTimeout(go, 20));",
  });
  await chat.call('restart');
  await soon(() => expect(chat.phase()).toBe('connecting'));
  const second = chat.send();
  await chat.call('chats');
  writeFileSync(join(server.cwd, 'go'), '');
  await chat.until(await second, { state: 'answered', toolCount: 10 });
  await chat.decide(first, { action: 'run' });
  await chat.until(first, { steps: [{ calls: [{ result: { status: 'ok' } }] }, {}] });
});

test('two servers with the same tools, attachments and a system prompt', async () => {
  const model = await startChatModel([['shop-2__count', '{}']]);
  const chat = await openChat(model);
  await chat.call('connect', { target: { command: SHOP[0], args: SHOP.slice(1), env: {} } });
  await soon(() => expect(chat.state().sessions[1].overview.phase).toBe('ready'));
  const other = chat.state().sessions[1].id;
  const servers = [{ session: chat.session }, { session: other, allow: ['count'] }];
  const resource = { session: other, kind: 'resource', id: 'shop://terms' };
  const attachments = [resource, { session: chat.session, kind: 'prompt', id: 'greet', arguments: '{"who":"李"}' }];
  await expect(chat.send({ attachments: [{ ...resource, id: 'shop://none' }] })).rejects.toThrow(
    /shop:\/\/none.*Not found/,
  );
  expect(model.seen).toEqual([]);

  const sent = await chat.send({ servers, attachments, system: 'Be brief.' });
  const turn = await chat.until(sent, { state: 'answered' });
  expect(userTexts(model.lastRequest())).toMatch(/No refunds.*Greet 李.*Hi/);
  expect(await chat.call('chatGiven', { id: sent.turn, attachment: 1 })).toBe('Greet 李.');
  expect(await chat.call('chatSetup', { turn: sent.turn })).toMatchObject({ system: 'Be brief.' });
  expect((await chat.call('chatOffer', { servers: [chat.session, other] })).system).toMatch(/^# shop\n.*# shop-2\n/s);
  const [{ sent: where }] = turn.steps[0].calls;
  expect(where.session).toBe(other);
  expect((await chat.call('exchange', where)).row).toMatchObject({ name: 'count', status: 'ok' });
  expect(await chat.callRows()).toEqual([]);
});

test('a chat reopens from its trace, also a masked or damaged one, and closing ends its turn', async () => {
  const model = await startChatModel(
    [
      ['login', '{}'],
      ['find_order', BIG],
    ],
    'Done.',
    [['count', '{}']],
  );
  const chat = await openChat(model);
  const sent = await chat.send({ allow: ['login', 'find_order'] });
  const live = await chat.until(sent, { state: 'answered' });
  const waiting = await chat.send();
  await chat.until(waiting, { state: 'waiting' });
  const { tracePath } = chat.state().sessions[0];
  await chat.inspector.stop();

  const opened = await openTrace(tracePath);
  expect(await opened.call('chatTurn', sent)).toEqual(live);
  expect((await opened.call('chatTurn', waiting)).state).toBe('stopped');
  await expect(opened.call('chatStop')).rejects.toThrow('only a recording');

  const masked = join(tempDir(), 'masked.jsonl');
  await runCli(['export', tracePath, '--output', masked]);
  expect(readFileSync(masked, 'utf8')).not.toContain('hunter2');
  const { steps } = await (await openTrace(masked)).call('chatTurn', sent);
  expect(steps[0].calls).toMatchObject([
    { result: { given: { preview: '{"password":"[masked]"}' } } },
    { arguments: BIG },
  ]);

  const damaged = join(tempDir(), 'damaged.jsonl');
  const [header] = readFileSync(tracePath, 'utf8').split('\n');
  const events = readEvents(tracePath).map((event) => {
    if (event.step === 'ask') return { ...event, parent: event.seq };
    return event.step === 'result' ? { ...event, given: null } : event;
  });
  writeFileSync(damaged, [header, ...events.map((event) => JSON.stringify(event)), ''].join('\n'));
  const turn = await (await openTrace(damaged)).call('chatTurn', sent);
  expect(turn).not.toHaveProperty('parent');
  expect(turn.steps[0].calls.map(({ state }) => state)).toEqual(['unfinished', 'unfinished']);
});

test('the shape of a chat stays small during a long stream, and its version follows the text', async () => {
  let stream: ServerResponse;
  const model = await startChatModel((response) => {
    stream = response;
    sendDelta(response, { reasoning_content: 'Hmm' });
  });
  const chat = await openChat(model);
  const sent = await chat.send();
  const before = await chat.until(sent, { steps: [{ reasoning: 'Hmm' }] });
  for (let count = 0; count < 10_000; count++) sendDelta(stream, { content: '字 ' });
  const after = await chat.until(sent, { steps: [{ text: '字 '.repeat(10_000), isStreaming: true }] });
  expect(after.version).toBeGreaterThan(before.version);
  expect(await chat.call('chat', { id: sent.chat })).toEqual({
    id: sent.chat,
    turns: [{ id: sent.turn, state: 'running', version: after.version }],
  });
  endReply(stream);
  await chat.until(sent, { state: 'answered' });
});
