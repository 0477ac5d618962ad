import { join } from 'node:path';
import { expect, test } from 'vitest';
import { callDelta, endReply, SHOP, sendDelta, startChatModel } from '../support/chat.ts';
import { runCli, startCli, tempDir } from '../support/index.ts';
import { answering, sendJson } from '../support/mock-http.ts';
import { FORMATS, startAimock, startScriptedModel } from '../support/model.ts';
import { startOnTerminal } from '../support/terminal.ts';
import { readEvents, runTraced } from '../support/traced.ts';
import { owned } from '../support/vitest.ts';

const askArgs = (model, ...more: string[]) => ['ask', 'Where is it?', ...model.flags, ...more, '--', ...SHOP];
const toolTexts = ({ messages }) => messages.filter(({ role }) => role === 'tool').map(({ content }) => content);
const callsIn = (sent) => sent.filter(({ method }) => method === 'tools/call').map(({ params }) => params.name);

test.each(FORMATS)('asks, calls a tool and answers, against aimock in the format %s', async (api) => {
  const { mock, flags } = await owned(startAimock({ chunkSize: 3 }));
  mock.on({ toolResultContains: 'Order 7 has shipped.' }, { content: '已发货 📦' });
  mock.on(
    { userMessage: 'Where is it?', toolName: 'find_order', systemMessage: 'Look orders up' },
    { toolCalls: [{ name: 'find_order', arguments: '{"id":7}' }] },
  );
  const { code, stdout, stderr } = await runCli(askArgs({ flags: flags(api) }, '--allow', 'find_order'));
  expect([code, stdout]).toEqual([0, '已发货 📦\n']);
  expect(stderr).toContain('→ find_order {"id":7}\n← ok: Order 7 has shipped.');
});

test.each(FORMATS)('a 19-digit integer and malformed arguments stay as written, in the format %s', async (api) => {
  const big = { name: 'find_order', arguments: '{"id":9007199254740993123,"price":1.0}' };
  // Gemini's format has no way to carry arguments that are not JSON.
  const malformed = api === 'gemini' ? [] : [{ name: 'find_order', arguments: "{'id': 7," }];
  const model = await owned(startScriptedModel([{ calls: [big, ...malformed] }, { text: 'Done.' }]));
  const { code, stdout, events } = await runTraced(askArgs({ flags: model.flags(api) }, '--allow', 'all', '--json'));
  expect(code).toBe(0);
  expect(stdout).toContain(`"arguments":${big.arguments}`);
  expect(JSON.parse(stdout).steps[0].calls).toMatchObject([
    { argumentsText: big.arguments, fit: 'fits', status: 'ok', given: 'Order 9007199254740993123 has shipped.' },
    ...malformed.map((call) => ({ argumentsText: call.arguments, arguments: null, fit: 'malformed', status: null })),
  ]);
  const frames = events.filter(({ type, text }) => type === 'frame' && text.includes('"tools/call"'));
  expect(frames.map(({ text }) => text)).toEqual([expect.stringContaining(big.arguments)]);
  if (api !== 'gemini') expect(model.requests()[1]?.body).toContain('The arguments are not JSON');
});

test('with no terminal, only allowed tools run', async () => {
  const model = await startChatModel([
    ['find_order', '{"id":"x"}'],
    ['crash', '{}'],
    ['count', '{}'],
    ['refresh_view', '{}'],
  ]);
  const { code, stdout, stderr, sent } = await runTraced(
    askArgs(model, '--allow', 'find_order', '--system', 'Be brief.'),
  );
  expect([code, stdout]).toEqual([0, 'Done.\n']);
  expect(callsIn(sent)).toEqual(['find_order']);
  expect(stderr).toMatch(/→ find_order \{"id":"x"\}\n.*do not fit.*\n {2}id: .*\n← ok: Order/);
  expect(stderr).toContain('add --allow crash');
  expect(stderr).toContain('The model sees the tool files.read as files_read.');
  expect(stderr).toContain('2 steps, 40 tokens in, 10 out');
  expect(model.lastRequest().messages[0].content).toBe('Be brief.');
});

test('--allow all runs no tool that is hidden from the model, and --tool narrows the offer', async () => {
  const model = await startChatModel([
    ['refresh_view', '{}'],
    ['crash', '{}'],
    ['files_read', '{}'],
  ]);
  const { sent } = await runTraced(askArgs(model, '--allow', 'all', '--tool', 'files.read'));
  expect(callsIn(sent)).toEqual(['files.read']);
  expect(model.lastRequest().tools).toHaveLength(1);
});

test('wrong usage is refused before the model is asked', async () => {
  const model = await startChatModel();
  const refusals = [
    [askArgs(model, '--allow', 'find'), 'no tool named "find". Choose from: find_order, count'],
    [askArgs(model, '--tool', 'refresh_view'), 'no tool named "refresh_view"'],
    [askArgs(model, '--max-steps', '0'), 'from 1 to 100'],
    [askArgs({ flags: [] }), 'Choose a model'],
    [['ask', ' ', ...model.flags, '--', ...SHOP], 'empty'],
  ] as const;
  for (const [args, message] of refusals)
    expect(await runCli(args)).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining(message) });
  expect(model.seen).toEqual([]);
});

