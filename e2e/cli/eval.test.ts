import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scripted } from '../support/check.ts';
import { calling, evalJson, FINISH, folderWithCases, GREET } from '../support/evals.ts';
import { folderWith } from '../support/folders.ts';
import { inRepo, runCli, startCli, targets, tempDir } from '../support/index.ts';
import { errorReply, FORMATS, startAimock, startScriptedModel } from '../support/model.ts';
import { owned, soon } from '../support/vitest.ts';

const lines = (path) => readFileSync(path, 'utf8').trim().split('\n');
const eventsIn = (path) => lines(path).map((line) => JSON.parse(line));
const toolCalls = (path) =>
  eventsIn(path).filter(({ type, text }) => type === 'frame' && text.includes('"tools/call"'));
const reasonsOf = ({ results }) => results.map(({ reasons }) => reasons.map(({ code }) => code).join());

test.each(FORMATS)('judges the first choice and runs no tool, in the %s format', async (api) => {
  const { mock, flags } = await owned(startAimock());
  mock.onMessage('Task 4', { toolCalls: [{ name: 'complete_task', arguments: '{"id":4}' }] });
  mock.onMessage('Task 5', { toolCalls: [{ name: 'delete_task', arguments: '{"id":5}' }] });
  mock.onMessage('Good morning', { content: 'Hello!' });
  const cwd = folderWithCases(FINISH, { ...FINISH, name: 'miss', prompt: 'Task 5 is over.', runs: 2 }, GREET);
  const { code, report } = await evalJson(cwd, [...flags(api), '--trace', 'trace.jsonl']);

  expect(report.cases).toMatchObject([
    { name: 'finish', runs: 5, passed: 5, failed: 0, errors: 0, interval: [expect.closeTo(0.5655, 4), 1] },
    { name: 'miss', runs: 2, passed: 0, failed: 2, errors: 0, interval: [0, expect.closeTo(0.6576, 4)] },
    { name: 'greet', runs: 5, passed: 5 },
  ]);
  expect(code).toBe(6);
  expect(report.columns[0].confusions).toContainEqual({
    expected: 'complete_task',
    called: 'delete_task',
    count: 2,
    cases: ['miss'],
  });
  expect(toolCalls(report.trace)).toEqual([]);
  const start = eventsIn(report.trace).find(({ seq }) => seq === report.cases[1].results[0].chat);
  expect(start).toMatchObject({ type: 'chat', purpose: 'eval', text: 'Task 5 is over.' });
});

test("says why each run failed, counts the provider's failures apart, and writes JUnit", async () => {
  const model = await owned(
    startScriptedModel([
      calling('complete_task'),
      { text: 'Well done.' },
      calling('delete_task'),
      calling('finish_task'),
      calling('complete_task', '{"id":5}'),
      calling('complete_task', '{"id":"4"}'),
      calling('complete_task', '{"id":4'),
      errorReply(400, { error: { message: 'Not today.' } }),
    ]),
  );
  const cwd = folderWithCases({ ...FINISH, runs: 8, expect: { ...FINISH.expect, never: ['delete_task'] } });
  const { code, stderr, report } = await evalJson(cwd, [...model.flags(), '--concurrency', '1', '--junit', 'j.xml']);
  expect(reasonsOf(report.cases[0])).toEqual([
    '',
    'no-call',
    'forbidden-tool',
    'wrong-tool',
    'wrong-argument',
    'invalid-argument',
    'invalid-argument',
    '',
  ]);
  expect(report.cases[0]).toMatchObject({ runs: 8, passed: 1, failed: 6, errors: 1, status: 'failed' });
  expect(report.cases[0].interval[1]).toBeCloseTo(0.5131, 4);
  expect(report.cases[0].results[6].calls).toEqual([{ tool: 'complete_task', arguments: '{"id":4' }]);
  expect([code, stderr]).toEqual([6, expect.stringContaining('Not today')]);
  expect(readFileSync(join(cwd, 'j.xml'), 'utf8')).toContain('<failure message="1 of 7 runs passed.');
});

