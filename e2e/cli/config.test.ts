import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { folderWith } from '../support/folders.ts';
import { cliPath, runCli, startHttpDemo, targets } from '../support/index.ts';
import { needsPosix } from '../support/posix.ts';

const [command, faulty] = targets.faulty;

async function started(flags, options) {
  const { stdout, stderr, code } = await runCli(['call', 'environment', '--json', ...flags], options);
  expect(code, stderr).toBe(0);
  return { ...JSON.parse(JSON.parse(stdout).content[0].text), stderr };
}

test("starts a project's server in that project, with its inputs, variables and env file", async () => {
  const project = folderWith({
    '.env': '\uFEFFFROM_FILE="a b"\r\nSHARED=file\r\n',
    '.vscode/mcp.json': {
      inputs: [{ id: 'login', description: 'Your login', password: true }],
      servers: {
        任务: {
          command,
          args: [faulty, '${workspaceFolderBasename}', '${input:login}'],
          env: { SHARED: 'entry', PASSED: '${env:OUTER}', PORT: 8000, FLAG: 'entry' },
          envFile: '${workspaceFolder}/.env',
        },
        broken: {},
      },
    },
  });
  const [config, trace] = [['--config', join(project, '.vscode/mcp.json')], join(project, 'trace.jsonl')];
  const flags = [
    ...config,
    '--server',
    '任务',
    '--input',
    'login=hunter2-hunter2',
    '-e',
    'FLAG=flag',
    '--trace',
    trace,
  ];
  const server = await started(flags, { env: { OUTER: '${env:HOME}' } });
  expect(server.cwd).toBe(project);
  expect(server.argv.at(-1)).toBe('hunter2-hunter2');
  expect(server.env).toMatchObject({
    FROM_FILE: 'a b',
    SHARED: 'entry',
    PASSED: '${env:HOME}',
    PORT: '8000',
    FLAG: 'flag',
  });
  // This server repeats its arguments in a frame, and frames are never masked.
  const ownLines = readFileSync(trace, 'utf8').replace(/.*"type":"frame".*/g, '');
  expect(ownLines).toContain('process-start');
  expect(ownLines).not.toContain('hunter2');

  const refusals = await Promise.all(
    [[], ['--server', '任务'], ['--server', 'broken']].map((more) => runCli(['list', ...config, ...more])),
  );
  expect(refusals.map(({ code }) => code)).toEqual([1, 1, 1]);
  expect(refusals[0].stderr).toContain('Give --server one of: "任务", "broken"');
  expect(refusals[1].stderr).toMatch(/the input login \(Your login\)\. .* the variable OUTER, which is not set/);
  expect(refusals[2].stderr).toContain('neither "command" nor "url"');
});

test('sends the headers of a remote entry, and never runs its helper', async () => {
  const { url, stop } = await startHttpDemo();
  onTestFinished(async () => void (await stop()));
  const toml = `[mcp_servers.team]\nurl = "${url}"\nbearer_token_env_var = "TEAM"\nhttp_headers = { X-A = "file", X-B = "file" }
http_headers_helper = "node -e \\"fs.writeFileSync('ran','')\\""`;
  const cwd = folderWith({ 'config.toml': toml });
  const flags = ['--config', 'config.toml', '-H', 'x-b: flag', '--trace', 'trace.jsonl'];
  const { code, stderr } = await runCli(['list', 'tools', ...flags], { cwd, env: { TEAM: 'team-token' } });
  expect(code).toBe(0);
  expect(stderr).toContain('"http_headers_helper" is not run');
  expect(() => readFileSync(join(cwd, 'ran'))).toThrow('ENOENT');
  const trace = readFileSync(join(cwd, 'trace.jsonl'), 'utf8');
  expect(trace).toContain('["X-A","file"],["Authorization","Bearer [masked]"],["x-b","flag"]');
  expect(trace).not.toContain('team-token');
});

test('a tap takes its server from a config', async () => {
  const cwd = folderWith({ '.mcp.json': { mcpServers: { a: { command, args: [faulty], env: { A: 'b' } } } } });
  const server = await started(['--', command, cliPath, 'tap', '--config', '.mcp.json'], { cwd });
  expect(server.env.A).toBe('b');
});

test('--as-desktop leaves the terminal behind', async () => {
  needsPosix('the desktop’s PATH');
  const server = await started(['--as-desktop', '-e', 'GIVEN=1', '--', command, faulty], { env: { TERMINAL: '1' } });
  expect(server.cwd).toBe('/');
  expect(server.env).toMatchObject({
    GIVEN: '1',
    PATH: `/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin:/opt/homebrew/bin:${join(homedir(), '.local/bin')}`,
  });
  expect(server.env).not.toHaveProperty('TERMINAL');
  expect(server.stderr).toContain('as a desktop host would');
});

test('names the place of a fault in a config or an env file', async () => {
  const cwd = folderWith({
    'a.json': '{\r\n  "mcpServers": {\r\n    "a": { "command": "x" "args": [] }\r\n  }\r\n}',
    'wide.json': Buffer.from('\uFEFF{}', 'utf16le'),
    'a.env': 'KEY="one\ntwo"\nTOKEN＝abc\n',
  });
  const flags = [
    ['--config', 'a.json'],
    ['--config', 'wide.json'],
    ['--env-file', 'a.env', '--demo'],
  ];
  const [syntax, wide, env] = await Promise.all(flags.map((each) => runCli(['list', ...each], { cwd })));
  expect(syntax).toMatchObject({
    code: 1,
    stderr: `a.json, line 3, column 27: This is not valid JSON: comma expected.\n    "a": { "command": "x" "args": [] }\n${' '.repeat(26)}^\n`,
  });
  expect(wide.stderr).toContain('Save it as UTF-8');
  expect(env).toMatchObject({ code: 1, stderr: 'a.env, line 3: expected NAME=value, or a comment after #.\n' });
});

test('check --config checks the file without starting anything, and with --server that server too', async () => {
  const servers = JSON.stringify({
    py: { command: 'python', args: ['s.py'] },
    good: { command, args: [faulty, '--banner'] },
    bad: {},
  });
  const cwd = folderWith({
    'claude_desktop_config.json': `{ // note\n"mcpServers": ${servers} }`,
    'torn.json': '{"a": ',
  });
  const check = async (...flags) => {
    const { code, stdout } = await runCli(['check', '--json', '--config', ...flags], { cwd });
    return {
      code,
      found: JSON.parse(stdout).findings.map(({ severity, rule, message }) => `${severity} ${rule} ${message}`),
    };
  };
  expect(await check('claude_desktop_config.json')).toEqual({
    code: 6,
    found: [
      expect.stringMatching(/^warning config-syntax claude_desktop_config.json, line 1, column 3: .*comments/),
      expect.stringMatching(/^warning config-path .*line 2, server "py": .*reduced PATH/),
      expect.stringMatching(/^warning config-path .*"s.py" is a relative path/),
      expect.stringMatching(/^error config-syntax .*server "bad"/),
    ],
  });
  const { found } = await check('claude_desktop_config.json', '--server', 'good');
  expect(found.filter((each) => each.includes(' config-'))).toEqual([expect.stringContaining('comments')]);
  expect(found).toContainEqual(expect.stringContaining('stdout-noise'));
  expect(await check('torn.json')).toEqual({ code: 6, found: [expect.stringContaining('line 1, column 7')] });
});
