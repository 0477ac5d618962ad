// The expected outputs, error codes and exit codes are those of @modelcontextprotocol/inspector 2.12.0.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { folderWith } from '../support/folders.ts';
import { runCli, startCli, targets } from '../support/index.ts';

const cli = (target, flags: string) => runCli(['--cli', ...target, ...flags.split(' ')]);
const errorOf = ({ code, stderr }) => [code, JSON.parse(stderr.trim().split('\n').at(-1)).error.code];

test('prints the indented result, or an envelope, and with -q nothing else', async () => {
  const sum = '--method tools/call --tool-name get-sum';
  const result = { content: [{ type: 'text', text: 'The sum of 1 and 2 is 3.' }] };
  const text = await cli(targets.everything, `${sum} --tool-arg a=1 b=2`);
  expect(text).toMatchObject({ code: 0, stdout: `${JSON.stringify(result, null, 2)}\n` });
  expect(text.stderr).toContain('Starting default');
  expect(await cli(targets.everything, `${sum} --tool-args-json {"a":1,"b":2} --format json -q`)).toEqual({
    code: 0,
    stdout: `${JSON.stringify({ result })}\n`,
    stderr: '',
  });
});

test('gets prompts and resources, and takes the target after the options too', async () => {
  const prompt = await cli(targets.everything, '--method prompts/get --prompt-name args-prompt --prompt-args city=123');
  expect(JSON.parse(prompt.stdout).messages[0].content.text).toBe("What's weather in 123?");
  const uri = 'demo://resource/static/document/architecture.md';
  const read = await runCli(['--cli', '--method', 'resources/read', '--uri', uri, '--', ...targets.everything]);
  expect(JSON.parse(read.stdout).contents[0].uri).toBe(uri);
  expect((await cli(targets.everything, '--method logging/setLevel --log-level debug')).stdout).toBe('{}\n');
});

test('types arguments and metadata, and keeps digits', async () => {
  const flags = '--tool-arg a=9007199254740993 e=007 q="5" --metadata m=1 k=v --tool-metadata k=w';
  const { stdout } = await cli(targets.faulty, `--method tools/call --tool-name echo_request ${flags}`);
  expect(JSON.parse(stdout).content[0].text).toContain(
    '"arguments":{"a":9007199254740993,"e":"007","q":"5"},"_meta":{"m":1,"k":"w"',
  );
});

test('lists every page, nothing that is not declared, and speaks each era', async () => {
  const [paged, none, old, modern] = await Promise.all([
    cli(targets.faulty, '--method tools/list --page-size 5'),
    cli(targets.faulty, '--method resources/list --format json'),
    cli(targets.faulty, '--revision 2024-11-05 -- --method initialize'),
    cli(targets.demo, '--method initialize --protocol-era modern'),
  ]);
  expect(Object.keys(JSON.parse(paged.stdout))).toEqual(['tools']);
  expect(JSON.parse(paged.stdout).tools.length).toBeGreaterThan(20);
  expect(none.stdout).toBe('{"result":{"resources":[]}}\n');
  expect(JSON.parse(old.stdout)).toMatchObject({
    serverInfo: { name: 'faulty-server' },
    protocolVersion: '2024-11-05',
  });
  expect(JSON.parse(modern.stdout).protocolVersion).toBe('2026-07-28');
});

test.each([
  ['--method tools/call --tool-name tool_error', 5, 'tool_is_error'],
  ['--method tools/call --tool-name nope', 5, 'tool_not_found'],
  ['--method tools/call --tool-name rpc_error', 1, 'error'],
  ['--method tools/call --tool-name exit_during_call', 1, 'error'],
  ['--method tools/call --tool-name wrong_output', 1, 'error'],
  ['--method tools/call', 1, 'error'],
  ['--method ping', 1, 'error'],
  ['--never-answer -- --method tools/list --connect-timeout 300', 4, 'unreachable'],
])('%s exits %i with %s', async (flags, exitCode, code) => {
  expect(errorOf(await cli(targets.faulty, flags))).toEqual([exitCode, code]);
});

test('--strict lists the tools, and fails a property whose schema is true', async () => {
  const server = `require('readline').createInterface(process.stdin).on('line', (line) => {
    const { id, params } = JSON.parse(line);
    const tools = [{ name: 't', inputSchema: { type: 'object', properties: { a: true } } }];
    const opening = { ...params, capabilities: { tools: {} }, serverInfo: { name: 's', version: '1' } };
    if (id) console.log(JSON.stringify({ jsonrpc: '2.0', id, result: params?.clientInfo ? opening : { tools } }));
  });`;
  const outcome = await cli(
    [process.execPath, `${folderWith({ 's.cjs': server })}/s.cjs`],
    '--method tools/list --strict',
  );
  expect(errorOf(outcome)).toEqual([6, 'schema_unportable']);
  expect(JSON.parse(outcome.stdout).tools).toHaveLength(1);
  expect((await cli(targets.demo, '--method tools/list --strict')).code).toBe(0);
});

test('tells a refusal from a closed port', async () => {
  const server = createServer((_request, response) => response.writeHead(403).end()).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const flags = `--server-url http://127.0.0.1:${(server.address() as { port: number }).port}/mcp --method tools/list`;
  expect(errorOf(await cli([], flags))).toEqual([3, 'auth_required']);
  await new Promise((closed) => server.close(closed));
  expect(errorOf(await cli([], flags))).toEqual([4, 'unreachable']);
});

test('refuses by name what we lack', async () => {
  const outcomes = await Promise.all([
    cli(targets.faulty, '--method tools/list --app-info'),
    runCli(['--tui']),
    runCli(['--web', '--catalog=x']),
  ]);
  expect(outcomes.map(({ code, stderr }) => [code, /Inspector's (--[\w-]+)/.exec(stderr)?.[1]])).toEqual([
    [1, '--app-info'],
    [1, '--tui'],
    [1, '--catalog'],
  ]);
});

test('--web takes its port and token from the environment, and its flags after the command', async () => {
  const env = { CLIENT_PORT: '0', MCP_AUTO_OPEN_ENABLED: 'false', MCP_PROXY_AUTH_TOKEN: 'old-token' };
  const script = 'console.error(process.env.A, process.env.MCP_PROXY_AUTH_TOKEN, process.argv[1])';
  const running = startCli(
    ['--web', process.execPath, '-e', 'A=b', '--protocol-era', 'legacy', '--', '-e', script, 'x'],
    { env },
  );
  onTestFinished(async () => void (await running.stop()));
  const [, port] = await running.waitFor('stdout', /localhost:(\d+)\/#token=old-token\n/);
  expect(port).not.toBe('5173');
  await running.waitFor('stderr', /^b undefined x$/m);
});
