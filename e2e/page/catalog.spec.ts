import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { cliPath, expect, inRepo, startHttpDemo, targets, tempDir, test } from '../support/page.ts';
import { choose, field, openTab, previewOf, resultOf, runButton, runEntry, statusOf } from '../support/page-steps.ts';
import { needsPosix } from '../support/posix.ts';

const options = (page) => page.getByRole('listbox', { name: /^The server/ }).getByRole('option');

test('10,000 tools are searched and walked by keyboard, and the address holds the selection', async ({
  page,
  inspect,
}) => {
  await inspect([...targets.load, '--tools', '10000']);
  await expect(options(page).first()).toHaveAttribute('aria-setsize', '10000');
  expect(await options(page).count()).toBeLessThan(60);

  // Rows are 44 px high. A scroll or a taller window must leave no gap.
  await page.getByRole('listbox', { name: /tools/ }).evaluate((list) => list.scrollTo(0, 5000 * 44));
  await expect(page.getByRole('option', { name: /^tool_05001/ })).toBeInViewport();
  await page.setViewportSize({ width: 1440, height: 2000 });
  await expect(page.getByRole('option', { name: /^tool_05022/ })).toBeInViewport();

  await page.getByRole('listbox', { name: /tools/ }).press('End');
  await expect(page.getByRole('option', { name: /^tool_10000/, selected: true })).toBeInViewport();
  await page.getByRole('searchbox', { name: 'Filter tools' }).fill('NUMBER 9876');
  await expect(options(page)).toHaveCount(1);
  await page.keyboard.press('ArrowDown');
  await expect(previewOf(page)).toContainText('tool_09876');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(resultOf(page)).toContainText('tool_09876 called');

  await choose(page, 'echo');
  await page.goBack();
  await page.reload();
  await expect(page.getByRole('option', { name: /^tool_09876/, selected: true })).toBeInViewport();
  await expect(resultOf(page)).toContainText('tool_09876 called');
});

test('drafts and runs outlive a tab switch, a reload, a second tab, a crash and a restart', async ({
  page,
  context,
  inspect,
}) => {
  await inspect(targets.faulty);
  await runEntry(page, 'slow', { ms: '1' });
  await expect(statusOf(page)).toHaveText(/^ok/);
  await field(page, 'ms').fill('2');
  async function expectKept(tab) {
    await expect(field(tab, 'ms')).toHaveValue('2');
    await expect(resultOf(tab)).toContainText('done');
  }

  await openTab(page, 'Handshake');
  await openTab(page, 'Tools');
  await expectKept(page);
  await page.reload();
  await expectKept(page);
  const second = await context.newPage();
  await second.goto(page.url());
  await expectKept(second);
  await second.close();

  await runEntry(page, 'exit_during_call');
  await expect(resultOf(page)).toContainText('fatal: out of cheese');
  await choose(page, 'slow');
  await expectKept(page);
  await expect(runButton(page)).toBeDisabled();
  await expect(runButton(page)).toHaveAccessibleDescription(/not connected/);
  await page
    .getByRole('button', { name: /^Restart/ })
    .first()
    .click();
  await expect(runButton(page)).toBeEnabled();
  await expectKept(page);

  await runButton(page).click();
  const runs = resultOf(page).getByRole('listitem');
  await expect(runs).toHaveText([/"ms":2/, /"ms":1/]);
  await runs
    .last()
    .getByRole('button', { name: /"ms":1/ })
    .click();
  await expect(runs.last().getByRole('button', { name: /"ms":1/ })).toHaveAttribute('aria-current', 'true');
  await runs.last().getByRole('button', { name: 'Put back in the form' }).click();
  await expect(field(page, 'ms')).toHaveValue('1');
});

test('the preview is the frame that is sent, with its _meta', async ({ page, inspect }) => {
  await inspect(targets.faulty);
  await choose(page, 'echo_request');
  await page.getByRole('button', { name: 'Edit _meta' }).click();
  const meta = page.getByRole('textbox', { name: '_meta' });
  await meta.fill('{"trace":');
  await expect(previewOf(page)).toContainText('_meta is not JSON yet');
  await expect(runButton(page)).toBeDisabled();
  await meta.fill('{"trace":9007199254740993}');
  await expect(previewOf(page).locator('pre')).toContainText('"trace": 9007199254740993');
  const previewed = await previewOf(page).locator('pre').innerText();
  await meta.press('ControlOrMeta+Enter');
  await resultOf(page).getByRole('radio', { name: 'Source' }).check();
  await expect(resultOf(page).locator('pre')).toHaveText(previewed.replace(/\s/g, ''));
});

