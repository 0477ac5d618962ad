import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { scripted } from '../support/check.ts';
import { runCli, targets, tempDir } from '../support/index.ts';
import { openShell } from '../support/shell.ts';
import { readEvents } from '../support/traced.ts';

const object = (properties: object) => ({ type: 'object', properties, required: Object.keys(properties) });
const serverWith = (tool: object) =>
  scripted({ tools: [tool], methods: { 'tools/call': { result: { content: [{ type: 'text', text: 'done' }] } } } });

test('shows types, limits, defaults, annotations, the output and an example', async () => {
  const { code, stdout } = await runCli(['describe', 'create_task', '--demo']);
  expect(code).toBe(0);
  expect(stdout).toContain('  title  string, required, 1–120 chars\n      What needs doing');
  expect(stdout).toContain('  priority  "low" | "normal" | "high" | "urgent", default "normal"');
  expect(stdout).toContain('  destructiveHint: false');
  expect(stdout).toMatch(/\nOutput.*\n {2}id {2}integer, required/);
  expect(stdout).toMatch(/\n {2}mcp-inspect call create_task title=example .*--demo\n$/);
});

const text = (value: string) => ({ type: 'string', default: value });
test.each([
  [
    'text that a shell would change',
    'run',
    { a: text(`it's "$HOME" \`id\`; *`), b: text('中文 \n\u001b[2J'), c: text('') },
  ],
  [
    'text that looks like another type',
    'run',
    {
      a: { type: ['string', 'integer'], default: '12' },
      b: { default: 'true' },
      c: { type: 'array', default: [{ x: "'" }] },
    },
  ],
  ['keys that cannot be in a pair', 'run', { 'a=b': text('1'), '--json': text('2'), 'c:': text('3') }],
  ['a name with a space', 'my tool', { a: text('1') }],
])('the pasted example sends exactly its arguments: %s', async (_, name, properties) => {
  const server = serverWith({ name, inputSchema: object(properties) });
  const { stdout } = await runCli(['describe', name, '-e', 'MODE=a b', '--', ...server]);
  const command = stdout.trimEnd().split('\n').at(-1) ?? '';
  expect(command).toContain("--env 'MODE=a b' -- ");
  const cwd = tempDir();
  expect(await openShell(cwd)(command.replace(' --env', ' --trace t.jsonl --env'))).toMatchObject({
    code: 0,
    stdout: 'done\n',
  });
  const sent = readEvents(join(cwd, 't.jsonl')).find((event) => event.text?.includes('"tools/call"'));
  const expected = Object.fromEntries(Object.entries(properties).map(([key, schema]) => [key, schema.default]));
  expect(JSON.parse(sent.text).params).toMatchObject({ name, arguments: expected });
});

test('--json has the definition as sent, and the example hides a secret', async () => {
  const tool = { name: 'run', inputSchema: object({ n: { type: 'integer', minimum: 5 } }), extra: [1] };
  const { stdout, stderr } = await runCli([
    'describe',
    'run',
    '--json',
    '-e',
    'API_KEY=hunter2hunter2',
    '--',
    ...serverWith(tool),
  ]);
  expect(JSON.parse(stdout)).toEqual({
    tool,
    example: { arguments: { n: 5 }, command: expect.stringContaining("call run n=5 --env 'API_KEY=[masked]' -- ") },
  });
  expect(stderr).toContain('in place of [masked]');
});

test('says when the example does not fit the schema', async () => {
  const server = serverWith({ name: 'run', inputSchema: object({ a: { type: 'string', not: { const: 'example' } } }) });
  const { code, stdout, stderr } = await runCli(['describe', 'run', '--', ...server]);
  expect(code).toBe(0);
  expect(stdout).toContain('more rules in the schema under not');
  expect(stderr).toContain('change arguments.a');
});

test('a huge tool is shortened, and keeps its example', async () => {
  const properties = Object.fromEntries(
    Array.from({ length: 60 }, (_, at) => [`p${at}`, { type: 'string', description: 'word '.repeat(400) }]),
  );
  const server = serverWith({ name: 'run', inputSchema: object(properties) });
  const [short, full] = await Promise.all(
    [[], ['--full']].map((more) => runCli(['describe', 'run', ...more, '--', ...server])),
  );
  expect(short.stdout.length).toBeLessThan(18_000);
  expect(short.stdout).toMatch(/p59 {2}string[\s\S]*mcp-inspect call run p0=example/);
  expect(short.stderr).toContain('--full');
  expect(full.stdout.length).toBeGreaterThan(120_000);
});

test.each([
  ['describe', 1],
  ['call', 5],
])('%s suggests a tool for a mistyped one', async (command, code) => {
  expect(await runCli([command, 'createTask', '--', ...targets.demo])).toMatchObject({
    code,
    stderr: expect.stringContaining('Did you mean create_task?'),
  });
});

test('a failed list is reported as that, not as a missing tool', async () => {
  const server = scripted({ methods: { 'tools/list': { error: { code: -32603, message: 'Database down' } } } });
  const { code, stderr } = await runCli(['describe', 'run', '--', ...server]);
  expect(code).toBe(5);
  expect(stderr).toContain('Database down');
});

test('in a session, the example names the session', async () => {
  const shell = openShell();
  onTestFinished(async () => void (await shell('mcp-inspect session stop s')));
  await shell('mcp-inspect session start s --demo');
  const { example } = JSON.parse((await shell('mcp-inspect describe create_task --json --session s')).stdout);
  expect(example.command).toMatch(/ --session s$/);
  expect((await shell(example.command)).code).toBe(0);
  expect((await shell('mcp-inspect log --session s --filter tool:create_task')).stdout).toMatch(/create_task {2}ok/);
});
