import { EventEmitter, once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { APP_LIMITS } from '@mcp-inspect/apps';
import type { Page } from '@playwright/test';
import { ask as askModel, callCard, openChat } from '../support/chat-steps.ts';
import { editableCopy } from '../support/editable.ts';
import { startMock } from '../support/mock-http.ts';
import { startScriptedModel, streamOf } from '../support/model.ts';
import { expect, tempDir, test } from '../support/page.ts';
import { button, entry, field, region, resultOf, runEntry } from '../support/page-steps.ts';
import { inRepo } from '../support/paths.ts';
import { appOf, chooseForView, expectAllStepsDone, frameOf, viewOf } from '../support/view-steps.ts';

const SERVER = inRepo('e2e/servers/bridge-server.mjs');

const linesOf = (page: Page, start: string) => viewOf(page).getByText(new RegExp(`^${start} `));

/** Sends a request from inside the view, and gives the host's answer. */
const ask = async (page: Page, method: string, params: object) =>
  (await frameOf(page)).evaluate(`ask(${JSON.stringify(method)}, ${JSON.stringify(params)})`);

test('a view on 2026-07-28 uses the whole bridge', async ({ page, context, inspect, own }) => {
  const site = await own(startMock((_request, response) => response.end('Linked page')));
  await inspect([process.execPath, SERVER]);
  await expect(entry(page, 'forecast')).toContainText('app');
  await runEntry(page, 'forecast', { city: '北京' });
  await expect(linesOf(page, 'tool-input')).toHaveText('tool-input {"arguments":{"city":"北京"}}');
  await expect(linesOf(page, 'tool-result')).toContainText('Sunny in 北京');
  await expect(resultOf(page).getByText('Sunny in 北京')).toBeVisible();
  await expectAllStepsDone(page);

  await test.step('its own calls do not replace the run that it shows', async () => {
    const answer = await ask(page, 'tools/call', { name: 'forecast', arguments: { city: 'Oslo' } });
    expect(answer).toEqual({ result: { content: [{ type: 'text', text: 'Sunny in Oslo' }] } });
    expect(await ask(page, 'resources/read', { uri: 'notes://coat' })).toHaveProperty(
      'result.contents.0.text',
      'Bring a coat.',
    );
  });

  await test.step('what the model would be told', async () => {
    await ask(page, 'ui/update-model-context', { content: [{ type: 'text', text: 'Old context' }] });
    await ask(page, 'ui/update-model-context', { content: [{ type: 'text', text: 'New context' }] });
    await ask(page, 'ui/message', { role: 'user', content: [{ type: 'text', text: 'And tomorrow?' }] });
    await expect(appOf(page)).toContainText(/New context.*And tomorrow\?/);
    await expect(appOf(page)).not.toContainText('Old context');
  });

  await test.step('links and downloads wait for a click', async () => {
    const declined = ask(page, 'ui/open-link', { url: `${site.origin}/declined` });
    await button(page, 'Decline').click();
    expect(await declined).toEqual({ result: { isError: true } });
    const opened = ask(page, 'ui/open-link', { url: `${site.origin}/opened` });
    const [tab] = await Promise.all([context.waitForEvent('page'), button(page, 'Open link').click()]);
    await expect(tab.getByText('Linked page')).toBeVisible();
    expect(await tab.evaluate(() => opener)).toBeNull();
    await tab.close();
    expect(await opened).toEqual({ result: {} });
    expect(site.seen.map(({ path }) => path)).not.toContain('/declined');

    for (const [block, name, text] of [
      [{ type: 'resource', resource: { uri: 'file:///../天气.csv', text: 'a,b' } }, '天气.csv', 'a,b'],
      [{ type: 'resource_link', uri: 'notes://coat', name: 'coat' }, 'coat.txt', 'Bring a coat.'],
    ] as const) {
      const saved = ask(page, 'ui/download-file', { contents: [block] });
      const accept = appOf(page).getByRole('alert').getByRole('button', { name: 'Download' });
      const [download] = await Promise.all([page.waitForEvent('download'), accept.click()]);
      expect([download.suggestedFilename(), readFileSync(await download.path(), 'utf8')]).toEqual([name, text]);
      expect(await saved).toEqual({ result: {} });
    }
  });

  await test.step('theme, locale, width and display mode change without a reload', async () => {
    const changes = linesOf(page, 'host-context-changed');
    await chooseForView(page, 'Theme of the view', 'Dark');
    await expect(changes.filter({ hasText: '"theme":"dark"' })).toHaveCount(1);
    await chooseForView(page, 'Locale', 'zh-CN');
    await expect(changes.filter({ hasText: '"locale":"zh-CN"' })).toHaveCount(1);
    await chooseForView(page, 'Width', '1024 px');
    await expect(changes.last()).toContainText('"width":1024');
    const innerWidth = async () => (await frameOf(page)).evaluate('innerWidth');
    await expect.poll(innerWidth).toBe(1024);
    expect(await ask(page, 'ui/request-display-mode', { mode: 'fullscreen' })).toEqual({
      result: { mode: 'fullscreen' },
    });
    await expect.poll(innerWidth).toBe(1440);
    await chooseForView(page, 'Display mode', 'Picture in picture');
    await expect(changes.filter({ hasText: '"displayMode":"pip"' })).toHaveCount(1);
    await button(page, 'Put the view back inline').click();
    await chooseForView(page, 'Width', 'Fit');
    await resultOf(page).getByRole('radio', { name: 'Raw' }).click();
    await expect(appOf(page)).toBeHidden();
    await resultOf(page).getByRole('radio', { name: 'Rendered' }).click();
    await expect(changes.filter({ hasText: '"theme":"dark"' })).toHaveCount(1);
  });

  await test.step('its own tools', async () => {
    await appOf(page).getByText('The view’s own tools').click();
    await field(page, 'word').fill('quiet');
    await button(page, 'Call in the view').click();
    await expect(appOf(page)).toContainText('QUIET');
  });

  await test.step('a faulty message is answered, and one from elsewhere is not heard', async () => {
    const forged = { jsonrpc: '2.0', id: 900, method: 'ui/open-link', params: { url: site.origin } };
    await page.evaluate((message) => postMessage(message, '*'), forged);
    expect(await ask(page, 'ui/message', { role: 'user', content: 'hi' })).toHaveProperty('error.code', -32602);
    await expect(appOf(page)).toContainText('In ui/message, content is missing or wrong');
    await expect(button(page, 'Open link')).toBeHidden();
    await button(page, 'Show the view’s rows in the log').click();
    await expect(region(page, 'Log').getByRole('searchbox')).toHaveValue(/^view:\d+$/);
    await expect(
      region(page, 'Log')
        .getByRole('row')
        .filter({ hasText: /ui\/message.*error/ }),
    ).toHaveCount(1);
  });

  await test.step('a replay tears it down, gives its state back, and streams the input', async () => {
    await appOf(page)
      .getByRole('button', { name: /^Replay with partial input/ })
      .click();
    await expect(linesOf(page, 'state')).toHaveText('state {"tornDown":true}');
    await expect(linesOf(page, 'tool-(input|input-partial|result)')).toHaveText([
      /partial {"arguments":{}}/,
      /partial .*"city":""/,
      /partial .*"北"/,
      /partial .*"北京"/,
      /^tool-input .*"北京"/,
      /^tool-result/,
    ]);
  });

  await test.step('a profile, and a view that closes itself', async () => {
    await chooseForView(page, 'Host', 'VS Code, as reported');
    await expect.poll(async () => (await frameOf(page)).evaluate('innerWidth')).toBe(494);
    await expectAllStepsDone(page);
    expect(await ask(page, 'ui/message', { role: 'user', content: [] })).toHaveProperty('error.code', -32601);
    await expect(appOf(page)).toContainText('which VS Code is reported not to support');
    await (await frameOf(page)).evaluate(`post({ method: 'ui/notifications/request-teardown' })`);
    await expect(appOf(page)).toContainText('The view asked to be closed');
    await expect(page.locator('iframe')).toHaveCount(0);
  });
});

test('a view starts with its call, is redrawn by Watch, and does not run in a recording', async ({ page, inspect }) => {
  const server = editableCopy(SERVER);
  await inspect(['--watch', process.execPath, server.name], server);
  await runEntry(page, 'never', { city: 'Lima' });
  await expect(linesOf(page, 'tool-input')).toContainText('Lima');
  await button(page, 'Cancel').click();
  await expect(linesOf(page, 'tool-cancelled')).toBeVisible();

  await (await frameOf(page)).evaluate(`setInterval(() => {
    for (let count = 0; count < 1000; count++) post({ method: 'notifications/message', params: { level: 'info', data: count } });
  }, 100)`);
  await expect(appOf(page)).toContainText('The view was stopped, because it kept sending too many messages');

  await runEntry(page, 'forecast', { city: 'Lima' });
  await expect(viewOf(page).getByRole('heading')).toHaveText('First edition');
  await resultOf(page).getByRole('radio', { name: 'Raw' }).click();
  server.edit({ 'First edition': 'Second edition' });
  await expect(viewOf(page).locator('h1')).toHaveText('Second edition');
  // Behind Raw the view is not drawn, so it cannot report a size. The wait for one must not run out.
  await page.waitForTimeout(APP_LIMITS.waitMs + 1000);
  await expect(resultOf(page).getByLabel('sized: waiting')).toBeAttached();
  await resultOf(page).getByRole('radio', { name: 'Rendered' }).click();
  await expect(linesOf(page, 'tool-result')).toContainText('Sunny in Lima');
  await expectAllStepsDone(page);

  await button(page, 'Export').click();
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Save HTML').click()]);
  const file = join(tempDir(), 'trace.html');
  await download.saveAs(file);
  await page.goto(pathToFileURL(file).href);
  await entry(page, 'forecast').click();
  await expect(appOf(page)).toContainText('A recording does not run this tool’s view');
  await expectAllStepsDone(page);
  await expect(page.locator('iframe')).toHaveCount(0);
});

test('in the chat, a view starts while the model writes its arguments', async ({ page, inspect, own }) => {
  const halfWritten = new EventEmitter();
  const calls = [{ name: 'forecast', arguments: '{"city":"San Cristóbal de La Laguna"}' }];
  const chunks = streamOf('chat', { calls });
  const half = Math.floor(chunks.length / 2);
  const model = await own(
    startScriptedModel([
      async (_request, response) => {
        response.writeHead(200, { 'Content-Type': 'text/event-stream' }).write(chunks.slice(0, half).join(''));
        await once(halfWritten, 'seen');
        response.end(chunks.slice(half).join(''));
      },
      { text: 'It is sunny.' },
      { text: 'Rain is coming.' },
    ]),
  );
  await openChat(page, await inspect([process.execPath, SERVER]), model.choice());
  await askModel(page, 'How is the weather?');
  const lines = callCard(page, 'forecast').frameLocator('iframe').getByRole('listitem');
  await expect(lines.last()).toHaveText(/^tool-input-partial {"arguments":{"city":"San[^"]*"}}$/);
  await expect(lines.last()).not.toContainText('Laguna');
  expect(await ask(page, 'tools/call', { name: 'refresh' })).toHaveProperty('error.code', -32000);

  halfWritten.emit('seen');
  await button(page, 'Run').click();
  await expect(lines.filter({ hasText: /^tool-result/ })).toContainText('Sunny in San Cristóbal de La Laguna');
  await expect(lines.filter({ hasText: /^tool-input-partial/ }).first()).toBeAttached();
  await expect(page.getByText('It is sunny.').first()).toBeVisible();
  expect(await ask(page, 'tools/call', { name: 'refresh' })).toHaveProperty('result');
  await ask(page, 'ui/request-display-mode', { mode: 'fullscreen' });
  await expect.poll(async () => (await frameOf(page)).evaluate('innerWidth')).toBe(1440);
  await expectAllStepsDone(page);
  await expect(lines.filter({ hasText: '"displayMode":"fullscreen"' })).toContainText('"width":1440');

  await test.step('its last context and its message wait for Send, and reach the model once', async () => {
    await button(page, 'Put the view back inline').click();
    const says = (text: string) => [{ type: 'text', text }];
    await ask(page, 'ui/update-model-context', { content: says('Old context') });
    await ask(page, 'ui/update-model-context', { content: says('New context'), structuredContent: { day: 2 } });
    await ask(page, 'ui/message', { role: 'user', content: says('Unwanted') });
    await ask(page, 'ui/message', { role: 'user', content: says('And tomorrow?') });
    await button(page, 'Remove Message from the view of forecast: Unwanted').click();
    const waiting = page.getByRole('list', { name: 'Attachments' }).getByRole('listitem');
    await expect(waiting).toHaveText(['Context from the view of forecast', /And tomorrow\?$/]);
    expect(model.seen).toHaveLength(2);
    await button(page, 'Send').click();
    await expect(page.getByText('Rain is coming.').first()).toBeVisible();
    const sent = model.seen[2]?.body;
    expect(sent).toMatch(/view of the tool forecast.*New context.*day\\":2.*And tomorrow\?/);
    expect(sent).not.toMatch(/Old context|Unwanted/);
    await expect(waiting).toHaveCount(0);

    await ask(page, 'ui/update-model-context', { content: says('Only for this chat') });
    await expect(waiting).toHaveCount(1);
    await button(page, 'New chat').click();
    await expect(waiting).toHaveCount(0);
  });
});
