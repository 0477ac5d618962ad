import { expect, test } from 'vitest';
import { reportOf, windowsForFile } from './each-file.ts';
import { CLI, FAULTY, NODE, PROJECT } from './wine.ts';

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

test('a .cmd file gets the characters that cmd.exe would act on', async () => {
  // Wine's cmd.exe crashes on the escape for %.
  const words = ['a=1&b=2', 'x|y', '{"a":"b"}', '^'];
  expect((await started(['--', 'run', ...words])).argv).toEqual(words);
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
  const WINEPATH = `${venv}\\Scripts;C:\\Program Files\\nodejs;${venv}2`;
  // VS Code writes the drive's letter in lower case.
  const options = { env: { VIRTUAL_ENV: venv.toLowerCase(), WINEPATH } };
  const { cwd, env } = await started(['--as-desktop', '--', ...FAULTY], options);
  expect(cwd).toBe('C:\\');
  expect(Object.keys(env).filter((name) => /^(PATHEXT|COMSPEC|VIRTUAL_ENV)$/i.test(name))).toEqual([]);
  expect(env.PATH.split(';').slice(0, 2)).toEqual(['C:\\Program Files\\nodejs', `${venv}2`]);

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

test.each([[['node', 'node_modules\\guarded\\main.mjs']], [['npx', 'guarded']]])(
  '%j names a main guard that is true only on POSIX',
  async (command) => {
    windows.write({
      'node_modules/guarded/package.json': { name: 'guarded', version: '1.0.0', bin: 'main.mjs' },
      'node_modules/guarded/main.mjs': `if (import.meta.url === \`file://\${process.argv[1]}\`) process.exit(1);\r\n`,
      'node_modules/.bin/guarded.cmd': '@node "%~dp0\\..\\guarded\\main.mjs" %*\r\n',
      'node_modules/.bin/guarded': '#!/bin/sh\nexit 1\n',
    });
    expect((await windows.cli(['list', '--', ...command])).stderr).toMatch(/guarded\\main\.mjs`.*false on Windows/s);
  },
);

// Wine shows no window, so this reads what was asked for.
test("neither a server nor the question for Node's version gets a console window", async () => {
  windows.write({
    'old.cjs': "console.error('ReferenceError: fetch is not defined'); process.exit(1);",
    'spy.cjs': `const { prototype } = require('node:child_process').ChildProcess;
      const { spawn } = prototype;
      prototype.spawn = function (options) {
        console.log(options.args[1], options.windowsHide);
        return spawn.call(this, options);
      };`,
  });
  const { stdout } = await windows.run([NODE, '--require', '.\\spy.cjs', CLI, 'list', '--', 'node', 'old.cjs']);
  expect(new Set(stdout.trim().split('\n'))).toEqual(new Set(['old.cjs true', '--version true']));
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
