import { delimiter, join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { folderWith, homeAt } from '../../../e2e/support/folders.ts';
import { readConfig } from './config.ts';
import { HOST_IDS, HOSTS } from './hosts.ts';
import { loadConfig } from './node/load.ts';
import { findConfigFiles, locateConfig } from './node/locations.ts';
import { fileProblems, serverProblems } from './node/problems.ts';
import { resolveServer } from './node/resolve.ts';
import { writeEntry } from './write-entry.ts';

const node = process.execPath;
const useHome = (home) => Object.entries(homeAt(home)).map(([name, value]) => vi.stubEnv(name, value));
beforeEach(() => void useHome(folderWith({})));
afterEach(() => void vi.unstubAllEnvs());

const only = (entry, root = 'mcpServers') => ({ [root]: { a: entry } });
const load = (file, content, others = {}) =>
  loadConfig(locateConfig(join(folderWith({ [file]: content, ...others }), file)));
const targetOf = (config) => resolveServer(config, config.servers[0], { V: 'v' });
const problemsOf = (config) =>
  [...fileProblems(config), ...config.servers.flatMap((server) => serverProblems(config, server, { V: 'v' }))].map(
    ({ severity, message, fix }) => `${severity}: ${message.english} ${fix.english}`,
  );

const GOOSE = `extensions:
  developer: { type: builtin, name: developer }
  a:
    type: stdio
    cmd: ${node}
    args: ['\${V}']
    envs: { ID: '007' }
    env_keys: [V]
    timeout: 300
`;
const CONTINUE = `name: mine
mcpServers:
  - uses: someone/block
  - name: a
    type: streamable-http
    url: http://h/mcp
    connectionTimeout: 5000
    requestOptions:
      headers:
        A: \${{ secrets.V }}
`;

test.each([
  ['pasted.json', only({ command: node, timeout: 60 }), { toolTimeoutMs: 60_000, startTimeoutMs: undefined }],
  ['pasted.json', only({ command: node, timeout: 1800, autoApprove: [] }), { toolTimeoutMs: 1_800_000 }],
  ['pasted.json', only({ command: node, timeout: 30_000 }), { toolTimeoutMs: 30_000 }],
  ['cherry.json', only({ baseUrl: 'http://h', command: '', isActive: true }), { url: 'http://h' }],
  ['.zed/settings.json', only({ command: node, timeout: 60 }, 'context_servers'), { toolTimeoutMs: 60_000 }],
  ['.roo/mcp.json', only({ command: node, args: ['${env:V}'], timeout: 60 }), { args: ['v'], toolTimeoutMs: 60_000 }],
  [
    'cline_mcp_settings.json',
    only({ transport: { type: 'stdio', command: node, args: ['${env:V}'] }, timeout: 5 }),
    { args: ['v'], toolTimeoutMs: 5000 },
  ],
  [
    'config.toml',
    `[mcp_servers.a]\ncommand = '${node}'\nstartup_timeout_sec = 5`,
    { startTimeoutMs: 5000, toolTimeoutMs: 120_000 },
  ],
  [
    '.qwen/settings.json',
    only({ httpUrl: 'http://h/$V', timeout: 90_000 }),
    { url: 'http://h/v', startTimeoutMs: 90_000 },
  ],
  ['.kiro/settings/mcp.json', only({ command: node, env: { A: '${V}' } }), { env: { A: 'v' } }],
  [
    '.opencode/opencode.json',
    only({ type: 'remote', url: 'http://h', headers: { A: '{file:./key}' } }, 'mcp'),
    { headers: [['A', 'k']] },
  ],
  ['.continue/mcpServers/any.yaml', CONTINUE, { headers: [['A', 'v']], startTimeoutMs: 5000 }],
  ['goose.txt', GOOSE.replace('${V}', 'x'), { command: node, env: { ID: '007', V: 'v' }, toolTimeoutMs: 300_000 }],
])('reads %s as its host does, with no warning', (file, content, expected) => {
  const config = load(file, content, { '.opencode/key': 'k\n' });
  expect(targetOf(config)).toMatchObject({ name: 'a', ...expected });
  expect(problemsOf(config)).toEqual([]);
});

test("starts a VS Code user's server in the home folder, with ~ expanded and its PATH added", () => {
  const file =
    process.platform === 'darwin' ? 'Library/Application Support/Code/User/mcp.json' : '.config/Code/User/mcp.json';
  const entry = { command: '~/run', args: ['~/s.js', 's.js'], env: { PATH: '/more' } };
  const home = folderWith({ [file]: only(entry, 'servers'), run: '#!/bin/sh', 's.js': '' });
  useHome(home);
  const config = loadConfig(locateConfig(join(home, file)));
  const env = { PATH: `${process.env.PATH}${delimiter}/more` };
  expect(targetOf(config)).toMatchObject({ command: `${home}/run`, args: [`${home}/s.js`, 's.js'], cwd: home, env });
  expect(problemsOf(config)).toEqual([]);
});

test.each([
  ['.mcp.json', { a: { command: node, args: ['${CLAUDE_PLUGIN_ROOT}/s.js'] } }],
  ['.claude-plugin/plugin.json', only({ command: node, args: ['${CLAUDE_PLUGIN_ROOT}/s.js'] })],
  ['.trae/mcp.json', only({ command: node, args: ['${workspaceFolder}/s.js'] })],
])('%s knows its folder', (file, content) => {
  const folder = folderWith({ [file]: content, 's.js': '' });
  const config = loadConfig(locateConfig(join(folder, file)));
  expect(targetOf(config)).toMatchObject({ args: [`${folder}/s.js`] });
  expect(problemsOf(config)).toEqual([]);
});

test('finds the files of further hosts, and takes no other setting for a server', () => {
  const settings = { statusLine: { type: 'command', command: 'x' } };
  const home = folderWith({
    'p/.continue/mcpServers/a.yaml': '',
    '.qoder-cn/settings.json': settings,
    '.codebuddy.json': {},
    'g/.gemini/settings.json': {},
  });
  useHome(home);
  vi.stubEnv('GEMINI_CLI_HOME', join(home, 'g'));
  const found = findConfigFiles(join(home, 'p'));
  expect(found.map(({ host }) => host?.name)).toEqual(['Continue', 'Gemini CLI', 'Qoder', 'CodeBuddy']);
  expect(found.flatMap((each) => loadConfig(each).servers)).toEqual([]);
});

const DESKTOP = 'claude_desktop_config.json';

test.each([
  ['.mcp.json', only({ type: 'streamableHttp', url: 'http://h' }), /not accept the type "streamableHttp".*"http"/],
  ['.mcp.json', only({ type: 'http', serverUrl: 'http://h' }), /"serverUrl" is the name.*Write "url"/],
  ['.mcp.json', only({ type: 'http', command: node }), /is for a URL, but this entry has a command/],
  ['.mcp.json', only({ command: node, env: { ID: 7 } }), /env.ID is not a string/],
  ['.mcp.json', only({ command: node, timeout: 60 }), /milliseconds.*write 60000/],
  ['.mcp.json', { a: { command: node } }, /only under "mcpServers"/],
  ['.claude/settings.json', only({ command: node }), /does not look for servers in this file/],
  ['.roo/mcp.json', only({ url: 'http://h' }), /without "type".*"streamable-http"/],
  ['.roo/mcp.json', only({ command: node, timeout: 60_000 }), /refuses more than/],
  ['.qwen/settings.json', only({ url: 'http://h/mcp' }), /write "httpUrl"/],
  [
    '.gemini/settings.json',
    only({ command: node, args: ['%APPDATA%'], env: { A: '%APPDATA%' } }),
    /not known to expand %APPDATA%/,
  ],
  ['opencode.json', only({ type: 'local', command: [node], env: { A: 'b' } }, 'mcp'), /Write "environment"/],
  ['opencode.json', only({ type: 'local', command: node, args: [] }, 'mcp'), /as one list/],
  ['config.toml', '[mcp_servers.a]\nurl = "http://h"\nheaders = { A = "b" }', /Write "http_headers"/],
  ['config.yaml', GOOSE.replace("'007'", '007').replace('${V}', 'x'), /envs.ID is not a string/],
  ['config.yaml', GOOSE, /Goose is not known to expand/],
  ['any.json', only({ command: node }, 'mcpservers'), /No host looks for servers under "mcpservers"/],
  ['any.json', only({ url: 'http://h', env: { KEY: 'k' } }), /does not reach a server at a URL/],
  ['any.json', only({ url: 'http://h', command: node }), /both a command and a URL/],
  ['any.json', only({ url: 'http://h', headers: { Key: '令牌' } }), /The header Key has characters/],
  ['any.json', only({ command: node, env: { KEY: '<API_KEY>' } }), /example text.*the variable KEY/],
  ['any.json', only({ command: node, timeout: '60s' }), /"timeout" is not a number/],
  ['any.json', only({ command: node, disabled: 'false' }), /without quotes/],
  ['any.json', only({ command: node, b: { command: node, args: [] } }), /"b" is inside this entry/],
  [DESKTOP, only({ url: 'http://h' }), /is for commands/],
  [DESKTOP, { mcpServers: [{ name: 'a', command: node }] }, /are in a list/],
  [DESKTOP, only({ command: [node] }), /needs a string/],
  [DESKTOP, only({ command: node, cwd: '/' }), /not known to use "cwd"/],
  [DESKTOP, only({ command: node, args: ['$HOME/s.js'] }), /not known to expand \$HOME/],
  [DESKTOP, only({ command: node, env: { KEY: '${KEY}' } }), /not known to expand \$\{KEY\}/],
  [DESKTOP, only({ command: node, args: ['x', '--port 80'] }), /is one argument/],
  [DESKTOP, only({ command: node, args: ['x', '"/my files"'] }), /Remove the inner quotes/],
  [DESKTOP, only({ command: node, args: ['x', '--transport', 'sse'] }), /probably listens on a port/],
  [DESKTOP, only({ command: 'cd', args: ['x', '&&', 'y'] }), /cd needs a shell/],
  [DESKTOP, only({ command: 'uv', args: ['run', 'mcp', 'dev', 'x'] }), /starts an inspector/],
  [DESKTOP, only({ command: 'npm', args: ['start'] }), /Add --silent/],
])('%s with %j gets one warning', (file, content, expected) => {
  expect(problemsOf(load(file, content))).toEqual([
    expect.stringMatching(new RegExp(`^warning: .*${expected.source}`)),
  ]);
});

test.each([
  ['run|--rm|image', {}, [/^error: Without -i/]],
  ['run|--rm|image|-i', {}, [/^error: Without -i/]],
  ['run|--interactive=false|image', {}, [/^error: Without -i/]],
  ['run|-itd|image', {}, [/^error: -t asks/, /^error: -d runs/]],
  ['exec|box|server', {}, [/^error: Without -i/]],
  ['run|-i|image', { KEY: 'hunter2', DOCKER_HOST: 'h' }, [/^warning: "env" sets KEY for/]],
  ['run|-i|-e|NOT_SET_HERE|image', {}, [/NOT_SET_HERE passes on a variable that is not set/]],
  ['run|-i|image|-e|KEY', { KEY: 'k' }, [/-e comes after the image/]],
  ['run|-i|-e TOKEN=hunter2|image', {}, [/"-e TOKEN=\[masked\]" is one argument/]],
  ['run -i image', {}, [/is one argument/]],
  ['run|-i|-rm|image', {}, [/Write --rm/]],
  ['run|-i|--name|box|-v|~/a:/a|image', {}, [/starts with ~/, /second start fails/]],
  ['run|-i|-v|$(pwd):/a|image', {}, [/expand \$\(pwd\)/]],
  ['run|--rm|--network|host|-eA|--env=B|-ie|C|-v|/a:/a|image|-t|stdio|-d', { A: 'a', B: 'b', C: 'c' }, []],
  ['compose|run|server', { A: 'a' }, []],
])('docker %s', (args, env, expected) => {
  const command = join(folderWith({ docker: '#!/bin/sh' }), 'docker');
  const problems = problemsOf(load('.mcp.json', only({ command, args: args.split('|'), env })));
  expect(problems).toEqual(expected.map((each) => expect.stringMatching(each)));
});

test.each(HOST_IDS)('an entry written for %s has nothing that its host refuses', (id) => {
  for (const target of [
    { command: node, args: ['80', 'no'], env: { A: '1' } },
    { url: 'http://h/mcp', headers: [['A', '1']] },
  ]) {
    const config = readConfig(writeEntry(id, 'a', target).text, { host: HOSTS[id] });
    expect(serverProblems(config, config.servers[0]).filter(({ rule }) => rule !== 'config-path')).toEqual([]);
  }
});

test('names the place of a YAML error, and a Windows path in TOML or YAML', () => {
  expect(() => readConfig('extensions:\n\ta: 1')).toThrow(
    expect.objectContaining({ position: { line: 2, column: 1 } }),
  );
  expect(() => readConfig('type: stdio\ncmd：node\nargs: []')).toThrow('： is a typographic');
  expect(() => readConfig('a: *gone')).toThrow('not valid YAML');
  expect(() => readConfig('cmd: "C:\\Users\\me"')).toThrow('Write each \\ of a path');
  expect(() => readConfig('command = "C:\\Users\\me"')).toThrow('Write each \\ of a path');
});
