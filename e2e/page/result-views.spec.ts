import { scripted } from '../support/check.ts';
import { expect, test } from '../support/page.ts';
import { button, expectAccessible, resultOf, runEntry } from '../support/page-steps.ts';

test('a list of like objects is one sortable table, and its tree has previews', async ({ page, inspect }) => {
  const orders = Array.from({ length: 150 }, (_, at) => ({
    id: at + 1,
    city: at % 2 ? '北京' : '<b>Oslo</b>',
    total: ((at * 7) % 150) + 0.5,
    paid: at % 3 === 0,
    lines: [{ sku: `s-${at}` }],
  }));
  const content = orders.map((order) => ({ type: 'text', text: JSON.stringify(order, null, 2) }));
  await inspect(
    scripted({
      tools: [{ name: 'orders', inputSchema: { type: 'object' }, outputSchema: { type: 'object' } }],
      methods: { 'tools/call': { result: { content, structuredContent: { result: orders } } } },
    }),
  );
  await runEntry(page, 'orders');
  const result = resultOf(page);
  const rows = result.getByRole('table', { name: '150 rows of result' }).getByRole('row');
  await expect(rows).toHaveCount(101);
  await expect(rows.nth(1)).toContainText('"<b>Oslo</b>"');
  await expect(result).toContainText('The text only repeats this.');
  await expect(result.getByText('text', { exact: true })).toHaveCount(0);

  await button(page, 'id').click();
  await button(page, 'id').press('Enter');
  await expect(result.getByRole('columnheader', { name: 'id', exact: true })).toHaveAttribute(
    'aria-sort',
    'descending',
  );
  await expect(rows.nth(1).getByRole('cell').first()).toHaveText('150');
  await rows.nth(1).getByRole('button').click();
  await expect(rows.nth(2)).toContainText('sku: "s-149"');
  await expectAccessible(page, '[aria-label=Result]');

  await result.getByRole('radio', { name: 'JSON' }).check();
  await expect(button(page, '1: {id: 2, city: "北京", total: 7.5, paid: false, lines: […]}')).toBeVisible();
  await button(page, 'Show both').click();
  await expect(result.getByText('text', { exact: true })).toHaveCount(25);
});