test('a copied command and a copied curl make the same call', async ({ page, context, inspect, own }) => {
  needsPosix('a POSIX shell');
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await inspect([(await own(startHttpDemo(targets.modernDemo))).url]);
  const title = `it's "$HOME" \`id\` \\ 中文`;
  await choose(page, 'create_task');
  await field(page, 'title').fill(title);
  for (const format of ['As an mcp-inspect command', 'As curl']) {
    await page.evaluate("navigator.clipboard.writeText('')");
    await page.getByRole('region', { name: 'Selected tool' }).getByRole('button', { name: 'Copy' }).click();
    await page.getByRole('menuitem', { name: format }).click();
    const copied = () => page.evaluate<string>('navigator.clipboard.readText()');
    await expect.poll(copied).not.toBe('');
    const command = (await copied()).replace(/^mcp-inspect/, '"$NODE" "$CLI"');
    const env = { PATH: process.env.PATH, NODE: process.execPath, CLI: cliPath, MCP_INSPECT_HOME: tempDir() };
    const { stdout } = await promisify(execFile)('sh', ['-c', command], { env });
    expect(stdout).toContain(JSON.stringify(title));
  }
});

test('duplicate and missing names survive, and faulty lists are explained', async ({ page, inspect }) => {
  await inspect([process.execPath, inRepo('e2e/servers/odd-catalog-server.mjs')]);
  await expect(options(page)).toHaveCount(9);
  const entry = page.getByRole('region', { name: 'Selected tool' });
  await page.getByRole('option', { name: /^twin duplicate/ }).click();
  await expect(entry).toContainText('The younger twin.');
  await page
    .getByRole('option', { name: /^\(no name\)/ })
    .first()
    .click();
  await expect(entry).toContainText('It has no name.');
  await openTab(page, 'Prompts');
  await expect(page.getByRole('tabpanel')).toContainText('prompts/list failed with -32603The prompt folder is missing');
  await openTab(page, 'Resources');
  await expect(page.getByRole('tabpanel')).toContainText('does not declare the “resources” capability');

  await inspect([...targets.faulty, '--cursor-loop', '--no-templates']);
  await expect(options(page)).toHaveText([/^first_page/, /^second_page/]);
  await expect(page.getByRole('tabpanel')).toContainText('tools/list repeats a cursor');
  await openTab(page, 'Resources');
  await runButton(page).click();
  await expect(resultOf(page)).toContainText('a note');
});

test('hostile text stays text', async ({ page, inspect }) => {
  const { origin } = await inspect([...targets.faulty, '--hostile-catalog']);
  await expect(page.getByRole('region', { name: 'Selected tool' })).toContainText('<script>window.injected=1</script>');
  const markup = page.getByRole('tabpanel').locator('script, img, a[href^="javascript" i]');
  await expect(markup).toHaveCount(0);
  await runEntry(page, 'hostile_text');
  await resultOf(page).getByRole('radio', { name: 'Markdown' }).first().check();
  await expect(resultOf(page).locator('.markdown')).toContainText('<script>window.injected=1</script>');
  await expect(markup).toHaveCount(0);
  await resultOf(page).getByRole('button', { name: 'Open', exact: true }).click();
  await expect(page.getByRole('tabpanel')).toContainText('does not list this resource');
  expect(await page.evaluate('[window.injected, location.origin]')).toEqual([undefined, origin]);
});

for (const protocol of ['2025-11-25', '2026-07-28']) {
  test(`a subscribed resource is read again when it changes, in ${protocol}`, async ({ page, inspect }) => {
    await inspect(['--protocol', protocol, ...targets.demo]);
    await openTab(page, 'Resources');
    await runEntry(page, 'task', { id: '2' });
    await expect(resultOf(page)).toContainText('done: false');
    await page.getByRole('button', { name: 'Subscribe' }).click();
    await expect(page.getByRole('button', { name: 'Subscribe', pressed: true })).toBeVisible();

    const other = await page.context().newPage();
    await other.goto(page.url());
    await openTab(other, 'Tools');
    await runEntry(other, 'complete_task', { id: '2' });
    await page.bringToFront();
    await expect(resultOf(page)).toContainText('done: true');
  });
}

test('prompt arguments are completed, and a destructive tool is marked', async ({ page, inspect }) => {
  await inspect(targets.demo);
  await choose(page, 'delete_task');
  await expect(
    page.getByRole('region', { name: 'Selected tool' }).getByTitle('The tool declares destructiveHint'),
  ).toBeVisible();
  await runEntry(page, 'list_tasks');
  await expect(resultOf(page)).toContainText('Matches outputSchema');

  await openTab(page, 'Prompts');
  await choose(page, 'standup');
  await field(page, 'language').fill('Es');
  await page.getByRole('option', { name: 'Español' }).click();
  await expect(previewOf(page)).toContainText('"language": "Español"');
});
