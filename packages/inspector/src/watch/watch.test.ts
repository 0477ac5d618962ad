import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { sourcesOfCommand, sourcesOfPaths } from './named-files.ts';
import { kindOfData, OwnWrites } from './own-writes.ts';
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

describe('who wrote a file', () => {
  /** One change in each run; "s" where it is taken for the server's, "u" for the user's. */
  function verdicts(kind, changes, firstRun = 2, path = 'file') {
    const own = new OwnWrites();
    const write = (change, index) => ({
      path,
      kind,
      isNew: false,
      run: firstRun + index,
      during: typeof change === 'number' ? 'idle' : change,
      afterMs: Number(change),
    });
    return changes.map((change, index) => (own.includes(write(change, index)) ? 's' : 'u')).join('');
  }

  test('code that changes at each start is the server’s, until a person edits it', () => {
    expect(verdicts('code', ['start', 'start', 'start', 5000, 'start'])).toBe('ussus');
    expect(verdicts('code', ['start', 5000, 'call'], 1)).toBe('suu');
  });

  test('so is a file on a timer, and data that a call changes', () => {
    expect(verdicts('authored', [1000, 1020, 990, 4000])).toBe('uuss');
    expect(verdicts('data', ['call', 4000, 'stopped'])).toBe('ssu');
  });

  test.each([
    ['app/state.json', 'sssss'],
    ['app/rates.json', 'uusss'],
    ['app/config.json', 'uuuuu'],
    ['prompts/intro.txt', 'uuuuu'],
    ['app/history.md', 'uuuuu'],
  ])('%s, changing at random times', (path, expected) => {
    expect(verdicts(kindOfData(path), [300, 9000, 1200, 40_000, 700], 1, path)).toBe(expected);
  });

  test('data that changes in each run is the server’s, though a start came between', () => {
    expect(verdicts('data', [300, 'start', 1200, 'start'])).toBe('uuss');
  });

  test('and so are files that a timer writes under ever new names', () => {
    const own = new OwnWrites();
    const write = (run) => ({ path: `out/${run}.json`, kind: 'data', isNew: true, run, during: 'idle', afterMs: 500 });
    expect([1, 2, 3].map((run) => own.includes(write(run)))).toEqual([false, false, true]);
  });

  test('a temporary file is no change, and a deleted one is', () => {
    const own = new OwnWrites();
    const isTemporary = (isNew, run) => own.isTemporary({ path: 'rates.json.new', isNew, run }, false);
    expect([isTemporary(true, 1), isTemporary(false, 1), isTemporary(false, 2)]).toEqual([true, true, false]);
  });

  test('an editor that saves all through a slow start still restarts the server', () => {
    expect(verdicts('code', [9000, 'start', 'start', 'call', 'start', 300, 2000, 700])).toBe('uuuuuuuu');
    expect(verdicts('script', [100, 100, 100, 100])).toBe('uuuu');
  });

  test('even a script that rewrites itself comes to rest', () => {
    expect(verdicts('script', Array(9).fill('start'))).toBe('uuuuuuuss');
  });
});
