import { fileURLToPath } from 'node:url';
import { type PythonSdk, uvRun } from '../../support/field.ts';
import { expect, test } from '../../support/page.ts';
import { entry, resultOf, runEntry } from '../../support/page-steps.ts';

const SERVER = fileURLToPath(new URL('server.py', import.meta.url));

// Each of the first four prints its traceback in another way.
const SETUPS: [name: string, project: PythonSdk, word: string][] = [
  ['mcp 2', 'mcp2', 'mcp2'],
  ['mcp 2 with Rich', 'fastmcp', 'mcp2'],
  ['fastmcp 3', 'mcp1', 'fastmcp'],
  ['fastmcp 4', 'fastmcp', 'fastmcp'],
  ['mcp 1', 'mcp1', 'mcp1'],
];

for (const [name, project, word] of SETUPS) {
  test(`${name}: Run leads to the line that threw, or says how to get it`, async ({ page, inspect }) => {
    test.slow();
    await inspect(['-e', 'FASTMCP_CHECK_FOR_UPDATES=off', '--', ...uvRun(project, SERVER, word)]);
    await entry(page, 'divide').waitFor({ timeout: 60_000 });
    await runEntry(page, 'divide', { a: '1', b: '0' });
    const result = resultOf(page);
    if (word === 'mcp1') {
      await result.getByText('No stack trace came with this call').click();
      await expect(result).toContainText('logging.exception');
      return;
    }
    const stack = result.getByRole('region', { name: 'Stack trace' });
    await expect(stack.locator('mark')).toContainText('return Share(quotient=a // b', { timeout: 30_000 });
    await expect(stack.locator('mark')).toBeInViewport();
    await expect(stack.getByText(/^ZeroDivisionError: .*by zero$/).first()).toBeVisible();
    await expect(stack.getByRole('link').first()).toHaveAttribute('href', /^vscode:\/\/file\/.*\/server\.py:\d+$/);
  });
}
