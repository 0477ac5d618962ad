// What a model may run, and what it and a report may learn.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scripted } from '../support/check.ts';
import { calling, evalJson, FINISH, folderWithCases, GREET } from '../support/evals.ts';
import { runCli } from '../support/index.ts';
import { errorReply, sse, startScriptedModel } from '../support/model.ts';
import { owned } from '../support/vitest.ts';

const serverWith = (names: string[], text: string) =>
  scripted({
    tools: names.map((name) => ({ name, inputSchema: { type: 'object' } })),
    methods: { 'tools/call': { result: { content: [{ type: 'text', text }] } } },
  });

test('allowing a tool named "all" allows no other', async () => {
  const server = serverWith(['all', 'wipe'], 'It ran.');
  const calls = ['all', 'wipe'].map((name) => ({ name, arguments: '{}' }));
  const model = await owned(
    startScriptedModel(({ body }) => (body.includes('It ran.') ? { text: 'Done.' } : { calls })),
  );
  const flags = [...model.flags(), '--allow', 'all', '--json'];
  const asked = await runCli(['ask', 'Go', ...flags, '--', ...server]);
  expect(JSON.parse(asked.stdout).steps[0].calls).toMatchObject([{ status: 'ok' }, { action: 'refuse' }]);

  const cwd = folderWithCases({ name: 'go', prompt: 'Go', runs: 1, expect: { answer: 'Done' } });
  const { stdout } = await runCli(['eval', ...flags, '--', ...server], { cwd });
  expect(JSON.parse(stdout).cases[0].results[0].reasons[0].text).toContain('ended at the call to wipe');
});

test("a model is not given another provider's key that a tool returns", async () => {
  const env = { ANTHROPIC_API_KEY: 'zq-4be81d07c95a3f62e1', OPENAI_API_KEY: 'ollama' };
  const model = await owned(startScriptedModel([calling('env', '{}'), { text: 'Done.' }]));
  const server = serverWith(['env'], Object.values(env).join(' and '));
  const { stderr } = await runCli(['ask', 'Go', ...model.flags(), '--allow', 'env', '--', ...server], { env });
  expect(JSON.parse(model.requests()[1]?.body ?? '').messages.at(-1).content).toBe('[masked] and ollama');
  expect(stderr).toContain('The model got it masked.');
});

test("an eval's reports mask a secret of the server that the model repeats", async () => {
  const password = 'tulip-4417-zebra';
  const model = await owned(startScriptedModel([calling('login', `{"as":"${password}"}`)]));
  const calls = [{ tool: 'login', arguments: { as: 'me' } }];
  const cwd = folderWithCases({ name: 'in', prompt: 'Go', runs: 1, expect: { calls } });
  const flags = [...model.flags(), '--json', '--junit', 'j.xml', '-e', `DB_PASSWORD=${password}`];
  const { stdout } = await runCli(['eval', ...flags, '--', ...serverWith(['login'], '')], { cwd });
  for (const report of [stdout, readFileSync(join(cwd, 'j.xml'), 'utf8')]) {
    expect(report).toContain('[masked]');
    expect(report).not.toContain(password);
  }
});

test('a call that the provider keeps back as malformed fails its run', async () => {
  const malformed = { chunks: sse({ candidates: [{ finishReason: 'MALFORMED_FUNCTION_CALL' }] }) };
  const model = await owned(startScriptedModel([calling('complete_task'), malformed]));
  const { code, report } = await evalJson(folderWithCases(FINISH, GREET), [...model.flags('gemini'), '--runs', '2']);
  expect(report.cases).toMatchObject([
    { passed: 1, failed: 1, errors: 0 },
    { passed: 0, failed: 2, errors: 0 },
  ]);
  expect(report.columns[0].confusions).toMatchObject([{ called: 'complete_task', count: 1 }]);
  expect(code).toBe(6);
});

test('an eval sends nothing more to a provider that asks for a long wait', async () => {
  const limited = errorReply(429, { error: { message: 'Daily limit' } }, { 'Retry-After': '3600' });
  const model = await owned(startScriptedModel([calling('complete_task'), limited]));
  const { code, report } = await evalJson(folderWithCases(FINISH), [...model.flags(), '--concurrency', '1']);
  expect([code, report.state, model.requests().length]).toEqual([4, 'stopped', 2]);
});
