import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inRepo, startCli, startHttpDemo, targets, tempDir, test } from '../support/page.ts';
import { button, chips, entry, field, openTab, region, tab } from '../support/page-steps.ts';
import { connectHost, startHttpTap, tapEntry } from '../support/tap.ts';
import { ADD_TOOL, BREAK, RELOADED_SERVER, watchedServer } from '../support/tap-watch.ts';

const create = (title) => ({ name: 'create_task', arguments: { title } });

async function addBreakpoint(page, filter, direction = 'To server') {
  await openTab(page, 'Breakpoints');
  await page.getByLabel('Hold frames that match', { exact: true }).fill(filter);
  await page.getByRole('radio', { name: direction }).check();
  await button(page, 'Add').click();
  await expect(region(page, 'Breakpoints').getByRole('listitem').last()).toContainText(filter);
}

async function rewrite(page, label, before, after) {
  const editor = page.getByRole('textbox', { name: label });
  await expect(editor).toContainText(before);
  await editor.fill((await editor.innerText()).replace(before, after));
}

test('edits a held call, and the host receives the changed result', async ({ page, inspect, own }) => {
  const home = tempDir();
  const host = await own(connectHost('2025-11-25', tapEntry(targets.demo, home)));
  await host.listTools();
  await inspect([], { home });
  await expect(page.getByText('Watching test-host 1 live.')).toBeVisible();
  await expect(entry(page, 'create_task')).toBeVisible();

  await addBreakpoint(page, 'tool:create_task');
  const edited = host.callTool(create('Write docs'));
  await rewrite(page, 'Frame to send', 'Write docs', '写文档');
  await button(page, 'Continue with the edit').click();
  expect((await edited).structuredContent.title).toBe('写文档');

  await region(page, 'Log').getByText('edited at a breakpoint').click();
  await expect(region(page, 'Log').getByRole('row', { selected: true })).toContainText('写文档');
  await page.getByRole('radio', { name: 'Others' }).check();
  await expect(region(page, 'Log')).toContainText('Write docs');

  const refused = host.callTool(create('Never')).catch(({ message }) => message);
  await page.getByRole('radio', { name: 'Answer with an error' }).check();
  await rewrite(page, 'Answer', 'Internal error', 'Try later');
  await page.keyboard.press('Control+Enter');
  expect(await refused).toContain('Try later');

  const waiting = host.callTool(create('Survives a reload'));
  await tab(page, 'Tools').click();
  await page.reload();
  await expect(page.getByText('Held on its way to the server:')).toBeVisible();
  await button(page, 'Continue').click();
  expect((await waiting).structuredContent.title).toBe('Survives a reload');
});

test('a host started from the page’s entry appears, and its call runs on our own session', async ({
  page,
  inspect,
  own,
}) => {
  const { home } = await inspect([], { cwd: inRepo('e2e/servers') });
  await button(page, 'Set up a tap').click();
  await page.getByRole('dialog').getByLabel('The server’s command or URL').fill('BOARD=blue node faulty-server.mjs');
  const text = region(page, 'Config entry').locator('pre');
  await expect(text).toContainText('faulty-server.mjs');
  const written = JSON.parse(await text.innerText()).mcpServers['faulty-server'];
  expect(written.env).toEqual({ BOARD: 'blue', MCP_INSPECT_HOME: home });
  expect(written.args).not.toContain('--watch');
  await page.getByLabel('Restart the server on each save').check();
  await expect(text).toContainText(/"tap",\s*"--watch",/);
  await page.keyboard.press('Escape');

  // As a desktop host would start it: in another folder, with nothing on its PATH.
  const host = await own(connectHost('2025-11-25', { ...written, cwd: '/', env: { ...written.env, PATH: '/none' } }));
  await host.listTools();
  await host.callTool({ name: 'environment', arguments: {} });
  await region(page, 'Log').getByText('environment', { exact: true }).click();
  await button(page, 'Open in form').click();
  await expect(chips(page)).toHaveCount(1);
  await button(page, 'Try it yourself').click();
  await expect(page.getByRole('dialog')).toContainText('It gets the environment variables that the host gave it.');
  await button(page, 'Start the server').click();
  await button(page, 'Run').click();
  await expect(chips(page)).toHaveCount(2);
  await expect(region(page, 'Result')).toContainText(/BOARD\W+blue/);
});

