import { pythonServer } from '../support/interop.ts';
import { doMainJob } from '../support/main-job.ts';
import { expect, test } from '../support/page.ts';
import { openTab, resultOf, runEntry } from '../support/page-steps.ts';

test('a first FastMCP server, and its mistakes', async ({ page, inspect }) => {
  test.slow();
  await inspect(pythonServer('tasks_server.py'));
  await expect(page.getByRole('option', { name: /^create_task/ })).toBeVisible({ timeout: 30_000 });
  await doMainJob(page, {
    firstTool: 'create_task',
    tool: ['create_task', { title: '写文档' }, 'Matches outputSchema'],
    resource: ['task', { id: '1' }, '写文档'],
    prompt: ['weekly_report', { project: '探针' }, '总结 探针 这一周完成的任务。'],
    revision: '2025-11-25',
  });

  await openTab(page, 'Tools');
  await runEntry(page, 'forgets_to_return');
  await expect(resultOf(page)).toContainText('Is a return missing');
  await runEntry(page, 'crashes');
  await expect(resultOf(page)).toContainText('code 3');
  await expect(resultOf(page)).toContainText('fatal: database is gone');
});
