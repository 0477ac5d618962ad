import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scripted } from '../../support/check.ts';
import { installed } from '../../support/field.ts';
import { startMock } from '../../support/mock-http.ts';
import { expect, tempDir, test } from '../../support/page.ts';
import { button, entry, field, region, runEntry } from '../../support/page-steps.ts';
import { appOf, chooseForView, expectAllStepsDone, stepOf, viewOf } from '../../support/view-steps.ts';

/** Without `--stdio`, these servers listen on every interface. */
const example = (name: string) => [
  process.execPath,
  installed('apps/node_modules/@modelcontextprotocol', `server-${name}`, 'dist/index.js'),
  '--stdio',
];

// Every example tests for `eval`. Only a view's own violations are forgiven, never the page's.
test.afterEach(({ pageFaults }) => {
  const ofPage = pageFaults.filter((fault) => !/^CSP script-src blocked eval in http:\/\/\w+\.localhost:/.test(fault));
  pageFaults.splice(0, pageFaults.length, ...ofPage);
});

for (const name of ['basic-react', 'basic-vanillajs']) {
  test(`${name} shows the time, and sends a call, a message, a log line and a link`, async ({
    page,
    context,
    inspect,
    own,
  }) => {
    const site = await own(startMock((_request, response) => response.end('Linked page')));
    await inspect(example(name));
    await runEntry(page, 'get-time');
    const view = viewOf(page);
    const time = view.getByText(/^\d{4}-\d\d-\d\dT/);
    const first = (await time.textContent()) as string;
    await expectAllStepsDone(page);
    await expect(button(page, 'Show the evidence')).toBeHidden();
    await view.getByRole('button', { name: 'Get Server Time' }).click();
    await expect(time).not.toHaveText(first);

    await view.getByRole('button', { name: 'Send Message' }).click();
    await expect(appOf(page)).toContainText(/What the model would be told.*This is message text\./);
    await view.getByRole('button', { name: 'Send Log' }).click();
    await region(page, 'Log').getByRole('searchbox').fill('method:notifications/message');
    await expect(region(page, 'Log').getByRole('row').filter({ hasText: 'This is log text.' })).toHaveCount(1);

    await view.locator('input[type=url]').fill(site.origin);
    await view.getByRole('button', { name: 'Open Link' }).click();
    await expect(appOf(page).getByRole('alert')).toContainText(site.origin);
    const [tab] = await Promise.all([context.waitForEvent('page'), button(page, 'Open link').click()]);
    await expect(tab.getByText('Linked page')).toBeVisible();
  });
}

test('a result that the SDK in a view drops without a word fails its step', async ({ page, inspect }) => {
  const uri = 'ui://time/view.html';
  const html = installed('apps/node_modules/@modelcontextprotocol/server-basic-vanillajs/dist/mcp-app.html');
  const contents = [{ uri, mimeType: 'text/html;profile=mcp-app', text: readFileSync(html, 'utf8') }];
  const tools = [{ name: 'time', inputSchema: { type: 'object' }, _meta: { ui: { resourceUri: uri } } }];
  const methods = {
    'resources/read': { result: { contents } },
    'tools/call': { result: { content: [{ type: 'text', text: 'Noon', annotations: null }] } },
  };
  await inspect(scripted({ tools, methods }));
  await runEntry(page, 'time');
  await expect(stepOf(page, 'result delivered: failed')).toBeVisible();
  await expect(appOf(page)).toContainText('dropped it: content.0');
});

test('system-monitor polls a tool that is only for its view', async ({ page, inspect }) => {
  await inspect(example('system-monitor'));
  await expect(entry(page, 'poll-system-stats')).toContainText('not for models');
  await runEntry(page, 'get-system-info');
  await expect(viewOf(page).locator('#memory-percent')).toHaveText(/^\d+%$/);
  await expectAllStepsDone(page);
  await region(page, 'Log').getByRole('searchbox').fill('tool:poll-system-stats status:ok');
  await expect(region(page, 'Log').getByRole('row').filter({ hasText: 'poll-system-stats' }).nth(1)).toBeVisible();
});

test('debug gets each notification, and its requests are answered', async ({ page, inspect }) => {
  await inspect(example('debug'), { env: { DEBUG_LOG_FILE: join(tempDir(), 'debug.log') } });
  await runEntry(page, 'debug-tool');
  const view = viewOf(page);
  const events = view.locator('#event-log');
  await expect(events).toContainText(/ontoolinput.*ontoolresult/s);
  await expectAllStepsDone(page);
  await chooseForView(page, 'Theme of the view', 'Dark');
  await expect(view.locator('#host-context-info')).toContainText('dark');

  await view.locator('#update-context-structured-btn').click();
  await expect(appOf(page)).toContainText(/Context for the next turn.*structuredContent/);
  await view.locator('#send-message-image-btn').click();
  await expect(appOf(page).getByRole('img')).toBeVisible();
  await view.locator('#call-debug-refresh-btn').click();
  await expect(events).toContainText('Server timestamp');
  await view.locator('#display-fullscreen-btn').click();
  await expect(view.locator('#host-context-info')).toContainText('fullscreen');
  await view.locator('#display-inline-btn').click();

  await appOf(page)
    .getByRole('button', { name: /^Replay with partial input/ })
    .click();
  await expect(events).toContainText(/ontoolinputpartial.*ontoolresult/s);
  await region(page, 'Log').getByRole('searchbox').fill('method:ui/resource-teardown status:ok');
  await expect(region(page, 'Log').getByRole('row').filter({ hasText: 'ui/resource-teardown' })).toHaveCount(1);
  await expect(appOf(page)).not.toContainText('Refused messages');
});

test('threejs is explained under the specified policy, and works where eval is allowed', async ({ page, inspect }) => {
  await inspect(example('threejs'));
  await runEntry(page, 'show_threejs_scene');
  await expect(appOf(page)).toContainText('eval');
  await expect(viewOf(page).getByText(/unsafe-eval/)).toBeVisible();

  await button(page, 'Try Claude, as reported').click();
  await expect(viewOf(page).locator('canvas')).toBeVisible();
  await expectAllStepsDone(page);
  await expect(appOf(page)).not.toContainText('eval');

  await appOf(page).getByText('The view’s own tools').click();
  await field(page, 'Tool of the view').selectOption('set-scene-source');
  await appOf(page).getByLabel('code', { exact: true }).fill('canvas.getContext("2d"); canvas.dataset.ran = "yes";');
  await button(page, 'Call in the view').click();
  await expect(viewOf(page).locator('canvas')).toHaveAttribute('data-ran', 'yes');
});
