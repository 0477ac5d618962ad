import { expect, test } from 'vitest';
import { targets } from '../support/index.ts';
import { startOnTerminal } from '../support/terminal.ts';
import { runTraced } from '../support/traced.ts';

const call = (tool, ...args) => runTraced(['call', tool, ...args, '--', ...targets.faulty]);
const list = (flags, ...args) => runTraced(['list', ...args, '--json', '--', ...targets.faulty, ...flags]);
const ofType = (events, type) => events.filter((event) => event.type === type);
const squeezed = (text) => text.replace(/\s/g, '');

test.each([
  ['big_numbers', '{"big":9007199254740993,"float":1.0,"huge":1e400}'],
  ['duplicate_keys', '{"dup":"first","2":"two","1":"one","dup":"second"}'],
  ['unknown_keys', '"extraInContent":1}],"extraInResult":2}'],
])('%s is printed and recorded as it was sent', async (tool, exact) => {
  const { code, stdout, received } = await call(tool, '--json');
  expect(code).toBe(0);
  expect(squeezed(stdout)).toContain(exact);
  expect(received.at(-1)).toContain(exact);
});

test('arguments reach the server digit for digit', async () => {
  const { stdout } = await call('echo_request', '--args', '{"a":1.0,"2":1e400}', 'big:=9007199254740993');
  expect(stdout).toContain('"arguments":{"a":1.0,"2":1e400,"big":9007199254740993}');
});

test.each([
  ['stdout_noise', { text: 'Starting…' }],
  ['glued_noise', { text: 'working…', glued: true }],
  ['gbk_noise', { base64: '1tDOxA==' }],
])('the stray stdout of %s is kept and the call still works', async (tool, noise) => {
  const { code, stdout, stderr, events } = await call(tool);
  expect({ code, stdout }).toEqual({ code: 0, stdout: 'done\n' });
  expect(ofType(events, 'stdout')).toMatchObject([noise]);
  expect(stderr).toContain('not JSON-RPC');
});

test('a frame in GBK keeps its bytes', async () => {
  const { events } = await call('gbk_text');
  expect(Buffer.from(ofType(events, 'frame').at(-1).base64, 'base64').toString('hex')).toContain('22d6d0cec422');
});

test.each([
  ['split_character', '中文\n'],
  ['crlf', 'done\n'],
  ['packed_frames', 'done\n'],
])('%s reads like a clean reply', async (tool, expected) => {
  const { code, stdout, stderr } = await call(tool);
  expect({ code, stdout, stderr }).toEqual({ code: 0, stdout: expected, stderr: '' });
});

test.each([
  ['null_error', '"error":null'],
  ['string_result', '"result":"text"'],
  ['no_jsonrpc', '"jsonrpc"'],
  ['misspelt_content', 'content[0]'],
])('%s ends the call with exit 5, showing the fault', async (tool, shown) => {
  const { code, stderr, events } = await call(tool);
  expect(code).toBe(5);
  expect(stderr).toContain(shown);
  expect(ofType(events, 'abandon')).toEqual([]);
});

test("a batch's members are handled", async () => {
  expect((await call('batch')).stdout).toBe('done\n');
});

test('an answer to no request is shown, and the right one counts', async () => {
  const { code, stdout, stderr } = await call('unknown_id');
  expect({ code, stdout }).toEqual({ code: 0, stdout: 'done\n' });
  expect(stderr).toContain('987654');
});

test('of two answers the first counts, and both are recorded', async () => {
  const { stdout, received } = await call('answer_twice');
  expect(stdout).toBe('first\n');
  expect(received.at(-1)).toContain('second');
});

test('a timeout cancels the request and exits 4', async () => {
  const { code, sent, events } = await call('hang', '--protocol', '2025-11-25', '--timeout', '4000');
  expect(code).toBe(4);
  expect(sent.at(-1)).toMatchObject({ method: 'notifications/cancelled', params: { requestId: sent.at(-2).id } });
  expect(ofType(events, 'abandon')).toMatchObject([{ failure: { kind: 'timeout' } }]);
});

test('progress extends the timeout', async () => {
  const { code, stdout } = await call('long_progress', 'steps=25', 'ms=200', '--timeout', '4000');
  expect({ code, stdout }).toEqual({ code: 0, stdout: 'done\n' });
});

test('lists follow their pages, and a bad tool hides no other', async () => {
  const whole = JSON.parse((await list(['--root-ref-output'], 'tools')).stdout).tools;
  const paged = await list(['--root-ref-output', '--page-size', '7'], 'tools');
  expect(whole.at(-1).name).toBe('root_ref_output');
  expect(JSON.parse(paged.stdout).tools).toEqual(whole);
  expect(paged.sent.filter(({ method }) => method === 'tools/list')).toHaveLength(Math.ceil(whole.length / 7));
});

test('a repeated cursor ends the list, which keeps what came', async () => {
  const { stdout, stderr } = await list(['--cursor-loop'], 'tools');
  expect(JSON.parse(stdout).tools.map(({ name }) => name)).toEqual(['first_page', 'second_page']);
  expect(stderr).toMatch(/cursor/i);
});

test('a server without resource templates still gives its other lists', async () => {
  const { code, stdout } = await list(['--no-templates']);
  expect(code).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({ resources: [{ name: 'note' }], resourceTemplates: [], prompts: [] });
});

test.each([
  ['tool_error', 5, /isError/],
  ['rpc_error', 5, /-32603: Something broke[\s\S]*"detail": 42/],
  ['write_stderr', 0, /a note on stderr/],
  ['exit_during_call', 4, /out of cheese[\s\S]*code 3/],
])('%s exits %i', async (tool, expected, message) => {
  const { code, stderr } = await call(tool);
  expect(code).toBe(expected);
  expect(stderr).toMatch(message);
});

test('a result with no content is said to be empty', async () => {
  const { stdout, stderr } = await call('no_content');
  expect(stdout + stderr).toMatch(/no content/i);
});

test.each([['list'], ['list', '--json'], ['call', 'hostile_text'], ['call', 'hostile_text', '--json']].map((a) => [a]))(
  '%j lets no escape sequence reach the terminal',
  async (args) => {
    const { stdout } = await startOnTerminal([...args, '--', ...targets.faulty, '--hostile-catalog']).finished;
    expect(stdout).toContain('<script>');
    for (const control of ['\u001b', '\u0007', '\u009b', '\u202e']) expect(stdout).not.toContain(control);
  },
);
