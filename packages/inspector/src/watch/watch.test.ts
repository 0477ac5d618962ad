import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { sourcesOfCommand, sourcesOfPaths } from './named-files.ts';
import { RestartLoops } from './restart-loops.ts';
import { watchSources } from './source-watcher.ts';

function project(names, contents = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'mcp-inspect-watch-')));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const name of [...names, ...Object.keys(contents)]) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), contents[name] ?? '');
  }
  const sources = (line) => {
    const [command, ...args] = line.split(' ');
    return sourcesOfCommand({ command, args, env: {}, cwd: root });
  };
  const near = (paths) => paths.map((path) => relative(root, path).replaceAll('\\', '/') || '.').sort();
  async function watched(chosen) {
    const seen = [];
    const watcher = await watchSources(chosen, ({ path }) => seen.push(path));
    await watcher.close();
    return { files: near(seen), limit: watcher.limit?.english };
  }
  return { root, sources, near, watched };
}

test.each([
  [
    'node --import ./hook.mjs app/main.js --config=conf.json data',
    ['.', 'app', 'app/main.js', 'conf.json', 'hook.mjs'],
  ],
  ['.venv/bin/python -m tasks', ['src/tasks', 'src/tasks/__main__.py']],
  ['uv --directory app run fastmcp run s.py:mcp', ['app', 'app/s.py']],
  ['./bin/server', ['bin/server']],
  ['npm start', ['.']],
  ['npx -y some-server data', []],
])('the source of %s', (line, expected) => {
  const names = 'package.json hook.mjs app/main.js app/s.py conf.json data/x.js bin/server .venv/bin/python';
  const { sources, near } = project([...names.split(' '), 'src/tasks/__main__.py']);
  const { files, folders } = sources(line);
  expect(near([...files, ...folders])).toEqual(expected);
});

test('leaves out what is installed, ignored or no source', async () => {
  const skipped = 'node_modules/a/i.js .venv/a.py env/pyvenv.cfg env/a.py out/a.js lib/a.gen.js lib/local.js a.log';
  const { root, sources, watched } = project(
    [...skipped.split(' '), '.git/HEAD', 'main.js', 'lib/工具.js', 'lib/keep.gen.js', 'page.html', 'out/main.js'],
    { '.gitignore': '\ufeffout/\r\n*.gen.js\r\n', 'lib/.gitignore': 'local.js\n!keep.gen.js' },
  );
  const code = ['lib/keep.gen.js', 'lib/工具.js', 'main.js'];
  expect(await watched(sources('node main.js a.log'))).toEqual({ files: code });
  expect(await watched(sources('node out/main.js'))).toEqual({ files: ['out/a.js', 'out/main.js'] });
  expect(await watched(sourcesOfPaths([root]))).toEqual({ files: [...code, 'page.html'] });
});

test('reports a named file that was removed before the watcher opened', async () => {
  const { root, sources, watched } = project(['main.js', 'lib.js', 'bin/server']);
  const [script, program] = [sources('node main.js'), sources('./bin/server')];
  rmSync(join(root, 'main.js'));
  rmSync(join(root, 'bin'), { recursive: true });
  expect(await watched(script)).toEqual({ files: ['lib.js', 'main.js'] });
  expect(await watched(program)).toEqual({ files: ['bin/server'] });
});

test('keeps to its budget, and out of the folders in the home folder', async () => {
  const { root, sources, watched } = project(['s.py', 't.py', ...Array.from({ length: 320 }, (_, n) => `${n}/a.py`)]);
  const wide = await watched(sources('python s.py'));
  expect(wide.files).toHaveLength(301);
  expect(wide.limit).toBe('Only the first 300 folders are watched.');
  for (const name of ['HOME', 'USERPROFILE']) vi.stubEnv(name, root);
  onTestFinished(() => void vi.unstubAllEnvs());
  const limit = `Folders in ${root} are not watched.`;
  expect(await watched(sources('python s.py'))).toEqual({ files: ['s.py', 't.py'], limit });
});

describe('restart loops', () => {
  /** Changes that come so many ms after a call, or during a start. "r" restarts the server, and "-" does not. */
  function verdicts(path, moments) {
    const loops = new RestartLoops();
    let run = 1;
    const verdict = (moment, index) => {
      const calledAt = (index + 1) * 100_000;
      const [at, activeAt] = moment === 'start' ? [calledAt, Number.POSITIVE_INFINITY] : [calledAt + moment, calledAt];
      if (loops.recordAndDetectLoop({ path: path.replace('*', index), at, isNew: path.includes('*') }, run, activeAt))
        return '-';
      run++;
      return 'r';
    };
    return moments.map(verdict).join('');
  }

  test.each([
    ['written at each start', 'state.json', Array(5).fill('start'), 'rrr--'],
    ['written at each start and call', 'state.json', ['start', 20, 'start', 0, 'start'], 'rrr--'],
    ['written on a timer', 'config.yaml', [5000, 5100, 4900, 5050], 'rrr-'],
    ['written under ever new names', 'out/*.json', [900, 900, 900, 900], 'rrr-'],
    ['a script that rewrites itself', 'server.py', Array(9).fill('start'), 'rrrrrrr--'],
    ['saved by a person', 'prompt.md', [300, 9000, 1200, 'start', 40_000, 700], 'rrrrrr'],
    ['saved all through slow starts', 'helper.py', [9000, 'start', 'start', 'start', 'start', 2000], 'rrrrrr'],
    ['saved by a person after a loop', 'state.json', [0, 0, 0, 0, 4000, 0], 'rrr-r-'],
    ['written at the start and on a timer', 'state.json', [0, 0, 0, 0, 3000, 0, 3000, 3000, 3000, 3000], 'rrr-r-rrr-'],
  ])('a file that is %s', (_, path, moments, expected) => {
    expect(verdicts(path, moments)).toBe(expected);
  });

  test('the later ticks of a timer restart nothing either', () => {
    const loops = new RestartLoops();
    const tick = (run, at) => loops.recordAndDetectLoop({ path: 'stats.json', at, isNew: false }, run, run * 5000);
    const ticks = [tick(1, 7000), tick(2, 12_000), tick(3, 17_000), tick(4, 22_000), tick(4, 24_000), tick(4, 26_000)];
    expect(ticks).toEqual([false, false, false, true, true, true]);
  });
});
