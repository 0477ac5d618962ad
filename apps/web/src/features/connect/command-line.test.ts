import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { explainShellSyntax, joinCommandLine, splitCommandLine } from './command-line.ts';

const { raw } = String;

describe('splitting', () => {
  test.each([
    ['linux', `node "my server.js" '[a b]' 服务器\\ 一 ""`, ['node', 'my server.js', '[a b]', '服务器 一', '']],
    ['linux', 'uv run \\\n  server.py', ['uv', 'run', 'server.py']],
    ['linux', raw`node 'C:\new\table'`, ['node', raw`C:\new\table`]],
    ['win32', raw`C:\venv\python.exe D:\项目\server.py`, [raw`C:\venv\python.exe`, raw`D:\项目\server.py`]],
    [
      'win32',
      raw`"C:\Program Files\node.exe" \\host\share\a.js`,
      [raw`C:\Program Files\node.exe`, raw`\\host\share\a.js`],
    ],
    ['win32', raw`py C:\O'Brien\a.py 'C:\my dir\'`, ['py', raw`C:\O'Brien\a.py`, 'C:\\my dir\\']],
    ['win32', raw`a --json="{\"b\": 1}" "C:\x y\\" ""`, ['a', '--json={"b": 1}', 'C:\\x y\\', '']],
    ['win32', 'uv run ^\r\n  server.py', ['uv', 'run', 'server.py']],
  ])('%s: %s', (platform, line, words) => {
    expect(splitCommandLine(line, platform)).toEqual(words);
  });

  test.each(['linux', 'win32'])('%s: an open quote is named', (platform) => {
    expect(() => splitCommandLine('node "my server.js', platform)).toThrow('quote is not closed');
  });

  test.each(['linux', 'win32'])('%s: any argv survives being shown and read again', (platform) => {
    const word = fc.string({ unit: fc.constantFrom(...'ab \t\\"\'$=^`[中') });
    const survives = (words: string[]) =>
      void expect(splitCommandLine(joinCommandLine(words, platform), platform)).toEqual(words);
    fc.assert(fc.property(fc.array(word), survives), { seed: 1, numRuns: 2000 });
  });
});

describe('shell syntax', () => {
  test.each([
    ['cd app && node a.js', 'Working folder'],
    ['source .venv/bin/activate; python a.py', 'own python'],
    ['npm run build && node a.js', '&& is passed on as text'],
    ['node a.js | tee log', '| is passed on as text'],
    ['node a.js 2>/dev/null', '2> is passed on as text'],
    ['node ~/a.js', '~ is not expanded'],
    ['node "$HOME/a.js"', '$HOME is not expanded'],
    ['node %APPDATA%/a.js', '%APPDATA% is not expanded'],
    ['python “我的 服务.py”', 'typographic quote'],
  ])('%s is explained', (line, advice) => {
    expect(explainShellSyntax(line, 'linux')).toContain(advice);
  });

  test.each([`sh -c 'a && b $HOME'`, 'npx remote https://a.test/?a=1&b=%E4%B8%AD', 'node a~b.js ">"'])(
    '%s is not',
    (line) => {
      expect(explainShellSyntax(line, 'linux')).toBeUndefined();
    },
  );
});
