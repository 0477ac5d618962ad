import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cliPath, runCli, runProcess, targets, tempDir } from '../support/index.ts';
import { inRepo } from '../support/paths.ts';

const fixture = inRepo('packages/calls/fixtures/calls-v1.json');
const tool = (name, rest = {}, args = {}) => ({
  name,
  method: 'tools/call',
  params: { name, arguments: args },
  ...rest,
});

async function runFile(calls, args = [], { target = targets.faulty, env = {} } = {}) {
  const cwd = tempDir();
  const text = typeof calls === 'string' ? calls : JSON.stringify({ version: 1, calls }, null, 2);
  writeFileSync(join(cwd, 'mcp-inspect.json'), text);
  const ended = await runCli(['test', '--junit', 'out/junit.xml', ...args, '--', ...target], { cwd, env });
  return { ...ended, junit: () => readFileSync(join(cwd, 'out/junit.xml'), 'utf8') };
}

test.each(['demo', 'modernDemo'])('the version 1 fixture passes against %s', async (name) => {
  const { code, stdout } = await runCli(['test', fixture, '--', ...targets[name]]);
  expect(stdout).toMatch(/^pass {2}creates a task.*\n\n5 passed\n$/s);
  expect(code).toBe(0);
});

test.each(['demo', 'modernDemo'])('the version 2 fixture passes against %s', async (name) => {
  const { code, stdout } = await runCli(['test', fixture.replace('v1.json', 'v2.json'), '--', ...targets[name]]);
  expect(stdout).toMatch(/\n\n7 passed\n$/);
  expect(code).toBe(0);
});

test('takes its server from a config that comes through a pipe', async () => {
  const [command, ...args] = targets.demo;
  const argv = [process.execPath, cliPath, 'test', fixture, '--config', '/dev/stdin'];
  // Node gives a child a socket for its stdin, which cannot be opened by name.
  const { code, stderr } = await runProcess(['sh', '-c', 'cat | "$@"', 'sh', ...argv], {
    input: JSON.stringify({ command, args }),
    env: { MCP_INSPECT_HOME: tempDir() },
  });
  expect(code, stderr).toBe(0);
});

test('the package holds the schema', () => {
  expect(readFileSync(inRepo('dist/calls.schema.json'))).toEqual(
    readFileSync(inRepo('packages/calls/calls.schema.json')),
  );
});

test('keeps digits, captured types and literal references, and takes secrets from the environment', async () => {
  const { code, stdout, junit } = await runFile(
    `{"version":1,"calls":[
      {"name":"numbers","method":"tools/call","params":{"name":"big_numbers"},"capture":{"big":"/structuredContent/big"},
       "expect":{"matches":{"structuredContent":{"big":9007199254740992,"float":1}}}},
      {"name":"echo","method":"tools/call",
       "params":{"name":"echo_request","arguments":{"a":"\${big}","b":1.0,"c":"$\${x} \${big}","key":"Bearer \${env:KEY} \${env:OTHER}"}},
       "expect":{"contains":["\\"a\\":9007199254740993,\\"b\\":1.0,\\"c\\":\\"$\${x} 9007199254740993\\"","Bearer hunter2 swordfish","absent"]}}]}`,
    ['-e', 'OTHER=swordfish', '--json'],
    { env: { KEY: 'hunter2' } },
  );
  const failed = JSON.parse(stdout).calls.flatMap(({ checks }) => checks.filter(({ passed }) => !passed));
  expect(failed).toMatchObject([
    { what: 'structuredContent.big', expected: '9007199254740992', actual: '9007199254740993' },
    { what: 'contains', expected: 'absent', actual: expect.stringContaining('Bearer ${env:KEY} ${env:OTHER}') },
  ]);
  expect(stdout + junit()).not.toMatch(/hunter2|swordfish/);
  expect(code).toBe(6);
});

test('prints expected against actual, goes on after a crash, and writes JUnit', async () => {
  const calls = [
    tool('crashes', { capture: { id: '/id' } }, { count: 0 }),
    tool('trusting', {}, { count: '${id}' }),
    tool('misreports', {}, { count: 1 }),
    tool('careful', { name: '<refused> \u001b[2J' }),
    tool('careful', { name: 'slow', expect: { maxMs: 0 } }, { count: 1 }),
    tool('careful', {}, { count: 1 }),
  ];
  const { code, stdout, junit } = await runFile(calls, [], { target: targets.careless });
  expect(code).toBe(6);
  expect(stdout).toMatch(/FAIL {2}crashes .* mcp-inspect.json:4\n +outcome\n +expected {2}success\n +actual .*code 3/);
  expect(stdout).toContain('It needs ${id}, which “crashes” has not captured.');
  expect(stdout).toContain('actual    structuredContent.count: Must be of type string.');
  expect(stdout).toContain('actual    a tool error: count must be from 0 to 9');
  expect(stdout).toContain('expected  at most 0 ms');
  expect(stdout).toContain('1 passed, 4 failed, 1 skipped');
  expect(junit()).toContain('tests="6" failures="4" errors="1"');
  expect(junit()).toContain('<testcase name="&lt;refused&gt; \\u001b[2J"');
  expect(stdout).not.toContain('\u001b');
});

test('reports every call as not run when there is no connection', async () => {
  const { code, stdout, junit } = await runFile([tool('ok')], ['--json'], { target: [process.execPath, '-e', '0'] });
  expect(code).toBe(4);
  expect(JSON.parse(stdout)).toMatchObject({ passed: 0, skipped: 1 });
  expect(junit()).toContain('<error message="Not run. No connection."/>');
});

test.each([
  ['{"version":3,"calls":[]}', 'has format version 3'],
  ['{"version":1,\n"calls":[}', 'mcp-inspect.json:2:10: This is not JSON'],
  [[], 'holds no calls'],
  [[tool('ok', {}, { key: '${env:NOT_SET_ANYWHERE}' })], 'variable NOT_SET_ANYWHERE is not set'],
  [[tool('ok', {}, { key: '${typo}' })], 'No earlier call captures ${typo}'],
])('refuses a file before it connects: %#', async (calls, message) => {
  const { code, stdout, stderr } = await runFile(calls);
  expect(stderr).toContain(message);
  expect([code, stdout]).toEqual([1, '']);
});
