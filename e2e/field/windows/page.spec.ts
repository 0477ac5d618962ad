// The page is served from Wine, and driven by Linux's Chromium.
import { doMainJob } from '../../support/main-job.ts';
import { test as base, expect } from '../../support/page.ts';
import { button, choose, entry, field, region, resultOf, runButton, runEntry } from '../../support/page-steps.ts';
import { paste } from './powershell.ts';
import { editableServer, host, installServers, marker } from './servers.ts';
import { DEMO, Windows } from './wine.ts';

const test = base.extend<{ windows: Windows; serve(args: string[]): Promise<void> }>({
  windows: async ({ own }, use) => use(await own(Promise.resolve(new Windows()))),
  serve: ({ windows, page }, use) =>
    use(async (args) => void (await page.goto((await windows.startInspector(args)).link))),
});
// Wine starts a process slowly.
test.describe.configure({ timeout: 240_000 });
const SLOWLY = { timeout: 90_000 };

test('the main job, and a copied command that makes the same call in PowerShell 7', async ({
  page,
  context,
  windows,
  serve,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await serve([...DEMO, '--modern-only']);
  await entry(page, 'list_tasks').waitFor(SLOWLY);
  await doMainJob(page, {
    firstTool: 'list_tasks',
    tool: ['create_task', { title: '写文档' }, 'Matches outputSchema'],
    resource: ['task', { id: '1' }, 'priority'],
    prompt: ['plan_day', {}, 'Plan my day'],
    revision: '2026-07-28',
  });

  const title = `it's "$HOME" \`n ‘中文’ C:\\a b\\`;
  await page.getByRole('tab', { name: /^Tools/ }).click();
  await choose(page, 'create_task');
  await field(page, 'title').fill(title);
  await region(page, 'Selected tool').getByRole('button', { name: 'Copy' }).click();
  await page.getByRole('menuitem', { name: 'As an mcp-inspect command' }).click();
  const copied = () => page.evaluate<string>('navigator.clipboard.readText()');
  await expect.poll(copied).toContain('create_task');

  expect(await paste(windows, await copied())).toContain(JSON.stringify(title));
});

test('Watch restarts a server behind a .cmd file, and leaves none of the old one', async ({ page, windows, serve }) => {
  const { word, count } = marker();
  const server = editableServer(windows, word);
  await serve(['--watch', ...server.argv]);
  await entry(page, 'greet').waitFor(SLOWLY);
  await runEntry(page, 'greet', { name: '小明' });
  await expect(resultOf(page)).toContainText('Hello, 小明');

  server.edit();
  await expect(page.getByText('After the restart: 1 added, 1 removed')).toBeVisible(SLOWLY);
  await runButton(page).click();
  await expect(resultOf(page)).toContainText('Welcome, 小明');
  expect(count()).toBe(1);
});

test("a host starts the page's entry for a tap, and the page follows its call", async ({ page, windows, serve }) => {
  installServers(windows);
  await serve([]);
  await button(page, 'Set up a tap').click();
  await page.getByRole('dialog').getByLabel('The server’s command or URL').fill('.\\run.cmd "D:\\资料 库"');
  const text = region(page, 'Config entry').locator('pre');
  await expect(text).toContainText('资料 库');
  const [written] = Object.values(JSON.parse(await text.innerText()).mcpServers);
  await page.keyboard.press('Escape');

  const { stdout, stderr } = await windows.run(host({ ...written, cwd: 'C:\\' }, 'environment'));
  expect(stdout, stderr).toContain(JSON.stringify(['D:\\资料 库']));
  await expect(region(page, 'Log').getByText('environment', { exact: true })).toBeVisible(SLOWLY);
});
