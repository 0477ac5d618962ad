import { doMainJob, type MainJob } from '../support/main-job.ts';
import { startEverything, startHttpDemo, targets, test } from '../support/page.ts';

const everything: MainJob = {
  firstTool: 'echo',
  tool: ['get-sum', { a: '40', b: '2' }, 'The sum of 40 and 2 is 42'],
  resource: ['architecture.md', {}, 'Everything Server'],
  prompt: ['args-prompt', { city: '杭州' }, "What's weather in 杭州"],
  revision: '2025-11-25',
};

const modern: MainJob = {
  firstTool: 'list_tasks',
  tool: ['create_task', { title: '写文档' }, 'Matches outputSchema'],
  resource: ['task', { id: '1' }, 'priority'],
  prompt: ['plan_day', {}, 'Plan my day'],
  revision: '2026-07-28',
};

test('server-everything on stdio', async ({ page, inspect }) => {
  await inspect(targets.everything);
  await doMainJob(page, everything);
});

for (const transport of ['http', 'sse'] as const) {
  test(`server-everything on ${transport}`, async ({ page, inspect, own }) => {
    await inspect([(await own(startEverything(transport))).url]);
    await doMainJob(page, everything);
  });
}

test('a modern-only server on stdio', async ({ page, inspect }) => {
  await inspect(targets.modernDemo);
  await doMainJob(page, modern);
});

test('a modern-only server on http', async ({ page, inspect, own }) => {
  await inspect([(await own(startHttpDemo(targets.modernDemo))).url]);
  await doMainJob(page, modern);
});
