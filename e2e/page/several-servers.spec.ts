import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, targets, test } from '../support/page.ts';
import {
  chips as allChips,
  button,
  choose,
  field,
  openTab,
  region,
  resultOf,
  runEntry,
} from '../support/page-steps.ts';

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

test('each server keeps its own view, and a closed one leaves none of it behind', async ({ page, inspect }) => {
  await inspect(targets.demo);
  const show = (index: number) => allChips(page).nth(index).getByRole('button').first().click();
  const filter = page.getByRole('searchbox', { name: 'Filter the log' });
  const view = (name: string) => page.getByRole('radiogroup', { name: 'Show', exact: true }).getByLabel(name);
  const openRow = region(page, 'Log').getByRole('row', { expanded: true });
  const composer = page.getByRole('heading', { name: 'Compose' });

  async function expectFirstView() {
    await expect(region(page, 'Selected tool').getByRole('heading', { name: 'create_task' })).toBeVisible();
    await expect(view('Schema')).toBeChecked();
    await expect(filter).toHaveValue('method:tools/list');
    await expect(openRow).toContainText('tools/list');
    await expect(composer).toBeVisible();
  }

  await choose(page, 'create_task');
  await view('Schema').check();
  await filter.fill('method:tools/list');
  await region(page, 'Log')
    .getByRole('row', { name: /tools\/list/ })
    .getByRole('button', { name: 'Expand' })
    .click();
  await button(page, 'Compose').click();
  await expectFirstView();

  await button(page, 'Connect to another server').click();
  await page.getByLabel('Command or URL').fill(targets.faulty.map((word) => JSON.stringify(word)).join(' '));
  await page.keyboard.press('Enter');
  await choose(page, 'tool_error');
  await expect(view('Form')).toBeChecked();
  await expect(filter).toHaveValue('');
  await expect(openRow).toHaveCount(0);
  await expect(composer).toBeHidden();
  await view('JSON').check();
  await filter.fill('kind:request');

  await show(0);
  await expectFirstView();
  await show(1);
  await expect(view('JSON')).toBeChecked();
  await expect(filter).toHaveValue('kind:request');

  await openTab(page, 'Handshake');
  await page.getByRole('button', { name: /^Close faulty-server/ }).click();
  await expectFirstView();
});
