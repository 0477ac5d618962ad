import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, targets, test } from '../support/page.ts';
import { choose, field, resultOf, runEntry } from '../support/page-steps.ts';

test('a server opened twice shares no state, drafts or log, and another runs beside it', async ({ page, inspect }) => {
  const { home } = await inspect(targets.demo);
  const chips = page.getByRole('navigation', { name: 'Servers' }).getByRole('button', { name: /^connected/ });
  const log = page.getByRole('region', { name: 'Log', exact: true });
  await runEntry(page, 'create_task', { title: 'Only in the first' });
  await expect(resultOf(page)).toContainText('Only in the first');

  await page.getByRole('button', { name: 'More for this server' }).click();
  await page.getByRole('menuitem', { name: 'Open a second session' }).click();
  await expect(chips.nth(1)).toContainText('#2');
  await runEntry(page, 'list_tasks');
  await expect(resultOf(page)).toContainText('Sketch the landing page');
  await expect(resultOf(page)).not.toContainText('Only in the first');
  await expect(log).not.toContainText('create_task');
  await choose(page, 'create_task');
  await expect(field(page, 'title')).toHaveValue('');
  await field(page, 'title').fill('A draft of the second');

  await page.getByRole('button', { name: 'Connect to another server' }).click();
  await page.getByLabel('Command or URL').fill(targets.faulty.map((word) => JSON.stringify(word)).join(' '));
  await page.keyboard.press('Enter');
  await runEntry(page, 'exit_during_call');
  await expect(page.getByRole('button', { name: /^failed faulty-server/ })).toBeVisible();
  await expect(chips).toHaveCount(2);

  await chips.nth(0).click();
  await expect(field(page, 'title')).toHaveValue('Only in the first');
  await expect(resultOf(page)).toContainText('Only in the first');
  await chips.nth(1).click();
  await page.reload();
  await expect(field(page, 'title')).toHaveValue('A draft of the second');

  await page.getByRole('button', { name: /^Close .* #2$/ }).click();
  await expect(chips).toHaveCount(1);
  await chips.click();
  await runEntry(page, 'list_tasks');
  await expect(resultOf(page)).toContainText('Only in the first');
  expect(readdirSync(join(home, 'traces')).filter((name) => name.endsWith('.jsonl'))).toHaveLength(3);
});
