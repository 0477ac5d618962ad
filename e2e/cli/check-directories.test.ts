import { join } from 'node:path';
import { expect, test } from 'vitest';
import { check, scripted } from '../support/check.ts';
import { inRepo, runCli, tempDir } from '../support/index.ts';

const BOTH = ['--directory', 'claude', '--directory', 'openai'];
const annotations = { readOnlyHint: true, destructiveHint: false, openWorldHint: false };
const input = (properties) => ({ inputSchema: { type: 'object', properties } });
const tool = (name, changes = {}) => ({
  name,
  title: 'Title',
  description: `About ${name}.`,
  annotations,
  outputSchema: { type: 'object' },
  ...input({}),
  ...changes,
});
const named = ({ findings }) =>
  Object.fromEntries(
    findings
      .filter(({ rule }) => /^(claude|openai)-/.test(rule))
      .map(({ rule }) => [
        rule,
        findings
          .filter((each) => each.rule === rule)
          .flatMap(({ evidence }) => evidence.map(({ subject }) => subject.id)),
      ]),
  );

test('each rule names the tools that break it and no other, on a server and in its trace', async () => {
  const long = 'a'.repeat(65);
  const tools = [
    tool('a'.repeat(64)),
    tool('settings', { title: undefined, annotations: { ...annotations, title: 'Settings' } }),
    tool('bestseller', input({ password_length: { type: 'integer' }, method: { enum: ['GET', 'HEAD'] } })),
    tool('untitled', { title: ' ' }),
    tool('unhinted', { annotations: { readOnlyHint: false, openWorldHint: true } }),
    tool(long),
    tool('silent', { description: undefined, outputSchema: undefined }),
    tool('request', input({ method: { enum: ['get', 'delete'] } })),
    tool('deleteOrder'),
    tool('both', { annotations: { ...annotations, destructiveHint: true } }),
    tool('best_search', input({ user: { type: 'object', properties: { chatHistory: { type: 'string' } } } })),
  ];
  const trace = join(tempDir(), 'check.jsonl');
  const live = await check([...BOTH, '--trace', trace, '--', ...scripted({ tools })]);
  expect(live.code).toBe(6);
  expect(named(live)).toEqual({
    'claude-title': ['untitled'],
    'claude-hints': ['unhinted'],
    'claude-name-length': [long],
    'claude-description': ['silent'],
    'claude-read-and-write': ['request'],
    'claude-read-only': ['deleteOrder', 'both'],
    'openai-hints': ['unhinted'],
    'openai-description': ['silent'],
    'openai-read-only': ['deleteOrder', 'both'],
    'openai-promotional-name': ['best_search'],
    'openai-restricted-input': ['best_search'],
    'openai-output-schema': ['silent'],
  });
  expect(live.said('openai-hints')).toContain('does not set `destructiveHint` to');
  expect(named(await check([...BOTH, trace]))).toEqual(named(live));

  const unasked = await check([trace]);
  expect([unasked.code, named(unasked)]).toEqual([0, {}]);
  const muted = await check(['--directory', 'openai', '--mute', 'openai-hints', '--mute', 'openai-description', trace]);
  expect([muted.code, muted.rules.filter((rule) => rule.startsWith('claude'))]).toEqual([0, []]);
});

test('a ready server passes, and is told what was left to the reviewers', async () => {
  const { code, stderr } = await check([
    ...BOTH,
    '--fail-on',
    'warning',
    '--',
    process.execPath,
    inRepo('e2e/servers/shop-server.mjs'),
  ]);
  expect(code).toBe(0);
  expect(stderr).toMatch(/Claude's reviewers also check what this cannot.*\nOpenAI's reviewers/);
});

test('a trace without a list of tools does not pass', async () => {
  const trace = join(tempDir(), 'ping.jsonl');
  await runCli(['send', 'ping', '--trace', trace, '--', ...scripted({})]);
  const { code, said } = await check(['--directory', 'claude', trace]);
  expect([code, said('not-checked')]).toEqual([6, expect.stringContaining('no complete list of tools')]);
});
