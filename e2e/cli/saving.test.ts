import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCli, targets, tempDir } from '../support/index.ts';
import { openForSaving, STORE, storeFolder } from '../support/saving.ts';
import { soon } from '../support/vitest.ts';

const callsIn = (cwd) => readFileSync(join(cwd, 'mcp-inspect.json'), 'utf8');
const fileOf = (calls) => ({ 'mcp-inspect.json': { version: 2, calls } });
const tool = (name, rest = {}, given = {}) => ({
  name,
  method: 'tools/call',
  params: { name, arguments: given },
  ...rest,
});

test('ids and paths saved in the page hold in another folder, on a server with other ids', async () => {
  const cwd = storeFolder();
  const page = await openForSaving(STORE, cwd);
  await page.ready();
  const save = async (name, given = {}) => page.save(await page.send(name, given));

  await save('create_project');
  expect((await save('create_task', { project_id: 1 })).saved).toMatchObject({
    params: { arguments: { project_id: '${id}' } },
    capture: { task_id: '/structuredContent/id' },
  });
  expect((await save('get_project', { id: 1 })).saved.params.arguments).toEqual({ id: '${id}' });
  const unsure = await save('get_user', { user_id: 1 });
  expect(unsure.saved.params.arguments).toEqual({ user_id: 1 });
  expect(unsure.proposal.references.map(({ call }) => call)).toEqual(['create_project', 'create_task']);
  expect(unsure.proposal.warnings).toMatchObject([{ message: { code: 'propose.which-capture' } }]);

  const id = (await save('add_note')).result.structuredContent.result;
  await page.call('runSaved');
  await page.savedResults();
  expect((await save('get_note', { id })).saved.params.arguments).toEqual({ id: '${note_id}' });

  const unsaved = (await page.resultOf(await page.send('add_note'))).structuredContent.result;
  const { warnings } = await page.call('proposeCall', { from: { row: await page.send('get_note', { id: unsaved }) } });
  expect(warnings).toMatchObject([{ message: { code: 'propose.fixed-id' } }]);

  expect(JSON.parse(callsIn(cwd)).version).toBe(1);
  await save('has_file', { path: join(cwd, 'server.mjs') });
  expect(JSON.parse(callsIn(cwd)).version).toBe(2);
  const elsewhere = storeFolder({ 'mcp-inspect.json': callsIn(cwd) });
  const { stdout } = await runCli(['test', '-e', 'TASKS=40', '--', ...STORE], { cwd: elsewhere });
  expect(stdout).toMatch(/\n7 passed\n$/);
});

test.each(['2025-11-25', '2026-07-28'])('an answer is saved with its call, in %s', async (revision) => {
  const cwd = tempDir();
  const page = await openForSaving(['--protocol', revision, '--', ...targets.demo], cwd);
  await page.ready();
  const row = await page.send('assign_task', { id: 4 });
  const question = await soon(() => page.session().live.questions[0].id);
  const content = { team: 'design', priority: 'high' };
  await page.call('answer', { question, answer: { result: JSON.stringify({ action: 'accept', content }) } });
  const { saved } = await page.save(row);
  expect(saved.answers).toEqual([content]);
  expect(saved.expect.contains).toContain('to design');

  await page.call('runSaved');
  expect((await page.savedResults()).results).toMatchObject([{ status: 'passed' }]);
  expect((await runCli(['test', '--', ...targets.demo], { cwd })).code).toBe(0);
});

test('"refused" takes any clear refusal, and "isError" still only a tool error', async () => {
  const toolError = (text) => ({ result: { content: [{ type: 'text', text }], isError: true } });
  const rpcError = { error: { code: -32602, message: 'qty must be 1 to 10' } };
  const replies = [
    [{ refused: true }, rpcError, 'passed'],
    [{ refused: true }, toolError('qty must be 1 to 10'), 'passed'],
    [{ refused: true }, toolError("TypeError: Cannot read properties of undefined (reading 'x')"), 'failed'],
    [{ refused: true }, { result: { content: [] } }, 'failed'],
    [{ isError: true }, rpcError, 'failed'],
  ];
  const calls = replies.map(([expected, reply], at) => tool('refuse', { name: `${at}`, expect: expected }, { reply }));
  const { stdout } = await runCli(['test', '--json', '--', ...STORE], { cwd: storeFolder(fileOf(calls)) });
  const report = JSON.parse(stdout).calls;
  expect(report.map(({ status }) => status)).toEqual(replies.map((each) => each[2]));
  expect(report.at(-1).checks[0].actual).toContain('"refused": true');
});

test('a save stops Run all and Exercise, and says so', async () => {
  const cwd = storeFolder({ 'greeting.md': '', ...fileOf([tool('create_project'), tool('hang'), tool('greet')]) });
  const page = await openForSaving(['--watch=greeting.md', '--timeout', '60000', ...STORE], cwd);
  await page.ready();
  const restarted = expect.stringContaining('because the server was restarted');

  await page.call('runSaved');
  await soon(async () => expect((await page.call('savedResults')).waiting[0]).toBe('hang'));
  writeFileSync(join(cwd, 'greeting.md'), 'one');
  const skipped = { status: 'skipped', reason: { english: restarted }, wasInterrupted: true };
  expect((await page.savedResults()).results).toMatchObject([{ status: 'passed', connection: 1 }, skipped, skipped]);

  const caseSet = () => page.call('exerciseCases', { tool: 'hang', options: { seed: 1, most: 3 } });
  await soon(async () => page.call('sendCases', { caseSet: (await caseSet()).id }));
  writeFileSync(join(cwd, 'greeting.md'), 'two');
  await soon(async () => expect((await caseSet()).running).toBe(false));
  const notJudged = { verdict: 'not-judged', detail: { english: restarted }, wasInterrupted: true };
  expect((await caseSet()).results).toMatchObject([notJudged, notJudged, notJudged]);
});
