import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { check, scripted } from '../support/check.ts';
import { runCli, startEverything, startHttpDemo, targets, tempDir } from '../support/index.ts';

const serious = ({ findings }) => findings.filter(({ severity }) => severity !== 'hint');

test.each([
  ['the demo', targets.demo],
  ['the demo in the old era', targets.demo, '--protocol', '2025-11-25'],
])('%s has no finding', async (_, server, ...flags) => {
  const { code, findings } = await check([...flags, '--', ...server]);
  expect({ code, findings }).toEqual({ code: 0, findings: [] });
});

test('server-everything has only a hint, about what its SDK writes by default', async () => {
  const { code, findings } = await check(['--', ...targets.everything]);
  expect({ code, findings }).toMatchObject({
    code: 0,
    findings: [{ severity: 'hint', fix: expect.stringContaining('TypeScript SDK 1.x declares draft-07') }],
  });
});

test.each([
  ['the demo', () => startHttpDemo(), []],
  ['server-everything', () => startEverything('http'), ['any-origin', 'unsupported-schema']],
  ['server-everything over SSE', () => startEverything('sse'), ['deprecated-feature', 'unsupported-schema']],
])('%s has no error or warning at a URL', async (_, start, hints) => {
  const server = await start();
  const result = await check(['--', server.url]).finally(() => server.stop());
  expect(serious(result)).toEqual([]);
  expect(result.rules).toEqual(hints);
});

test('calls no tool, and its trace gives the same findings', async () => {
  const trace = join(tempDir(), 'trace.jsonl');
  const live = await check(['--trace', trace, '--', ...targets.faulty, '--banner', '--root-ref-output']);
  expect(live.findings[0]).toEqual({
    rule: 'stdout-noise',
    severity: 'error',
    message: expect.any(String),
    fix: expect.any(String),
    source: { title: expect.any(String), url: expect.any(String) },
    count: 1,
    evidence: [{ seq: expect.any(Number), message: expect.any(String) }],
  });
  expect(readFileSync(trace, 'utf8')).not.toContain('tools/call');
  expect(await check([trace])).toMatchObject({ code: 6, findings: live.findings });
});

test('--fail-on and --mute decide the exit code', async () => {
  const server = scripted({
    tools: [{ name: 'a.b', description: 'Dotted.', inputSchema: { type: 'object', properties: {} } }],
  });
  const run = (...flags) => runCli(['check', ...flags, '--', ...server]);
  expect(await run()).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^warning tool-name\n[\s\S]*\n1 warning\. Checked 1 tool/),
  });
  expect((await run('--fail-on', 'warning')).code).toBe(6);
  expect(await run('--fail-on', 'warning', '--mute', 'tool-name')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('No findings (1 muted)'),
  });
  expect(await run('--mute', 'toolname')).toMatchObject({ code: 1, stderr: expect.stringContaining('no such rule') });
});

test('prints JSON when it cannot connect', async () => {
  expect(await check(['--', join(tempDir(), 'absent')])).toMatchObject({ code: 4, rules: ['command-not-found'] });
});

test("a server's escapes do not reach the terminal", async () => {
  const { stdout } = await runCli(['check', '--', ...targets.faulty, '--hostile-catalog']);
  expect(stdout).toContain('hidden-text');
  for (const sign of '\u001b\u009b\u202e') expect(stdout).not.toContain(sign);
});

test('says what is wrong with its arguments', async () => {
  const file = join(tempDir(), 'server.js');
  writeFileSync(file, 'console.log(1);\n');
  for (const args of [[], ['node', file], [file], [`${file}.absent`]])
    expect(await runCli(['check', ...args])).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining('-- node server.js'),
    });
});
