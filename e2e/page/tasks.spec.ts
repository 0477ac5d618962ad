import { fileURLToPath } from 'node:url';
import { expect, test } from '../support/page.ts';
import { button, region, runEntry } from '../support/page-steps.ts';

test('a 2026-07-28 task shows its status, asks over a reload, fails or is cancelled', async ({ page, inspect }) => {
  await inspect([process.execPath, fileURLToPath(new URL('../servers/task-server.mjs', import.meta.url))]);
  const [result, log] = [region(page, 'Result'), region(page, 'Log')];
  await runEntry(page, 'asks');
  await expect(page.getByRole('dialog')).toContainText('哪个城市？');
  await page.reload();
  await page.getByRole('dialog').getByLabel('city', { exact: true }).fill('北京');
  await button(page, 'Accept').click();
  await expect(result).toContainText('accept: 北京');

  await runEntry(page, 'fails');
  await expect(log).toContainText('Task failed: -32603 The disk is full');

  await runEntry(page, 'endless');
  await expect(result).toContainText(/正在索引.*working/s);
  await result.getByRole('button', { name: 'Cancel' }).click();
  await expect(log).toContainText('cancelled 任务-3');
});
