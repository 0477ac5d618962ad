import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, startInspector, targets, tempDir, test } from '../support/page.ts';
import { button, chips, choose, entry, field, openTab, region, runEntry, tab } from '../support/page-steps.ts';

/** A server that notes each of its starts. */
function countedServer() {
  const file = join(tempDir(), 'pids');
  writeFileSync(file, '');
  return {
    argv: [...targets.faulty, '--pid-file', file],
    starts: () => readFileSync(file, 'utf8').split('\n').length - 1,
  };
}

test('the token leaves the address bar, and a reload or second tab starts nothing', async ({
  page,
  context,
  inspect,
}) => {
  const server = countedServer();
  const { origin, token } = await inspect(server.argv);
  await expect(chips(page)).toHaveText(/connected faulty-server 1.0.0 · stdio · 2025-11-25/);
  await expect(page).toHaveTitle('faulty-server · mcp-inspect');
  expect(page.url()).not.toContain(token);

  await choose(page, 'ask_client');
  await field(page, 'method').fill('半成品');
  const second = await context.newPage();
  await second.goto(origin);
  await choose(second, 'ask_client');
  await expect(field(second, 'method')).toHaveValue('半成品');
  await page.reload();
  await expect(field(page, 'method')).toHaveValue('半成品');
  expect(server.starts()).toBe(1);
});

test('without the right token the page explains, and takes a pasted link', async ({ page, own }) => {
  const { origin, link } = await own(startInspector(targets.faulty));
  await page.goto(origin);
  await expect(page.getByText('Open the link from your terminal')).toBeVisible();
  await page.getByLabel('Link or token').fill('not-the-token');
  await page.keyboard.press('Enter');
  await expect(page.getByText('This token is not valid')).toBeVisible();
  await page.getByLabel('Link or token').fill(` ${link} `);
  await page.keyboard.press('Enter');
  await expect(entry(page, 'ok')).toBeVisible();
});

test('a tab from an earlier run keeps what it shows and starts nothing', async ({ page, inspect, own }) => {
  const server = countedServer();
  const first = await inspect(server.argv);
  await choose(page, 'ask_client');
  await field(page, 'method').fill('typed');
  await expect(region(page, 'Log')).toContainText('tools/list');
  await first.stop();
  await expect(page.getByText('mcp-inspect has stopped')).toBeVisible();
  await expect(chips(page)).toContainText('offline');
  await expect(region(page, 'Log')).toContainText('tools/list');

  const next = await own(startInspector(['--port', new URL(first.origin).port], { home: first.home }));
  await expect(page.getByText('This tab is from an earlier run')).toBeVisible();
  await expect(field(page, 'method')).toHaveValue('typed');
  await page.getByLabel('Link or token').fill(next.link);
  await button(page, 'Open').click();
  await expect(page.getByRole('heading', { name: 'Connect to an MCP server' })).toBeVisible();
  expect(server.starts()).toBe(1);
});

test('a failed start shows exit code and stderr, and Retry tries again', async ({ page, inspect }) => {
  const server = countedServer();
  await inspect(['--protocol', '2025-11-25', ...server.argv, '--exit-at-start', '7']);
  await expect(page.getByRole('tabpanel').getByRole('alert')).toContainText('code 7');
  await expect(region(page, 'Last lines of output')).toHaveText('fatal: cannot start');
  await expect(chips(page)).toContainText('failed');
  await button(page, 'Retry').click();
  await expect.poll(server.starts).toBe(2);
});

test('a server that never answers shows what is awaited, and can be cancelled', async ({ page, inspect }) => {
  await inspect([...targets.faulty, '--never-answer']);
  await expect(page.getByText(/Waiting for a reply to .*initialize/)).toBeVisible();
  await expect(page.getByRole('timer')).toHaveText(/^([2-9]|\d\d) s$/);
  await button(page, 'Cancel').click();
  await expect(chips(page)).toContainText('disconnected');
});

test('a crash, a restart and a disconnect keep the log and the form', async ({ page, inspect }) => {
  await inspect(targets.faulty);
  await choose(page, 'ask_client');
  await field(page, 'method').fill('typed');
  await runEntry(page, 'exit_during_call');
  await expect(page.getByRole('alert').filter({ has: button(page, 'Retry') })).toContainText('code 3');
  await choose(page, 'ask_client');
  await expect(field(page, 'method')).toHaveValue('typed');

  await button(page, 'Restart').click();
  await expect(chips(page)).toHaveText(/^connected/);
  await expect(button(page, 'Retry')).toBeHidden();
  await button(page, 'Disconnect').click();
  await expect(button(page, 'Connect again')).toBeVisible();
  await expect(field(page, 'method')).toHaveValue('typed');
  await region(page, 'Log')
    .getByPlaceholder(/filter/i)
    .fill('tool:exit_during_call');
  await expect(region(page, 'Log').getByText('exit_during_call').first()).toBeVisible();
});

test('restarts on a pinned revision, and negotiates again', async ({ page, inspect }) => {
  await inspect(targets.demo);
  await expect(chips(page)).toContainText('2026-07-28');
  for (const [item, revision] of [
    ['Restart on 2025-03-26', '2025-03-26'],
    ['Restart and negotiate', '2026-07-28'],
  ] as const) {
    await button(page, 'Restart on another protocol').click();
    await page.getByRole('menuitem', { name: item }).click();
    await expect(chips(page)).toHaveText(new RegExp(`^connected.*${revision}`));
  }
});

test('tabs work by keyboard and Back, and the theme is kept', async ({ page, inspect }) => {
  const { origin } = await inspect(targets.demo);
  const selected = page.getByRole('tablist', { name: 'Views' }).getByRole('tab', { selected: true });
  await expect(selected).toHaveText(/^Tools \d+$/);
  await selected.press('ArrowRight');
  await expect(selected).toHaveText(/^Resources \d+$/);
  await expect(selected).toBeFocused();
  await page.goBack();
  await expect(selected).toHaveText(/^Tools/);
  await expect(button(page, 'Run')).toBeVisible();

  await button(page, 'Theme').click();
  await page.getByRole('menuitem', { name: 'Dark' }).click();
  await page.goto(`${origin}/#session=gone&tab=prompts`);
  await page.reload();
  await expect(selected).toHaveText(/^Prompts \d+$/);
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark');
  await expect(button(page, 'Run')).toBeVisible();
});

test('going to Breakpoints in the bar leaves the tab that was opened from More', async ({ page, inspect }) => {
  await inspect(targets.demo, { cwd: tempDir() });
  await openTab(page, 'Breakpoints');
  await field(page, 'Hold frames that match').fill('tool:list_tasks');
  await button(page, 'Add').click();
  await expect(region(page, 'Breakpoints').getByRole('listitem')).toHaveCount(1);
  await openTab(page, 'Timing');
  await tab(page, 'Timing').press('ArrowRight');
  await expect(page.getByRole('tabpanel', { name: /^Breakpoints/ })).toBeVisible();
  await page.keyboard.press('ArrowLeft');
  await expect(tab(page, 'Timing')).toBeFocused();
});

test('Tab closes a menu, and gives the focus back to its button', async ({ page, inspect }) => {
  await inspect(targets.demo);
  await expect(button(page, 'Run')).toBeVisible();
  for (const key of ['Tab', 'Shift+Tab']) {
    await button(page, 'More').press('Enter');
    await expect(page.getByRole('menu')).toBeFocused();
    await page.keyboard.press('ArrowDown');
    await page.keyboard.press(key);
    await expect(page.getByRole('menu')).toBeHidden();
    await expect(button(page, 'More')).toBeFocused();
  }
});