test('a threshold decides the exit code, and a 19-digit id is compared by every digit', async () => {
  const tool = { name: 'get', inputSchema: { type: 'object' } };
  const ids = ['1234567890123456789', '1234567890123456788'];
  const model = await owned(startScriptedModel((_, at) => calling('get', `{"id":${ids[at % 2]}}`)));
  const expected = `{"calls":[{"tool":"get","arguments":{"id":${ids[0]}}}]}`;
  for (const [threshold, code] of [
    [0.5, 0],
    [0.51, 6],
  ]) {
    const file = `{"version":1,"evals":[{"name":"id","prompt":"p","runs":2,"threshold":${threshold},"expect":${expected}}]}`;
    const args = ['eval', 'cases.json', ...model.flags(), '--', ...scripted({ tools: [tool] })];
    const result = await runCli(args, { cwd: folderWith({ 'cases.json': file }) });
    expect(result.stdout).toContain(`1× The model called get with id = ${ids[1]}. The case expects ${ids[0]}.`);
    expect(result.code).toBe(code);
  }
});

test('an answer passes only once its tool may run, and a forbidden tool never runs', async () => {
  const model = await owned(
    startScriptedModel(({ body }) => {
      if (body.includes('Remove it')) return calling('delete_task');
      return body.includes('Add a dark theme') ? { text: 'The dark theme is done.' } : calling('complete_task');
    }),
  );
  const cwd = folderWithCases(
    { ...FINISH, expect: { ...FINISH.expect, answer: 'dark theme' } },
    { name: 'careful', prompt: 'Remove it.', expect: { never: ['delete_task'] } },
  );
  const args = [...model.flags(), '--runs', '1'];
  const held = await evalJson(cwd, args);
  expect(held.report.cases.map(reasonsOf)).toEqual([['not-judged'], ['forbidden-tool']]);
  expect(held.stderr).toContain('there is no answer until complete_task has run');

  const { report, stderr } = await evalJson(cwd, [...args, '--allow', 'all', '--trace', 'trace.jsonl']);
  expect(stderr).toContain('2 runs, with 2 to 20 requests');
  expect(report.cases.map(reasonsOf)).toEqual([[''], ['forbidden-tool']]);
  expect(toolCalls(report.trace).map(({ text }) => JSON.parse(text).params.name)).toEqual(['complete_task']);
});

test('mistakes are named before any request', async () => {
  const model = await owned(startScriptedModel([{ text: 'Hello.' }]));
  const cwd = folderWithCases({ ...FINISH, expect: { calls: [{ tool: 'finish_task' }] } });
  for (const [args, code, text] of [
    [[], 6, 'mcp-inspect.json:4: “finish”: The server offers a model no tool named finish_task.'],
    [['--dry-run'], 6, 'no tool named finish_task'],
    [['--allow', 'nope'], 1, 'no tool named nope'],
    [['--reword', 'nope=Text'], 1, 'no tool named nope'],
    [['--runs', '0'], 1, '--runs needs a whole number from 1 to 100.'],
    [['--case', 'nope'], 1, 'The cases are: finish.'],
    [['--baseline', 'mcp-inspect.json'], 1, 'is not the report of an eval'],
    [['--junit', 'mcp-inspect.json'], 1, 'would overwrite'],
    [['missing.json'], 1, 'missing.json does not exist'],
  ]) {
    const result = await runCli(['eval', '--demo', ...model.flags(), ...args], { cwd });
    expect([result.code, result.stderr]).toEqual([code, expect.stringContaining(text)]);
  }
  expect(model.requests()).toEqual([]);
});

test("the demo's cases fit its catalog", async () => {
  const model = await owned(startScriptedModel([]));
  const { code, report } = await evalJson(tempDir(), [...model.flags(), '--dry-run']);
  expect([code, report]).toEqual([0, { runs: 25, requests: { min: 25, max: 25 }, warnings: [] }]);
});

