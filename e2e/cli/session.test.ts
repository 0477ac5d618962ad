import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { SHOP, startChatModel } from '../support/chat.ts';
import { editableCopy } from '../support/editable.ts';
import { folderWith } from '../support/folders.ts';
import { inRepo, targets } from '../support/index.ts';
import { startSession } from '../support/named-session.ts';
import { startOnTerminal } from '../support/terminal.ts';
import { soon } from '../support/vitest.ts';

const node = process.execPath;
const paused = [node, inRepo('e2e/servers/paused-server.mjs')];

test('every command uses the one server, and keeps its state', async () => {
  const { started, run, cli, status } = await startSession(['--demo']);
  expect(started).toMatchObject({ code: 0, stderr: expect.stringContaining('after 30 min without use') });
  expect(await status()).toMatchObject({ name: 'dev', state: 'ready', link: started.stdout.trim(), background: true });
  expect(await run(['--no-open'])).toMatchObject({ code: 0, stdout: started.stdout });

  expect(await run(['call', 'create_task', 'title=123'])).toMatchObject({ code: 0, stderr: '' });
  const cwd = folderWith({});
  const outcomes = await Promise.all([
    run(['list', 'tools']),
    run(['describe', 'create_task']),
    run(['send', 'resources/list']),
    run(['check']),
    run(['exercise', 'search_board']),
    run(['diff', 'baseline.json', '--update'], { cwd }),
  ]);
  expect(outcomes.map(({ code }) => code)).toEqual([0, 0, 0, 0, 0, 0]);
  expect(await run(['diff', 'baseline.json'], { cwd })).toMatchObject({ code: 0 });
  expect((await run(['call', 'list_tasks'])).stdout).toContain('"title":"123"');
  expect((await run(['log', '--filter', 'tool:create_task'])).stdout).toContain('{"title":"123"}');
  expect((await run(['call', 'complete_task', 'id=999'])).code).toBe(5);

  expect((await cli(['session', 'restart', 'dev'])).code).toBe(0);
  expect((await run(['call', 'list_tasks'])).stdout).not.toContain('"title":"123"');
});

