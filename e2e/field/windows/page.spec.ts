// The page is served from Wine, and driven by Linux's Chromium.
import { readFileSync } from 'node:fs';
import { doMainJob } from '../../support/main-job.ts';
import { test as base, expect, inRepo } from '../../support/page.ts';
import { button, choose, entry, field, region, resultOf, runButton, runEntry } from '../../support/page-steps.ts';
import { readEvents } from '../../support/traced.ts';
import { host, installServers, marker } from './servers.ts';
import { CLI, DEMO, PROJECT, Windows } from './wine.ts';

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

  // npm installs a command as a .ps1 script that passes on $args. This one adds a trace.
  windows.write({
    'bin/mcp-inspect.ps1': `$first, $rest = $args; & node '${CLI}' $first --trace copied.jsonl $rest`,
    'pasted.ps1': `$env:PATH += ';${PROJECT}\\bin'\n${await copied()}`,
  });
  windows.startPowerShell('pasted.ps1');
  const trace = windows.path(`${PROJECT}\\copied.jsonl`);
  await expect(() => expect(readEvents(trace).at(-1).type).toBe('close')).toPass(SLOWLY);
  const call = readEvents(trace).find(({ text }) => text?.includes('"tools/call"'));
  expect(JSON.parse(call.text).params.arguments).toEqual({ title });
});

test('Watch restarts a server behind a .cmd file, and leaves none of the old one', async ({ page, windows, serve }) => {
  const { word, count } = marker();
  const source = `${readFileSync(inRepo('e2e/servers/editable-server.mjs'), 'utf8')}\nsetInterval(() => {}, 1000);`;
  windows.write({ '源 码/服务.mjs': source, 'run.cmd': `@node %1 ${word}\r\n` });
  await serve(['--watch', 'run', '源 码\\服务.mjs']);
  await entry(page, 'greet').waitFor(SLOWLY);
  await runEntry(page, 'greet', { name: '小明' });
  await expect(resultOf(page)).toContainText('Hello, 小明');

  windows.write({ '源 码/服务.mjs': source.replace('Hello', 'Welcome').replace("name: 'hang'", "name: 'wave'") });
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