test('an HTTP tap waits for its host, and a busy page only lists it', async ({ page, inspect, own }) => {
  const cwd = tempDir();
  const { home } = await inspect(['--demo'], { cwd });
  const tap = await own(startHttpTap((await own(startHttpDemo())).url, { home }));
  await button(page, 'Taps 1').click();
  await expect(chips(page)).toHaveCount(1);
  await page.getByRole('list', { name: 'Running taps' }).getByRole('button').click();
  await expect(page.getByText('Waiting for a host')).toBeVisible();

  const host = await own(connectHost('2026-07-28', tap.url));
  await host.listTools();
  await host.callTool(create('From the host'));
  await region(page, 'Log').getByText('create_task', { exact: true }).click();
  await button(page, 'Open in form').click();
  await expect(field(page, 'title')).toHaveValue('From the host');

  await region(page, 'Selected tool').getByRole('button', { name: 'Save call' }).click();
  await page.getByRole('dialog').getByLabel('Name', { exact: true }).fill('as the host did');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toBeHidden();
  const [saved] = JSON.parse(readFileSync(join(cwd, 'mcp-inspect.json'), 'utf8')).calls;
  expect(saved.params).toEqual(create('From the host'));

  await tap.stop();
  await expect(tab(page, 'Breakpoints')).toBeHidden();
  await expect(field(page, 'title')).toHaveValue('From the host');
});

test('a server that crashes at once under a host still shows why', async ({ page, inspect, own }) => {
  const { home } = await inspect();
  await expect(button(page, 'Set up a tap')).toBeVisible();
  const crash = 'console.error("KeyError: NOTES" + "_DB"); process.exit(1)';
  await startCli(['tap', '--', process.execPath, '-e', crash], { home }).finished;
  await expect(page.getByRole('tabpanel')).toContainText('KeyError: NOTES_DB');

  await own(connectHost('2025-11-25', tapEntry(targets.faulty, home)));
  await button(page, 'Follow it').click();
  await expect(page.getByText('Watching test-host 1 live.')).toBeVisible();
});

test('edits a reply on our own session', async ({ page, inspect }) => {
  await inspect(['--demo']);
  await addBreakpoint(page, 'tool:create_task', 'To client');
  await tab(page, 'Tools').click();
  await entry(page, 'create_task').click();
  await field(page, 'title').fill('Real title');
  await button(page, 'Run').click();
  await button(page, 'Review').click();
  await rewrite(page, 'Frame to send', '"title": "Real title"', '"title": "Changed title"');
  await button(page, 'Continue with the edit').click();
  await tab(page, 'Tools').click();
  await expect(region(page, 'Result')).toContainText('Changed title');
});

test('follows a watching tap through a broken save, and marks what the tap wrote', async ({ page, inspect, own }) => {
  const { entry: watched, home, save } = watchedServer(RELOADED_SERVER);
  const host = await own(connectHost('2025-11-25', watched));
  await host.listTools();
  await inspect([], { home });
  await expect(entry(page, 'greet')).toBeVisible();
  const rows = region(page, 'Log').getByRole('row');

  save(BREAK);
  await expect(rows.filter({ hasText: 'sent by the tap' })).toContainText('initialize');
  await expect(host.listTools()).rejects.toThrow('SyntaxError');
  await rows.filter({ hasText: 'answered by the tap' }).click();
  await expect(page.getByText('The tap wrote this reply')).toBeVisible();
  await expect(entry(page, 'greet')).toBeVisible();

  save(ADD_TOOL);
  await expect(entry(page, 'wave')).toBeVisible();
});
