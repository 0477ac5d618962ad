import { expect, test } from '../support/page.ts';
import { expectAccessible, region, resultOf, runEntry } from '../support/page-steps.ts';
import { inRepo } from '../support/paths.ts';

const SERVER = inRepo('e2e/servers/throwing-server.mjs');
const ERROR = "TypeError: Cannot read properties of undefined (reading 'city')";

test('Run leads to the line that threw in a Node server', async ({ page, inspect }) => {
  await inspect(['--', process.execPath, SERVER]);
  const result = resultOf(page);
  const thrownLine = result.getByRole('region', { name: 'Stack trace' }).locator('mark');

  await runEntry(page, 'logs', { name: 'Bob' });
  await expect(thrownLine).toHaveText('12 return customers[name].city;');
  await expect(thrownLine).toBeInViewport();
  const link = result.getByRole('link', { name: 'throwing-server.mjs:12' });
  await expect(link).toHaveAttribute('href', /^vscode:\/\/file\/.*\/throwing-server\.mjs:12$/);
  await expect(result.getByText(/mcp\.js:\d+$/).first()).toBeHidden();
  await expect(region(page, 'Server output')).toContainText('Looking for Bob');
  await expectAccessible(page);
  await result.getByRole('combobox', { name: /editor/ }).selectOption('PyCharm');
  await expect(link).toHaveAttribute('href', /^pycharm:\/\/open\?file=.*throwing-server\.mjs&line=12$/);

  await runEntry(page, 'swallowed', { name: 'Bob' });
  await result.getByText('No stack trace came with this call').click();
  await expect(result).toContainText('The TypeScript SDK sends only its message');

  await runEntry(page, 'crashes', { name: 'Bob' });
  await expect(thrownLine).toHaveText('12 return customers[name].city;');

  await page.getByLabel('Filter the log').fill('tool:logs');
  await page.keyboard.press('Tab');
  const row = page.getByText(`${ERROR} (throwing-server.mjs:12)`);
  await expect(row).toHaveCount(1);
  await row.click();
  await expect(region(page, 'Stack trace').locator('mark')).toHaveCount(2);
});
