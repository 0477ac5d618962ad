import { expect, test } from '../../support/page.ts';
import { resultOf, runEntry } from '../../support/page-steps.ts';
import { testInPage } from '../sdk-page.ts';
import { SDKS } from '../servers.ts';

testInPage(SDKS.rmcp);

test('a panic in a tool is shown beside the call, which is still waiting', async ({ page, inspect }) => {
  await inspect(SDKS.rmcp.argv());
  await runEntry(page, 'divide', { a: '1', b: '0' });
  await expect(resultOf(page)).toContainText(/panicked at src\/main\.rs, line \d+: "attempt to divide by zero"/);
});
