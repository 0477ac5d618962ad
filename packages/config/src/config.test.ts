import { writeFileSync } from 'node:fs';
import { delimiter, dirname, join, sep } from 'node:path';
import fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { folderWith, homeAt } from '../../../e2e/support/folders.ts';
import { readConfig } from './config.ts';
import { HOST_IDS, HOSTS } from './hosts.ts';
import { withAbsolutePaths } from './node/absolute-paths.ts';
import { loadConfig } from './node/load.ts';
import { findConfigFiles, locateConfig } from './node/locations.ts';
import { fileProblems, serverProblems } from './node/problems.ts';
import { resolveServer } from './node/resolve.ts';
import { ConfigSyntaxError } from './syntax.ts';
import { writeEntry } from './write-entry.ts';

const useHome = (home) => Object.entries(homeAt(home)).map(([name, value]) => vi.stubEnv(name, value));
beforeEach(() => void useHome(folderWith({})));
afterEach(() => void vi.unstubAllEnvs());

const load = (file, content, others = {}) =>
  loadConfig(locateConfig(join(folderWith({ [file]: content, ...others }), file)));
const targetOf = (config, values = { V: 'v' }) => resolveServer(config, config.servers[0], values);
const only = (entry, root = 'mcpServers') => ({ [root]: { a: entry } });

test.each([
  ['claude_desktop_config.json', only({ command: 'x', args: ['${V}'] }), { args: ['${V}'] }],
  [
    '.mcp.json',
    only({ command: 'x', args: ['${V}', '$V', '${UNSET_HERE:-d}'], timeout: 1900 }),
    { args: ['v', '$V', 'd'], toolTimeoutMs: 1900 },
  ],
  [
    '.cursor/mcp.json',
    only({ url: 'http://h${/}${env:V}', auth: { CLIENT_ID: 'c', scopes: ['r', 'w'] } }),
    { url: `http://h${sep}v`, oauth: { clientId: 'c', scope: 'r w' } },
  ],
  [
    '.vscode/mcp.json',
    only({ type: 'sse', url: 'http://h', headers: { A: '${input:V}' } }, 'servers'),
    { transport: 'sse', headers: [['A', 'v']] },
  ],
  [
    'cline_mcp_settings.json',
    only({ url: 'http://h', type: 'streamableHttp', timeout: 90 }),
    { toolTimeoutMs: 90_000 },
  ],
  [
    'mcp_config.json',
    only({ serverUrl: 'http://h', headers: { A: '${file:key.txt}' } }),
    { url: 'http://h', headers: [['A', 'from a file']] },
  ],
  [
    '.gemini/settings.json',
    { ...only({ httpUrl: 'http://h/$V/${V}' }), mcp: { allowed: ['a'] } },
    { url: 'http://h/v/v' },
  ],
  [
    '.codex/config.toml',
    "[mcp_servers.a]\ncommand = 'C:\\x'\nenv_vars = [{ name = 'V' }]\ntool_timeout_sec = 2\n[mcp_servers.a.env]\nN = 1",
    { command: 'C:\\x', env: { V: 'v', N: '1' }, toolTimeoutMs: 2000 },
  ],
  [
    '.zed/settings.json',
    { context_servers: { extension: { settings: {} }, a: { command: { path: 'x', args: ['y'] } } } },
    { command: 'x', args: ['y'] },
  ],
  [
    'opencode.jsonc',
    only({ type: 'local', command: ['x', '{env:V}'], environment: { A: 'b' } }, 'mcp'),
    { args: ['v'], env: { A: 'b' } },
  ],
  [
    'opencode.json',
    { mcp: only({ type: 'remote', url: 'http://h', oauth: { client_id: 'c' } }, 'servers') },
    { oauth: { clientId: 'c' } },
  ],
])('reads %s as its host does', (file, content, expected) => {
  expect(targetOf(load(file, content, { 'key.txt': 'from a file\n' }))).toMatchObject({ name: 'a', ...expected });
});

test('reads fragments and lone entries, and keeps digits', () => {
  const entry = '{"command": "x", "env": {"ID": 1234567890123456789, "__proto__": 1.0}}';
  for (const text of [
    `"a": ${entry},`,
    `{"a": ${entry}}`,
    `"mcpServers": {"a": ${entry}}`,
    `${entry},`,
    `\`\`\`json\n${entry}\n\`\`\`\n`,
  ]) {
    const { env } = targetOf(readConfig(text)) as { env: object };
    expect(Object.entries(env)).toEqual([
      ['ID', '1234567890123456789'],
      ['__proto__', '1.0'],
    ]);
  }
});

test("takes only the servers of Claude Code's home file, and this project's first", () => {
  const projects = { '/p': only({ command: 'local' }), '/other': { mcpServers: { b: { command: 'other' } } } };
  const { servers } = readConfig(JSON.stringify({ ...only({ command: 'user' }), projects }), { project: '/p' });
  expect(servers.map(({ fields }) => fields.command)).toEqual(['local']);
});

test("finds the project's files up to the repository's root, then the user's", () => {
  const home = folderWith({
    '.claude.json': {},
    '.codex/config.toml': '',
    'p/.git/HEAD': '',
    'p/.mcp.json': {},
    'p/q/.zed/settings.json': {},
    'opencode.json': {},
  });
  useHome(home);
  expect(findConfigFiles(join(home, 'p/q')).map(({ host }) => host?.name)).toEqual([
    'Zed',
    'Claude Code',
    'Claude Code',
    'Codex',
  ]);
  expect(findConfigFiles(home).filter(({ host }) => host === HOSTS.codex)).toMatchObject([{ isUserFile: true }]);
});

