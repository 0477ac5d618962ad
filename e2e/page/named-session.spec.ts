import { behindGate } from '../support/gate.ts';
import { expect, inRepo, runCli, tempDir, test } from '../support/page.ts';
import { button, expectAccessible, region, resultOf, runEntry } from '../support/page-steps.ts';

test("the link of session start shows a terminal's calls, answers its question, and keeps the session alive", async ({
  page,
  own,
}) => {
  const home = tempDir();
  const cli = (...args: string[]) => runCli(args, { home });
  await own(Promise.resolve({ stop: () => cli('session', 'stop', 'shop') }));
  const server = behindGate(inRepo('e2e/servers/everyday-server.mjs'));
  const options = ['--port', '0', '--idle', '2s', '--timeout', '0'];
  const starting = cli('session', 'start', 'shop', ...options, '--', ...server.command);
  // The idle time begins after the start, so the page must be open by then.
  let link = '';
  await expect(async () => {
    link = JSON.parse((await cli('session', 'list', '--json')).stdout).sessions[0].link;
  }).toPass();
  await page.goto(link);
  await expect(page.getByRole('banner')).toContainText('--session shop');
  server.open();
  expect((await starting).stdout.trim()).toBe(link);

  await cli('call', 'pay', 'note=from-the-terminal', '--session', 'shop');
  await expect(region(page, 'Log')).toContainText(/tools\/call\s*pay/);

  expect((await cli('call', 'ask', '--session', 'shop')).code).toBe(7);
  await button(page, 'Decline').click();
  // Longer than the idle time.
  await page.waitForTimeout(3000);
  expect(await cli('answer', 'accept', '--session', 'shop', '--question', '1')).toMatchObject({
    code: 0,
    stdout: 'answers: decline\n',
    stderr: expect.stringContaining('answered in the page'),
  });
});

test('a session that was opened in the page has a name, and a terminal shares its state', async ({ page, inspect }) => {
  const { home, link } = await inspect(['--demo']);
  const cli = (...args: string[]) => runCli(args, { home });
  await expect(page.getByRole('banner')).toContainText('--session demo');
  await runEntry(page, 'create_task', { title: 'Typed in the page' });
  await expect(resultOf(page)).toContainText('Typed in the page');
  expect((await cli('call', 'list_tasks', '--session', 'demo')).stdout).toContain('Typed in the page');
  await expect(region(page, 'Log')).toContainText(/tools\/call\s*list_tasks/);
  await expectAccessible(page, 'header');

  await button(page, 'More for this server').click();
  await page.getByRole('menuitem', { name: 'Open a second session' }).click();
  await expect(page.getByRole('banner')).toContainText('--session demo-2');
  expect(JSON.parse((await cli('session', 'list', '--json')).stdout).sessions).toMatchObject([
    { name: 'demo', background: false, link },
    { name: 'demo-2' },
  ]);
  expect((await cli('session', 'stop', 'demo-2')).code).toBe(0);
  await expect(page.getByRole('navigation', { name: 'Servers' }).getByRole('listitem')).toHaveCount(1);
  expect((await cli('list', 'tools', '--session', 'demo')).code).toBe(0);
});
