import { afterEach, expect, test, vi } from 'vitest';
import { serverEnvironment } from './environment.ts';
import { commandCandidates } from './find-command.ts';

afterEach(() => vi.unstubAllEnvs());

const onWindows = (command, env) => commandCandidates({ command, args: [], env, cwd: 'D:\\项目' }, 'win32');

test("a server's own variable replaces an inherited one in any case, but only on Windows", () => {
  vi.stubEnv('Notes_Dir', 'inherited');
  vi.stubEnv('mcp_inspect_token', 'secret');
  const target = { command: 'node', args: [], env: { NOTES_DIR: 'own' } };
  const seen = (platform) =>
    Object.entries(serverEnvironment(target, platform)).filter(([name]) => /^notes_dir|inspect_token$/i.test(name));
  expect(seen('win32')).toEqual([['NOTES_DIR', 'own']]);
  expect(seen('linux').map(([name]) => name)).toEqual(['Notes_Dir', 'mcp_inspect_token', 'NOTES_DIR']);
});

test('Windows tries the working folder, then Path, by PATHEXT, and a script for sh last', () => {
  const env = { Path: '"C:\\Program Files\\nodejs";', PathExt: '.EXE;.CMD' };
  expect(onWindows('npx', env)).toEqual([
    'D:\\项目\\npx.exe',
    'D:\\项目\\npx.cmd',
    'C:\\Program Files\\nodejs\\npx.exe',
    'C:\\Program Files\\nodejs\\npx.cmd',
    'D:\\项目\\npx',
    'C:\\Program Files\\nodejs\\npx',
  ]);
  expect(onWindows('.venv/Scripts/python.exe', env)[0]).toBe('D:\\项目\\.venv\\Scripts\\python.exe');
  expect(onWindows('E:\\uv', { PATHEXT: '' })).toEqual(
    ['.com', '.exe', '.bat', '.cmd', ''].map((end) => `E:\\uv${end}`),
  );
});

test('elsewhere the working folder counts only for a path', () => {
  const candidates = (command) => commandCandidates({ command, args: [], env: { PATH: '/a:/b' }, cwd: '/c' }, 'linux');
  expect([candidates('uv'), candidates('./uv')]).toEqual([['/a/uv', '/b/uv'], ['/c/uv']]);
});
