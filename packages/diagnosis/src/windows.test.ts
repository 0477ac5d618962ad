import { expect, test } from 'vitest';
import { script } from '../../trace/test/script.ts';
import { diagnose } from './diagnose.ts';

function diagnoseCrash(command: string, ...stderr: string[]) {
  const { conversation, record } = script();
  record({ type: 'connect', transport: 'stdio' });
  record({ type: 'process-start', command, args: [], cwd: 'C:\\notes', env: {} });
  for (const text of stderr) record({ type: 'stderr', text });
  record({ type: 'process-exit', code: 1, signal: null });
  record({ type: 'close', failure: { kind: 'exited', message: 'The server exited with code 1.' } });
  return diagnose(conversation.connection);
}

test('the command that installs a package can be pasted into PowerShell', () => {
  const run = (python) => diagnoseCrash(python, "ModuleNotFoundError: No module named 'mcp'").run;
  expect(run('C:\\用户\\Python313\\python.exe')).toBe('C:\\用户\\Python313\\python.exe -m pip install mcp');
  expect(run('C:\\Program Files\\Python313\\python.exe')).toBe(
    "& 'C:\\Program Files\\Python313\\python.exe' -m pip install mcp",
  );
});

test("cmd's complaint of a missing program is understood in English and Chinese, also as GBK", () => {
  const gbk = Buffer.from('b2bbcac7c4dab2bfbbf2cde2b2bfc3fcc1ee', 'hex');
  const complaints = ['is not recognized as an internal or external command,', new TextDecoder('gbk').decode(gbk), gbk];
  for (const complaint of complaints) {
    expect(diagnoseCrash('npm', `'tsx' ${complaint}`).cause.english).toBe('The shell cannot find `tsx`.');
  }
});

test.each([
  ['file:///C:/notes/server.mjs', 'C:/notes/server.mjs'],
  ['c:\\notes\\server.js', 'c:\\notes\\server.js'],
  ['file:///notes/server.mjs', '/notes/server.mjs'],
])('a crash in %s is placed', (printed, path) => {
  const { details } = diagnoseCrash('node', 'Error: broken', `    at ${printed}:7:1`);
  expect(details.map((detail) => detail.map(({ english }) => english))).toContainEqual(['Where', `${path}, line 7`]);
});
