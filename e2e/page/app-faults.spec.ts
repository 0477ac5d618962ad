import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { startAppListeners } from '../support/app-server.ts';
import { expect, targets, tempDir, test } from '../support/page.ts';
import { button, expectAccessible, runEntry } from '../support/page-steps.ts';
import {
  appOf,
  chooseForView,
  dropFaultsOfViews,
  expectAllStepsDone,
  frameOf,
  problemsOf,
  stepOf,
  viewOf,
} from '../support/view-steps.ts';

test.afterEach(({ page, pageFaults }) => dropFaultsOfViews(page, pageFaults));

for (const protocol of ['2025-11-25', '2026-07-28']) {
  test(`five faulty apps each get their true cause under ${protocol}`, async ({ page, inspect, own }) => {
    const { argv, undeclared, declared } = await own(startAppListeners());
    await inspect(['--protocol', protocol, '--', ...argv]);
    const cases = [
      ['wrong_type', 'read', 'has the MIME type "text/html"', '"mimeType": "text/html;profile=mcp-app"'],
      ['never_connects', 'initialized', 'sent no ui/initialize', 'await app.connect();'],
      [
        'blocked_script',
        'initialized',
        `blocks ${undeclared.origin}`,
        `"resourceDomains": ["${declared.origin}", "${undeclared.origin}"]`,
      ],
      ['zero_height', 'sized', 'reported a height of 0', 'min-height'],
      ['needs_eval', 'initialized', 'return 6 * 7', 'No csp entry allows it'],
    ];
    for (const [tool, step, cause, fix] of cases) {
      await runEntry(page, tool);
      await expect(stepOf(page, `${step}: failed`), tool).toBeVisible();
      const first = problemsOf(page).first();
      await expect(first).toContainText(cause);
      await expect(first).toContainText(fix);
    }
    await button(page, 'Try Claude, as reported').click();
    await expectAllStepsDone(page);
    expect(undeclared.seen).toEqual([]);
  });
}

test('a test for eval is no problem, and an exported trace keeps the steps and runs no view', async ({
  page,
  context,
  inspect,
  own,
}) => {
  await inspect((await own(startAppListeners())).argv);
  await runEntry(page, 'healthy');
  await expectAllStepsDone(page);
  await button(page, 'Show the view’s rows in the log').click();
  await expect(page.getByRole('row', { name: /A library tested whether eval is allowed/ })).toBeVisible();
  await expect(problemsOf(page)).toHaveCount(0);

  await runEntry(page, 'not_bundled');
  await expect(stepOf(page, 'initialized: failed')).toBeVisible();
  await expect(problemsOf(page).first()).toContainText('/assets/index.js by a relative address');

  await runEntry(page, 'hides_error');
  await expect(problemsOf(page)).toContainText([/handled ui\/notifications\/tool-result: TypeError.*'rows'/]);
  await viewOf(page).getByRole('link').click();
  await expect(appOf(page)).toContainText('app.openLink()');
  await (await frameOf(page)).evaluate(`confirm('Sure?')`);
  await expect(appOf(page)).toContainText('Its sandbox shows no such dialog');

  await runEntry(page, 'throws');
  await expect(stepOf(page, 'initialized: failed')).toBeVisible();
  await button(page, 'Export').click();
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Save HTML').click()]);
  const file = join(tempDir(), 'trace.html');
  await download.saveAs(file);

  const viewer = await context.newPage();
  await viewer.goto(pathToFileURL(file).href);
  await viewer.getByRole('option', { name: /^throws/ }).click();
  await expect(stepOf(viewer, 'initialized: failed')).toBeVisible();
  await expect(appOf(viewer)).toContainText('ReferenceError: settings is not defined');
  await button(viewer, 'Show the view’s rows in the log').click();
  await expect(viewer.getByRole('row', { name: /view console\.warn/ })).toContainText('{"password":"[masked]"}');
  await viewer.getByRole('row', { name: /view error/ }).click();
  await expect(viewer.getByText(/ui:\/\/apps\/throws\.html:19/).last()).toBeVisible();
  await button(viewer, 'Go to the call of this view').click();
  await expect(viewer.getByRole('radio', { name: 'Response' })).toBeChecked();
  expect(viewer.frames()).toHaveLength(1);
});

test("the demo's board follows the theme, and moves a task through a tool that models do not see", async ({
  page,
  inspect,
}) => {
  await inspect(targets.demo);
  await runEntry(page, 'show_board');
  await expectAllStepsDone(page);
  await viewOf(page).getByLabel('Add a dark theme').click();
  await expect(viewOf(page).getByText('2 of 8 done')).toBeVisible();
  await expect(appOf(page)).toContainText('The user marked "Add a dark theme" as done.');
  await chooseForView(page, 'Theme of the view', 'Dark');
  await expect(viewOf(page).locator('html')).toHaveCSS('color-scheme', 'dark');
  await expect(problemsOf(page)).toHaveCount(0);

  await page.getByRole('button', { name: /^Client settings/ }).click();
  await expect(page.getByLabel('Capabilities', { exact: true })).toHaveValue(/io\.modelcontextprotocol\/ui/);
  await page.getByLabel('Declare MCP Apps').uncheck();
  await expect(page.getByLabel('Capabilities', { exact: true })).not.toHaveValue(/io\.modelcontextprotocol\/ui/);
  await expectAccessible(page, '[role=dialog]');
});