const refusing = (status: number) => (response) => sendJson(response, { error: { message: 'No.' } }, status);
const cutByLimit = (response) => {
  sendDelta(response, { content: 'It has' });
  endReply(response, 'length');
};

test.each([
  ['a refused key', refusing(401), [], 3, 'failed'],
  ['a refused request', refusing(400), [], 5, 'failed'],
  ['too many steps', [['count', '{}']], ['--max-steps', '1'], 5, 'max-steps'],
  ['a cut answer', cutByLimit, [], 5, 'answered'],
  ['an empty answer', '', [], 5, 'answered'],
  ['a tool error', [['fail', '{}']], [], 0, 'answered'],
  [
    'a crash of the server',
    [
      ['crash', '{}'],
      ['count', '{}'],
    ],
    [],
    4,
    'answered',
  ],
])('the exit code of %s', async (_name, reply, flags, code, outcome) => {
  const ended = await runCli(askArgs(await startChatModel(reply), '--json', '--allow', 'all', ...flags));
  expect([ended.code, JSON.parse(ended.stdout).outcome]).toEqual([code, outcome]);
});

test('if a provider refuses malformed arguments in the history, it is asked once more without them', async () => {
  const model = await startChatModel([['count', '{"a": 1']], refusing(400), refusing(400));
  const { code, stderr } = await runCli(askArgs(model, '--allow', 'all'));
  const sentBack = model.seen.slice(1).map(({ body }) => JSON.parse(body).messages[2].tool_calls[0].function.arguments);
  expect([code, sentBack]).toEqual([5, ['{"a": 1', '{}']]);
  expect(stderr).toContain('Asking again');
});

test('a call that the token limit cut before its arguments does not run', async () => {
  const model = await startChatModel((response) => {
    sendDelta(response, callDelta('crash', ''));
    endReply(response, 'length');
  });
  const { code, sent, stderr } = await runTraced(askArgs(model, '--allow', 'all'));
  expect([code, callsIn(sent)]).toEqual([0, []]);
  expect(stderr).toContain('token limit cut the reply');
});

test('a provider that does not listen is exit code 4', async () => {
  const closed = await answering(() => {});
  await closed.stop();
  const { code, stdout } = await runCli(askArgs({ flags: ['--model-url', closed.origin, '--model', 'm'] }, '--json'));
  expect([code, JSON.parse(stdout).error.code]).toEqual([4, 'unreachable']);
});

test("a model's text and calls cannot control the terminal, and survive being split anywhere", async () => {
  const model = await startChatModel([['\x1b[2Jx', '\x1b]0;title\x07']], async (response) => {
    for (const content of ['a\x1b', '[2J\r', '\n\ud83d', '\ude00\r']) {
      sendDelta(response, { content });
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
    endReply(response);
  });
  const { stdout, stderr } = await runCli(askArgs(model));
  expect(stdout).toBe('a\\u001b[2J\r\n😀\r\n');
  expect(stderr).toContain('→ \\u001b[2Jx \\u001b]0;title\\u0007');
  expect(stderr).not.toContain('\x1b');
});

test('Ctrl-C cancels the running call, and the trace and the JSON both end the turn', async () => {
  const model = await startChatModel([['hang', '{}']]);
  const path = join(tempDir(), 'trace.jsonl');
  const running = startCli(askArgs(model, '--allow', 'hang', '--json', '--trace', path));
  await running.waitFor('stderr', /→ hang/);
  const { code, stdout } = await running.stop('SIGINT');
  expect(code).toBe(130);
  expect(JSON.parse(stdout)).toMatchObject({ outcome: 'stopped', steps: [{ calls: [{ status: 'cancelled' }] }] });
  expect(readEvents(path).findLast(({ type }) => type === 'chat')).toMatchObject({ step: 'end', outcome: 'stopped' });
});

test('on a terminal, each call is asked about', async () => {
  const names = ['find_order', 'crash', 'fail', 'count', 'count'];
  const model = await startChatModel(names.map((name) => [name, '{"id":1}']));
  const terminal = startOnTerminal(askArgs(model));
  const replies = [
    [/→ find_order.*Run it/s, 'e'],
    [/as JSON/, '{"id":2}'],
    [/→ crash.*Run it/s, 'n'],
    [/→ fail.*Run it/s, 'h'],
    [/The result/, 'By hand.'],
    [/→ count.*Run it/s, 'a'],
  ] as const;
  for (const [prompt, reply] of replies) {
    await terminal.waitFor('stdout', prompt);
    terminal.process.stdin.write(`${reply}\n`);
  }
  expect((await terminal.finished).code).toBe(0);
  expect(toolTexts(model.lastRequest())).toEqual([
    expect.stringContaining('Order 2'),
    expect.stringContaining('refused'),
    'By hand.',
    '3',
    '3',
  ]);
});
