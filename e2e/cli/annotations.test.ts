import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scripted } from '../support/check.ts';
import { FINISH, folderWithCases, GREET } from '../support/evals.ts';
import { folderWith } from '../support/folders.ts';
import { runCli } from '../support/index.ts';
import { startAimock } from '../support/model.ts';
import { owned } from '../support/vitest.ts';

const SECRET = 'sk-0123456789abcdefghij';
const COMMANDS = '::error::forged\n  ::stop-commands::x\r\ntext ##[error]forged';
const inputSchema = { type: 'object', properties: {} };

/** `commands` are the lines that the runner would obey. */
async function inActions(args, cwd = folderWith({}), workspace = cwd) {
  const outcome = await runCli(args, { cwd, env: { GITHUB_ACTIONS: 'true', GITHUB_WORKSPACE: workspace } });
  const commandsIn = (text) => text.split(/[\r\n]/).filter((line) => /^\s*::|##\[/.test(line));
  expect(commandsIn(outcome.stdout)).toEqual([]);
  return { ...outcome, commands: commandsIn(outcome.stderr) };
}

const saying = (text) =>
  scripted({
    tools: [{ name: 'say', description: text, inputSchema }],
    methods: {
      'tools/call': {
        before: [{ method: 'notifications/message', params: { level: 'info', data: text } }],
        result: { content: [{ type: 'text', text }] },
      },
    },
  });

test('test marks the line of a failed call from the root of the repository, masked and beside valid JSON', async () => {
  const call = (name, contains) => ({ name, method: 'tools/call', params: { name: 'say' }, expect: { contains } });
  const root = folderWith({
    'server/mcp-inspect.json': { version: 1, calls: [call('ok', 'forged'), call('100%, 中文', 'absent')] },
  });
  const args = ['test', '--json', '-e', `API_KEY=${SECRET}`, '--', ...saying(`${COMMANDS} ${SECRET}`)];
  const { code, stdout, commands } = await inActions(args, join(root, 'server'), root);
  expect([code, JSON.parse(stdout).failed]).toEqual([6, 1]);
  expect(commands).toEqual([
    expect.stringMatching(
      /^::error file=server\/mcp-inspect.json,line=14,title=mcp-inspect test%3A 100%25%2C 中文::.*%0A.*absent.*\[masked\]/,
    ),
  ]);
  expect(commands[0]).not.toContain(SECRET);
  expect((await runCli(args, { cwd: join(root, 'server') })).stderr).not.toContain('::error file');
});

test("a server's results, descriptions and logs issue no command, and JSON keeps its value", async () => {
  const server = ['--', ...saying(COMMANDS)];
  const text = await inActions(['call', 'say', ...server]);
  expect([text.commands, text.stdout]).toEqual([[], expect.stringContaining(':\\u003aerror::forged')]);
  const json = await inActions(['call', 'say', '--pretty', ...server]);
  expect([json.commands, JSON.parse(json.stdout).content[0].text]).toEqual([[], COMMANDS]);
  expect((await inActions(['list', ...server])).commands).toEqual([]);
});

test.each(['check', 'exercise any'])(
  '%s marks a server that does not start, whose last words are no commands',
  async (command) => {
    const cwd = folderWith({
      'server.cjs': `for (const say of [console.log, console.error]) say(${JSON.stringify(COMMANDS)}); process.exitCode = 1;`,
    });
    const { code, commands } = await inActions([...command.split(' '), '--', process.execPath, 'server.cjs'], cwd);
    expect([code, commands.length > 0]).toEqual([4, true]);
    for (const line of commands) expect(line).toMatch(/^::(error|warning) title=mcp-inspect/);
  },
);

test('check marks what fails it as an error, and diff stops at 50 of a level', async () => {
  const server = ['--', ...scripted({ tools: [{ name: 'a.b', description: 'Dotted.', inputSchema }] })];
  const levels = async (...flags) =>
    (await inActions(['check', ...flags, ...server])).commands.map((line) => line.split(' ')[0]);
  expect([await levels(), await levels('--fail-on', 'warning')]).toEqual([['::warning'], ['::error']]);

  const tools = Array.from({ length: 60 }, (_, at) => ({ name: `t${at}` }));
  const cwd = folderWith({ 'a.json': { tools }, 'b.json': { tools: [{ name: 'new' }] } });
  const { commands } = await inActions(['diff', 'a.json', 'b.json'], cwd);
  expect(commands).toHaveLength(51);
  expect([commands[0], commands[50]]).toEqual([
    '::error file=a.json,line=3,title=mcp-inspect diff::- tool t0 removed  BREAKING',
    '::notice file=a.json,line=2,title=mcp-inspect diff::+ tool new added',
  ]);
});

test('eval marks the line of a failed case', async () => {
  const { mock, flags } = await owned(startAimock());
  for (const prompt of ['Task 4', 'Good morning']) mock.onMessage(prompt, { content: COMMANDS });
  const { code, commands } = await inActions(
    ['eval', '--demo', '--runs', '1', ...flags('chat')],
    folderWithCases(GREET, FINISH),
  );
  expect([code, commands]).toEqual([
    6,
    [expect.stringMatching(/^::error file=mcp-inspect.json,line=11,.*finish.*::0 of 1 runs passed/)],
  ]);
});