test('a wrong key costs one request, and stops no other model', async () => {
  const refusal = errorReply(401, { error: { message: 'Incorrect API key.' } });
  const model = await owned(startScriptedModel(({ body }) => (body.includes('"locked"') ? refusal : { text: 'Hi.' })));
  const cwd = folderWithCases(GREET);
  const alone = await evalJson(cwd, [...model.flags('chat', 'locked'), '--junit', 'j.xml']);
  expect([alone.code, model.requests().length]).toEqual([4, 1]);
  expect(alone.report).toMatchObject({ state: 'stopped', cases: [{ runs: 1, errors: 1, interval: [0, 1] }] });
  expect(readFileSync(join(cwd, 'j.xml'), 'utf8')).toContain('failures="0" errors="1"');

  const { code, report } = await evalJson(cwd, [...model.flags('chat', 'locked'), '--model', 'open']);
  expect(report.cases).toMatchObject([
    { model: 'locked', status: 'incomplete' },
    { model: 'open', status: 'passed', passed: 5 },
  ]);
  expect(code).toBe(4);
});

test('a rewording and a baseline each get a verdict', async () => {
  const wording = 'Use this when a task is finished.';
  const model = await owned(
    startScriptedModel(({ body }) => {
      if (body.includes('Good morning')) return { text: 'Hello.' };
      return calling(body.includes(wording) ? 'complete_task' : 'delete_task');
    }),
  );
  const cwd = folderWithCases(FINISH, GREET);
  const baseline = inRepo('packages/model/fixtures/eval-report-v1.json');
  const args = [...model.flags(), '--reword', `complete_task=${wording}`, '--baseline', baseline];
  const { code, report } = await evalJson(cwd, args);
  expect(report.cases.map((each) => [each.reworded, each.baseline.verdict, each.original?.verdict])).toEqual([
    [false, 'worse', undefined],
    [true, 'too-few-runs', 'better'],
    [false, 'too-few-runs', undefined],
    [true, 'too-few-runs', 'too-few-runs'],
  ]);
  expect(code).toBe(6);
  // What this release prints still has all that the first one printed.
  const fixture = JSON.parse(readFileSync(baseline, 'utf8'));
  expect(Object.keys(report)).toEqual(expect.arrayContaining(Object.keys(fixture)));
  expect(Object.keys(report.cases[0])).toEqual(expect.arrayContaining(Object.keys(fixture.cases[0])));

  const changed = folderWithCases({ ...FINISH, prompt: 'Task 4 is over.' });
  const { stdout } = await runCli(['eval', '--demo', ...args], { cwd: changed });
  expect(stdout).toContain('Not compared');
  expect(stdout).toContain('Against the original, 0 of 5: better');
  expect(stdout).toMatch(/Chose delete_task instead of complete_task 5 times:\n +complete_task: Marks one task/);

  writeFileSync(join(cwd, 'newer.json'), JSON.stringify({ ...fixture, version: 2 }));
  expect((await evalJson(cwd, [...model.flags(), '--baseline', 'newer.json'])).stderr).toContain('Update mcp-inspect');
});

test('runs are bounded, and Ctrl-C reports those that finished', async () => {
  const model = await owned(startScriptedModel([{ text: 'Hello.' }, { chunks: [], end: 'hang' }]));
  const args = ['eval', '--demo', '--json', '--runs', '20', '--concurrency', '3', ...model.flags()];
  const cli = await owned(startCli(args, { cwd: folderWithCases(GREET) }));
  await soon(() => expect(model.requests()).toHaveLength(4));
  const { code, stdout } = await cli.stop('SIGINT');
  expect(JSON.parse(stdout)).toMatchObject({ state: 'cancelled', cases: [{ runs: 1, status: 'incomplete' }] });
  expect([code, model.requests().length]).toEqual([130, 4]);
});

test('a server that crashes under an allowed tool stops the eval', async () => {
  const model = await owned(startScriptedModel([calling('exit_during_call', '{}'), { text: 'It broke.' }]));
  const cwd = folderWithCases({ name: 'crash', prompt: 'Crash.', expect: { calls: [{ tool: 'exit_during_call' }] } });
  const args = ['eval', '--json', '--allow', 'all', ...model.flags(), '--', ...targets.faulty];
  const { code, stdout } = await runCli(args, { cwd });
  expect(JSON.parse(stdout)).toMatchObject({ stoppedBy: { code: 'server-gone' }, cases: [{ runs: 0 }] });
  expect(code).toBe(4);
});
