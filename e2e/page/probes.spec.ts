import { scripted } from '../support/check.ts';
import { expect, test } from '../support/page.ts';
import { button } from '../support/page-steps.ts';

test('the page sends the probes of check on a click, and shows what they find', async ({ page, inspect }) => {
  await inspect(scripted({ capabilities: { tools: {}, logging: {} } }));
  await page.getByRole('tab', { name: /^Findings/ }).click();
  await expect(page.getByText('No findings so far')).toBeVisible();
  await button(page, 'Send test requests').click();
  await expect(page.getByRole('article', { name: 'required-method' })).toContainText('logging/setLevel');
});
