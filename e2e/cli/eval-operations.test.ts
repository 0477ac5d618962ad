import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { calling, FINISH, folderWithCases } from '../support/evals.ts';
import { inRepo, startInspector, tempDir } from '../support/index.ts';
import { startScriptedModel } from '../support/model.ts';
import { connectAsPage } from '../support/page-socket.ts';
import { owned, soon } from '../support/vitest.ts';

async function openDemo(options) {
  const inspector = await owned(startInspector(['--demo'], options));
  const page = await connectAsPage(inspector);
  await soon(() => expect(page.phase()).toBe('ready'));
  const ended = async (report, baseline?) => {
    await soon(async () => expect((await page.call('evalReport', { report })).state).not.toBe('running'));
    return page.call('evalReport', { report, baseline });
  };
  return { inspector, ...page, ended };
}

test('reports outlive a restart of the server and of mcp-inspect, and serve as baselines', async () => {
  let reply = calling('delete_task');
  const model = await owned(startScriptedModel(() => reply));
  const options = { cwd: folderWithCases(FINISH), home: tempDir() };
  const request = { models: [model.choice()], names: ['finish'] };
  const first = await openDemo(options);
  const before = await first.ended(await first.call('startEval', request));
  await first.call('restart');
  expect(await first.call('evalReports')).toMatchObject([{ id: before.id, isOfThisSession: true }]);
  expect(await first.call('chatTurn', { turn: before.cases[0].results[0].chat })).toMatchObject({
    text: FINISH.prompt,
  });

  reply = { chunks: [], end: 'hang' };
  const cut = await soon(() => first.call('startEval', request));
  await expect(first.call('startEval', request)).rejects.toThrow('running already');
  await first.inspector.stop();

  const folder = join(options.home, 'evals', readdirSync(join(options.home, 'evals'))[0]);
  writeFileSync(join(folder, 'bad.json'), '{"format":"mcp-inspect-eval","version":1,"report":{"id":"bad"}}');
  cpSync(inRepo('packages/inspector/fixtures/evals-v1'), folder, { recursive: true });
  reply = calling('complete_task');
  const second = await openDemo(options);
  const stored = await second.call('evalReports');
  expect(stored).toHaveLength(3);
  expect(stored.find(({ id }) => id === cut)).toMatchObject({ state: 'cancelled', isOfThisSession: false });
  const after = await second.ended(await second.call('startEval', request), before.id);
  expect(after.columns[0].baseline).toMatchObject({ verdict: 'better', before: { passed: 0, judged: 5 } });
  await second.call('removeEvalReport', { report: before.id });
  expect(await second.call('evalReport', { report: before.id })).toBeNull();
});

test('cases are proposed, drafted and accepted, and keep their digits', async () => {
  const drafts = [
    { name: 'finish', prompt: 'Close 3.', calls: [{ tool: 'complete_task', arguments: { id: 3 } }] },
    { name: 'made up', prompt: 'Fly.', calls: [{ tool: 'fly' }] },
  ];
  const model = await owned(startScriptedModel([{ text: JSON.stringify(drafts) }]));
  const cwd = folderWithCases(FINISH);
  const { call } = await openDemo({ cwd });
  const file = () => readFileSync(join(cwd, 'mcp-inspect.json'), 'utf8');
  const calls = [{ tool: 'delete_task', arguments: '{"id":1234567890123456789}' }];
  await call('addEval', { source: await call('proposeEval', { prompt: 'Drop it.', calls }) });
  expect(file()).toContain('"id": 1234567890123456789');

  await soon(async () => expect((await call('planEval', { models: [model.choice()] })).runs).toBe(35));
  const { added, rejected } = await call('draftEvals', { model: model.choice() });
  expect([added, rejected[0].english]).toEqual([['finish (2)'], expect.stringContaining('no tool named fly')]);
  expect((await call('draftEvals', { model: model.choice() })).added).toEqual([]);
  const { cases } = await call('evalCases');
  expect(cases.filter(({ isBuiltIn }) => isBuiltIn)).toHaveLength(5);
  expect(cases.at(-1)).toMatchObject({ isDraft: true, warnings: [] });
  await call('acceptEval', { was: cases.at(-1).source });
  expect(file()).not.toContain('draft');
});
