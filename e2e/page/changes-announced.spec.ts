import { expect, startHttpDemo, targets, test } from '../support/page.ts';
import { button, region, runEntry } from '../support/page-steps.ts';

for (const [revision, transport] of [
  ['2026-07-28', 'stdio'],
  ['2026-07-28', 'HTTP'],
  ['2025-11-25', 'HTTP'],
]) {
  test(`a changed list and a log message arrive, in ${revision} over ${transport}`, async ({ page, inspect, own }) => {
    const target = transport === 'stdio' ? targets.demo : [(await own(startHttpDemo())).url];
    await inspect(['--protocol', revision, ...target]);
    const resources = page.getByRole('tab', { name: /^Resources/ });
    await expect(resources).toContainText('15');
    await button(page, 'Client settings').click();
    await page.getByLabel('Log level').selectOption('info');
    await page.getByRole('dialog').getByRole('button', { name: 'Save', exact: true }).click();
    await runEntry(page, 'create_task', { title: '写文档' });
    await expect(resources).toContainText('16');
    await expect(region(page, 'Log')).toContainText('info board: Created task');
  });
}