test("paths, stdin, variables, annotations and the language are the caller's", async () => {
  const { run } = await startSession(['--demo'], { env: { TITLE: "the starter's", GITHUB_ACTIONS: undefined } });
  const params = { name: 'create_task', arguments: { title: '$' + '{env:TITLE}' } };
  const calls = [{ name: 'adds', method: 'tools/call', params, expect: { contains: "the caller's" } }];
  const cwd = folderWith({ 'args.json': { title: 'from a file' }, 'mcp-inspect.json': { version: 1, calls } });
  const create = ['call', 'create_task', '--args'];
  expect((await run([...create, '@args.json'], { cwd })).stdout).toContain('from a file');
  expect((await run([...create, '@/dev/stdin'], { input: '{"title":"从管道"}' })).stdout).toContain('从管道');

  const passed = await run(['test', '--junit', 'out/junit.xml'], { cwd, env: { TITLE: "the caller's" } });
  expect(passed.code).toBe(0);
  expect(readFileSync(join(cwd, 'out/junit.xml'), 'utf8')).toContain('failures="0"');
  const failed = await run(['test'], { cwd, env: { TITLE: 'x', GITHUB_ACTIONS: 'true', GITHUB_WORKSPACE: cwd } });
  expect(failed).toMatchObject({ code: 6, stderr: expect.stringContaining('::error file=mcp-inspect.json') });
  expect(await run(['test', '--junit', '/dev/stdout'], { cwd, env: { TITLE: 'x' } })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('/dev/stdout cannot be used with --session'),
  });

  const [chinese, pretty, plain] = await Promise.all([
    run(['list', 'prompts', '--lang', 'zh-CN']),
    run(['call', 'list_tasks', '--pretty']),
    run(['list', 'prompts']),
  ]);
  expect([chinese.stdout, plain.stdout]).toEqual([
    expect.stringMatching(/^\p{Script=Han}/u),
    expect.stringMatching(/^Prompts/),
  ]);
  expect(pretty.stdout).toMatch(/^\{\n/);
  expect((await run(['call', 'list_tasks', '--json'])).stdout).toMatch(/^\{"/);
});

test("ask asks on the caller's terminal, in colour, and uses the caller's key", async () => {
  const { home, run } = await startSession(['--', ...SHOP], { env: { MCP_INSPECT_MODEL_KEY: 'key-of-the-starter' } });
  const model = await startChatModel('Hello.', [['find_order', '{"id":7}']]);
  const ask = ['ask', 'Where is it?', ...model.flags];
  await run(ask, { env: { MCP_INSPECT_MODEL_KEY: 'key-of-the-caller' } });
  expect(model.seen[0]?.headers.authorization).toBe('Bearer key-of-the-caller');

  const terminal = startOnTerminal([...ask, '--session', 'dev'], { home, env: { NO_COLOR: undefined } });
  await terminal.waitFor('stdout', /Run it\?/);
  terminal.process.stdin.write('y\n');
  const { code, stdout } = await terminal.finished;
  expect([code, stdout]).toEqual([0, expect.stringContaining('Order 7 has shipped.')]);
  expect(stdout).toContain('\x1b[2m');
});

test('options that a session has settled are refused by name, and the session goes on', async () => {
  const { run, cli } = await startSession(['--', ...paused]);
  const refusals = await Promise.all([
    run(['list', '-e', 'A=1', '--protocol', 'legacy', '--root', '.']),
    run(['test', '--demo']),
    run(['list', '--trace', 'trace.jsonl']),
    cli(['list', '--session', 'dev', '--', 'node']),
    run(['list', '--timeout', 'soon']),
    run(['list', '--no-such-flag']),
    run(['--watch']),
    cli(['list', '--session', '../dev']),
    cli(['session', 'start', 'dev', '--demo']),
  ]);
  expect(refusals.map(({ code, stderr }) => `${code} ${stderr}`)).toEqual(
    [
      /--env, --protocol, --root cannot be used with --session/,
      /--demo cannot be used/,
      /--trace cannot be used/,
      /Give --session or node, not both/,
      /.*timeout/,
      /.*unknown option/,
      /Give --session or --watch/,
      /"..\/dev" cannot name a session/,
      /The session "dev" is already running/,
    ].map(({ source }) => expect.stringMatching(new RegExp(`^1 ${source}`))),
  );
  expect((await run(['call', 'hold', '--timeout', '50'])).code).toBe(4);
  expect(await run(['call', 'add', 'a=1', 'b=2'])).toMatchObject({ code: 0, stdout: '3\n' });
});

test("two callers work at once, and Ctrl-C cancels only its caller's call", async () => {
  const { run, start } = await startSession(['--', ...paused]);
  const [first, second] = [start(['call', 'hold', 'a=1']), start(['call', 'hold', 'a=2'])];
  const rows = async (filter: string) => (await run(['log', '--filter', `tool:hold ${filter}`])).stdout;
  await soon(async () => expect((await rows('status:pending')).match(/hold/g)).toHaveLength(2));
  expect((await first.stop('SIGINT')).code).toBe(130);
  await soon(async () => expect(await rows('status:cancelled')).toMatch(/^[^\n]*"a":1[^\n]*\n$/));
  await run(['call', 'release']);
  expect(await second.finished).toMatchObject({ code: 0, stdout: 'released\n' });
});

test('a finding is shown with the call that caused it, and by check', async () => {
  const server = editableCopy();
  server.edit({ '    scribble();\n': "    if (name === 'loud') console.log('oops');\n" });
  const { run } = await startSession(['--', node, server.path]);
  expect((await run(['call', 'greet', 'name=loud'])).stderr).toMatch(/oops.*log --session dev --event \d+/s);
  expect((await run(['call', 'greet', 'name=quiet'])).stderr).toBe('');
  expect(await run(['check'])).toMatchObject({ code: 6, stdout: expect.stringContaining('oops') });
});

test('with --watch, a call right after a save runs the new code, or gets the syntax error', async () => {
  const { cwd, name, edit } = editableCopy();
  const { run } = await startSession(['--watch', '--', node, name], { cwd });
  const greet = () => run(['call', 'greet', 'name=Ada']);
  const restarted = expect.stringContaining('The server was restarted');
  // More saves in step with calls than Watch would take from a server before it suspects a loop.
  for (let count = 1; count <= 9; count++) {
    edit({ [count === 1 ? 'Hello,' : `v${count - 1},`]: `v${count},` });
    expect(await greet()).toMatchObject({ code: 0, stdout: `v${count}, Ada\n`, stderr: restarted });
  }
  expect((await greet()).stderr).toBe('');

  edit({ 'const tools': 'const const tools' });
  for (const { code, stderr } of [await greet(), await greet()])
    expect([code, stderr]).toEqual([4, expect.stringMatching(/SyntaxError.*Could not connect/s)]);
  edit({ 'const const': 'const' });
  expect(await greet()).toMatchObject({ code: 0, stdout: 'v9, Ada\n', stderr: restarted });
});

test('without --watch, each reply says that the source is newer, and a crashed server is started again', async () => {
  const { cwd, name, edit } = editableCopy();
  edit({ '    scribble();\n': "    if (name === 'crash') process.exit(3);\n" });
  const { run } = await startSession(['--', node, name], { cwd });
  const greet = (who: string) => run(['call', 'greet', `name=${who}`]);
  edit({ 'Hello,': 'Hi,' });
  const newer = `${name} is newer than the running server. To run the new code: mcp-inspect session restart dev\n`;
  for (const who of ['Ada', 'Bo'])
    expect(await greet(who)).toEqual({ code: 0, stdout: `Hello, ${who}\n`, stderr: newer });
  expect(await greet('crash')).toMatchObject({ code: 4, stderr: expect.stringContaining('exited with code 3') });
  expect(await greet('Cy')).toMatchObject({
    stdout: 'Hi, Cy\n',
    stderr: expect.stringMatching(/^The server was restarted.*\n$/),
  });
});

test('call --save writes in the folder of the caller', async () => {
  const { run } = await startSession(['--', ...targets.demo]);
  const cwd = folderWith({});
  expect((await run(['call', 'create_task', 'title=a', '--save', 'adds'], { cwd })).code).toBe(0);
  expect(existsSync(join(cwd, 'mcp-inspect.json'))).toBe(true);
  expect((await run(['test'], { cwd })).code).toBe(0);
});

test("an export masks a secret of the caller's, as it does without a session", async () => {
  const { run, cli, status } = await startSession(['--demo']);
  const secret = 'zz9f8a7d6s5a4f3g2h1';
  expect((await run(['call', 'create_task', `title=${secret}`], { env: { SHOP_TOKEN: secret } })).code).toBe(0);
  const output = join(folderWith({}), 'shared.jsonl');
  const exported = await cli(['export', (await status()).trace, '--format', 'jsonl', '--output', output]);
  expect(exported.stdout + exported.stderr).toContain('SHOP_TOKEN');
  expect(readFileSync(output, 'utf8')).not.toContain(secret);
});

test('piped input that is too large is refused with its cause, and the session goes on', async () => {
  const { run } = await startSession(['--demo']);
  const call = (input: string) => run(['call', 'create_task', '--args', '@/dev/stdin'], { input });
  expect(await call(' '.repeat(151e6))).toMatchObject({ code: 1, stderr: expect.stringContaining('too large') });
  expect(await call('{"title":"small"}')).toMatchObject({ code: 0 });
});
