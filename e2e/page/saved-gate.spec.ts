import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CART_CALLS, folderWithCalls, startOrders, toolCall } from '../support/orders.ts';
import { expect, targets, test } from '../support/page.ts';
import {
  button,
  chips,
  entry,
  expectAccessible,
  field,
  openTab,
  region,
  resultOf,
  runButton,
  statusOf,
} from '../support/page-steps.ts';

test('goes from a tool that was never called to its checks, and reads a second connection', async ({
  page,
  inspect,
  own,
}) => {
  const cwd = folderWithCalls(CART_CALLS);
  await inspect([(await own(startOrders('shared-cart email'))).url], { cwd });
  await openTab(page, 'Saved');
  await expect(region(page, 'Coverage')).toContainText('Covers 2 of 4 tools (50%)');
  await button(page, 'list_orders').click();
  await field(page, 'limit').fill('2');
  await runButton(page).click();
  await expect(statusOf(page)).toHaveText(/^ok/);

  await region(page, 'Selected tool').getByRole('button', { name: 'Save call' }).click();
  await expect(field(page, 'Value of check 1')).toHaveValue('2');
  await field(page, 'Reply does not contain').fill('@');
  await button(page, 'Add a check').click();
  await expect(field(page, 'Pointer of check 2')).toBeFocused();
  await field(page, 'Pointer of check 2').fill('/structuredContent/rows/*/email');
  await field(page, 'Kind of check 2').selectOption('is absent');
  await field(page, 'Send on a second connection').check();
  await page.reload();
  await region(page, 'Selected tool').getByRole('button', { name: 'Save call' }).click();
  await expect(field(page, 'Reply does not contain')).toHaveValue('@');
  await expectAccessible(page);
  await button(page, 'Save').click();
  await expect(page.getByRole('dialog')).toBeHidden();
  expect(JSON.parse(readFileSync(join(cwd, 'mcp-inspect.json'), 'utf8')).calls[2]).toMatchObject({
    session: 'second',
    expect: {
      notContains: '@',
      at: { '/structuredContent/rows': { length: 2 }, '/structuredContent/rows/*/email': { absent: true } },
    },
  });

  await openTab(page, 'Saved');
  await button(page, 'Run all').click();
  await expect(page.getByText('1 passed, 2 failed')).toBeVisible();
  await expect(region(page, 'Coverage').getByRole('button')).toHaveText(['close_shop']);
  await expect(region(page, 'Selected call')).toContainText('another client of the same running server');
  await expect(resultOf(page)).toContainText('tea');
  await entry(page, 'list_orders').click();
  await expect(region(page, 'Selected call')).toContainText(/email\s*Expected\s*not present\s*Actual\s*1 of 2 failed/);
  await expectAccessible(page);

  await expect(chips(page)).toHaveCount(2);
  await button(page, 'Show in the log').click();
  await expect(region(page, 'Log')).toContainText('show_cart');
  await expect(region(page, 'Log')).not.toContainText('add_to_cart');
});

test('says when the second connection waits for an answer, and Stop ends its call', async ({ page, inspect }) => {
  const onSecond = { session: 'second', capture: { id: '/structuredContent/id' } };
  const calls = [
    toolCall('creates', 'create_task', { title: 'Tea' }, onSecond),
    toolCall('assigns', 'assign_task', { id: '${id}' }, { session: 'second' }),
  ];
  await inspect(targets.modernDemo, { cwd: folderWithCalls(calls) });
  await openTab(page, 'Saved');
  await button(page, 'Run all').click();
  await button(page, 'Show it').click();
  await expect(button(page, 'Decline')).toBeVisible();
  await page.goBack();
  await button(page, 'Stop').click();
  await expect(page.getByText('1 passed, 1 skipped')).toBeVisible();
  await expect(button(page, 'Show it')).toBeHidden();
});
