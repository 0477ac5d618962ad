import { expect, test } from 'vitest';
import { reportOf, windowsForFile } from './each-file.ts';
import { FAULTY, NODE, PROJECT } from './wine.ts';

const windows = windowsForFile();
const started = async (args: string[], options = {}) =>
  reportOf(await windows.cli(['call', 'environment', ...args], options));

const WORDS = ['two words', 'D:\\资料 库\\', '中文', '--flag=1'];

test('a program gets every word as it was given', async () => {
  const words = [...WORDS, '', '{"a":"b\\"c"}', 'a&b|c', '%PATH%', '^'];
  expect(await started(['--', 'node', FAULTY[1], ...words])).toMatchObject({ argv: words, cwd: PROJECT });
});

test.each([
  ['npx', ['npx', 'notes-server']],
  ['cmd /c npx', ['cmd', '/c', 'npx', 'notes-server']],
  ['a shim beside its script for sh', ['.\\node_modules\\.bin\\notes-server']],
  ['a .cmd file in the folder', ['run']],
  ['a .cmd file by its full path', [`${PROJECT}\\run.cmd`]],
])('%s starts the server', async (_, command) => {
  expect(await started(['--', ...command, ...WORDS])).toMatchObject({ argv: WORDS, cwd: PROJECT });
});

test('--cwd takes backslashes, and -e replaces a variable of another case', async () => {
  windows.write({ '子 目录/empty': '' });
  const { cwd, env } = await started(['--cwd', '.\\子 目录\\', '-e', 'Notes_Dir=新', '--', '..\\run.cmd'], {
    env: { NOTES_DIR: 'old' },
  });
  expect(cwd).toBe(`${PROJECT}\\子 目录`);
  expect(Object.entries(env).filter(([name]) => /^notes_dir$/i.test(name))).toEqual([['Notes_Dir', '新']]);
});

test('--as-desktop drops PATHEXT, COMSPEC and a virtual environment, and a shim still starts', async () => {
  const venv = `${PROJECT}\\.venv`;
  const options = { env: { VIRTUAL_ENV: venv, WINEPATH: `${venv}\\Scripts;C:\\Program Files\\nodejs` } };
  const { cwd, env } = await started(['--as-desktop', '--', ...FAULTY], options);
  expect(cwd).toBe('C:\\');
  expect(Object.keys(env).filter((name) => /^(PATHEXT|COMSPEC|VIRTUAL_ENV)$/i.test(name))).toEqual([]);
  expect(env.PATH).toMatch(/^C:\\Program Files\\nodejs;/);

  const shim = `${PROJECT}\\node_modules\\.bin\\notes-server`;
  expect(await started(['--as-desktop', '--', shim, '中文'])).toMatchObject({ argv: ['中文'], cwd: 'C:\\' });
  expect((await started(['--as-desktop', '--', 'npx', '--prefix', PROJECT, 'notes-server', '中文'])).argv).toEqual([
    '中文',
  ]);
});

test("an entry of Claude Desktop's config is started", async () => {
  const folder = 'C:\\users\\小明\\AppData\\Roaming\\Claude';
  const mcpServers = { 笔记: { command: `${PROJECT}\\run.cmd`, args: WORDS } };
  windows.write({ 'claude_desktop_config.json': { mcpServers } }, folder);
  expect((await started(['--config', `${folder}\\claude_desktop_config.json`])).argv).toEqual(WORDS);
});

test.each([
  [['uvx', 'notes'], /The command `uvx` was not found[\s\S]*PATH searched: C:\\Program Files\\nodejs, /],
  [['node', '.\\子 目录\\no.js'], /The script `C:\\我的 项目\\子 目录\\no\.js` does not exist/],
  [[`${NODE} broken.js`], /was given as one word[\s\S]*The command is only `C:\\Program Files\\nodejs\\node\.exe`/],
  [['node', 'broken.js'], /cannot find the package `nope`[\s\S]*Where: C:\\我的 项目\\broken\.js, line 1/],
])('%j fails with its cause', async (command, cause) => {
  windows.write({ 'broken.js': 'require("nope");' });
  const { code, stderr } = await windows.cli(['list', '--', ...command]);
  expect(stderr).toMatch(cause);
  expect(code).toBe(4);
});

test.each([
  ['list node server.js'],
  ['call ok node server.js'],
  ['check node'],
  ['exercise ok node server.js'],
  ['diff before.json'],
])('%s, as it arrives when PowerShell has dropped the --, says so', async (line) => {
  const { code, stderr } = await windows.cli(line.split(' '));
  expect(stderr).toContain("PowerShell drops a bare --, so there write '--'.");
  expect(code).toBe(1);
});