function problemsOf(config) {
  const problems = [...fileProblems(config), ...config.servers.flatMap((server) => serverProblems(config, server))];
  return problems.map(({ severity, rule, line, message }) => `${severity} ${rule} ${line}: ${message.english}`);
}

test('warns of what only a strict desktop host minds', () => {
  const text = '\uFEFF{\r\n// note\r\n"ROOT": {"a": {"command": "python3", "args": ["./s.py"]},\r\n}}';
  const bin = folderWith({ python3: '' });
  vi.stubEnv('PATH', bin);
  expect(problemsOf(load('claude_desktop_config.json', text.replace('ROOT', 'mcpServers')))).toEqual([
    expect.stringMatching(/^warning config-syntax 1: .*byte order mark/),
    expect.stringMatching(/^warning config-syntax 2: .*comments/),
    expect.stringMatching(/^warning config-syntax 3: .*trailing commas/),
    expect.stringMatching(/^warning config-path 3: .*reduced PATH.*"python3"/),
    expect.stringMatching(/^warning config-path 3: ".\/s.py" is a relative path/),
  ]);
  expect(problemsOf(load('.vscode/mcp.json', text.replace('ROOT', 'servers'), { 's.py': '' }))).toEqual([]);
});

test('reports each bad entry, and no secret', () => {
  const mcpServers = {
    one: { command: 'node s.js --token hunter2' },
    list: { command: 'x', args: 'a b' },
    untyped: { url: 'http://h/${UNSET_HERE}/${env:V}' },
    fine: { command: process.execPath },
  };
  expect(problemsOf(load('.mcp.json', JSON.stringify({ mcpServers }).replace('{"one"', '{"fine":{},"one"')))).toEqual([
    expect.stringContaining('mcpServers.fine is given twice'),
    expect.stringMatching(/^error .*"node s.js --token \[masked\]"/),
    expect.stringMatching(/^error .*"args" must be a list/),
    expect.stringMatching(/^error .*without "type"/),
    expect.stringMatching(/^warning config-variable .*UNSET_HERE is not set/),
    expect.stringContaining('not known to expand ${env:V}'),
  ]);
});

test('names common syntax mistakes', () => {
  expect(() => readConfig('{"command": "C:\\Users\\me"}')).toThrow('Write each \\ of a path as');
  expect(() => readConfig('{"command": “node”}')).toThrow('“ is a typographic');
  expect(() => readConfig('[mcp_servers.a]\rcommand\u00a0= "x"')).toThrow('no-break');
  expect(() => readConfig(`{"a":${'['.repeat(100_000)}`)).toThrow('nested deeper');
});

test('any edit of a file is read, or refused with a position', () => {
  const samples = HOST_IDS.map((id) => writeEntry(id, 'a', { command: 'x', args: ['y'], env: { A: 'b' } }).text);
  const edits = fc.tuple(fc.constantFrom(...samples), fc.nat(150), fc.nat(9), fc.oneof(fc.string(), fc.json()));
  const check = ([text, at, length, insert]) => {
    try {
      for (const { entry, problem } of readConfig(text.slice(0, at) + insert + text.slice(at + length)).servers) {
        expect(entry ?? problem).toBeDefined();
      }
    } catch (error) {
      expect(error).toBeInstanceOf(ConfigSyntaxError);
    }
  };
  fc.assert(fc.property(edits, check), { seed: 1, numRuns: 1000 });
});

test.each(HOST_IDS)('an entry written for %s reads back as the same server', (id) => {
  const readBack = (target) => readConfig(writeEntry(id, '任 务', target).text, { host: HOSTS[id] }).servers[0];
  const word = fc.string({ unit: 'grapheme' });
  const commands = fc.record({
    command: fc.constant('C:\\a b\\x.exe'),
    args: fc.array(word),
    env: fc.record({ A: word }),
  });
  fc.assert(
    fc.property(
      commands,
      (target) => void expect(readBack(target)).toMatchObject({ name: '任 务', entry: { target } }),
    ),
    { seed: 1, numRuns: 20 },
  );
  const remote = { url: 'http://h/mcp', headers: [['A', 'b c']] };
  const bridged = { args: ['-y', 'mcp-remote', remote.url, '--header', 'A:b c'] };
  expect(readBack(remote).entry?.target).toMatchObject(id === 'claude-desktop' ? bridged : remote);
});

test('makes paths absolute, and leaves other words alone', () => {
  const cwd = folderWith({ 'bin/uv': '', 's.py': '', 'run/x': '', 'a.db': '' });
  const target = {
    command: 'uv',
    args: ['run', 's.py', '--db=a.db', 'gone.py'],
    env: { PATH: [dirname(cwd), 'bin'].join(delimiter) },
    cwd,
  };
  const args = ['run', join(cwd, 's.py'), `--db=${join(cwd, 'a.db')}`, 'gone.py'];
  expect(withAbsolutePaths(target)).toMatchObject({ command: join(cwd, 'bin/uv'), args });
  writeFileSync(join(cwd, 'pyproject.toml'), '');
  expect(withAbsolutePaths(target)).toMatchObject({ args: ['--directory', cwd, ...args] });
});
