import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { everyday } from '../support/everyday.ts';
import { expect, inRepo, startInspector, targets, tempDir, test } from '../support/page.ts';
import { button, chips, choose, entry, field, openTab, region, resultOf, runEntry } from '../support/page-steps.ts';

const dialog = (page) => page.getByRole('dialog');
const heading = (page) => region(page, 'Selected tool').getByRole('heading');

/** The second click comes after the page has answered the first, as a person's does. */
async function doubleClick(page, control, between: () => Promise<unknown>) {
  await control.hover();
  await page.mouse.down();
  await page.mouse.up();
  await between();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
}

async function command(page, typed: string, found: RegExp) {
  await page.keyboard.press('Control+k');
  await page.keyboard.type(typed);
  await expect(dialog(page).getByRole('option', { selected: true })).toHaveText(found);
  await page.keyboard.press('Enter');
}

test('a double click acts once, and a question neither takes the keyboard nor loses its answer', async ({
  page,
  inspect,
}) => {
  await inspect(everyday());
  await runEntry(page, 'twice');
  await doubleClick(page, button(page, 'Accept'), () => expect(dialog(page)).toContainText('Delete the database?'));
  await field(page, 'why').fill('half typed');
  await page.mouse.click(5, 5);
  await button(page, 'Put aside').click();
  await expect(resultOf(page)).toContainText('Waiting for your answer');

  await button(page, 'Restart').click();
  await expect(resultOf(page)).toContainText('from before the restart');
  await button(page, 'Run').click();
  await button(page, 'Decline').click();
  await expect(field(page, 'why')).toHaveValue('half typed');
  await button(page, 'Decline').click();
  await expect(resultOf(page)).toContainText('answers: decline, decline');

  await runEntry(page, 'pay', { note: 'once' });
  await resultOf(page).getByRole('button', { name: 'Show in the log' }).click();
  await doubleClick(page, button(page, 'Edit and resend'), () => expect(button(page, 'Send')).toBeEnabled());
  await button(page, 'Send').dblclick();
  await expect(button(page, 'Close the detail')).toBeVisible();
  await expect(resultOf(page)).toContainText('Runs (2)');

  await openTab(page, 'Breakpoints');
  await field(page, 'Hold frames that match').fill('tool:ask');
  await button(page, 'Add').click();
  await openTab(page, 'Tools');
  await runEntry(page, 'ask', { note: 'original' });
  await expect(resultOf(page)).toContainText('Waiting for you at a breakpoint');
  await button(page, 'Review').click();
  const editor = page.getByRole('textbox', { name: 'Frame to send' });
  await expect(editor).toContainText('original');
  await editor.fill((await editor.innerText()).replace('original', 'changed'));
  await page.reload();
  await expect(editor).toContainText('changed');
  // The server asks only after the user has begun to type somewhere else.
  await field(page, 'Hold frames that match').fill('tool:');
  // Safari sends the Enter that confirms an input method's text after that text. It does not end the typing.
  await field(page, 'Hold frames that match').dispatchEvent('keydown', { key: 'Enter', keyCode: 229 });
  await button(page, 'Continue all').dispatchEvent('click');
  await expect(button(page, 'Answer')).toBeVisible();
  await expect(field(page, 'Hold frames that match')).toBeFocused();
  await openTab(page, 'Tools');
  await page.getByText('Runs (1)').click();
  await expect(page.getByRole('list', { name: 'Earlier runs' })).toContainText(/edited.*changed/);
});

test('text and selection are what the server sent, and a large row is pulled once', async ({ page, inspect }) => {
  let pulls = 0;
  page.on('websocket', (socket) =>
    socket.on('framesent', ({ payload }) => void (String(payload).includes('"exchange"') && pulls++)),
  );
  await inspect(everyday());
  await expect(heading(page)).toHaveText('pay');
  await button(page, 'Compose').click();
  await page
    .getByRole('textbox', { name: 'Frame' })
    .fill('{"jsonrpc":"2.0","id":"a","method":"tools/call","params":{"name":"grow"}}');
  await button(page, 'Send').click();
  await expect(entry(page, 'a_wipe')).toBeVisible();
  await expect(heading(page)).toHaveText('pay');

  await command(page, 'code', /^code/);
  await expect(field(page, 'note')).toBeFocused();
  await command(page, 'run', /^Run code/);
  await expect(resultOf(page)).toContainText('2*3*4');
  await resultOf(page).getByRole('radio', { name: 'Markdown' }).check();
  await page.reload();
  await expect(resultOf(page).getByRole('heading', { name: 'area' })).toBeVisible();
  await command(page, 'repeat', /^Repeat this call/);
  await expect(page.getByRole('form', { name: 'Repeat' })).toBeVisible();

  await runEntry(page, 'notes');
  await expect(resultOf(page).locator('.markdown')).toContainText('the end');
  await resultOf(page).getByRole('button', { name: 'Show in the log' }).click();
  await expect(region(page, 'Log')).toContainText('A preview is shown');
  const before = pulls;
  await button(page, 'Client settings').click();
  await page.getByLabel('Log level').selectOption('debug');
  await button(page, 'Save').click();
  await expect(region(page, 'Log')).toContainText('logging/setLevel');
  expect(pulls).toBe(before);
  await button(page, 'Client settings').click();
  await page.getByLabel('Log level').selectOption('');
  await expect(dialog(page)).toContainText('no request that unsets the log level');
  await button(page, 'Cancel').click();

  await openTab(page, 'Findings');
  await page.getByRole('article', { name: 'duplicate-name' }).getByRole('button', { name: 'tool code' }).click();
  await expect(page.getByRole('listbox').getByRole('option', { selected: true })).toContainText('duplicate');
});

test('saved calls keep their selection, and their results age with a restart', async ({ page, inspect }) => {
  const cwd = tempDir();
  const calls = ['first', 'second'].map((name) => ({ name, method: 'tools/call', params: { name: 'pay' } }));
  writeFileSync(join(cwd, 'mcp-inspect.json'), JSON.stringify({ version: 1, calls }));
  await inspect(everyday(), { cwd });
  await openTab(page, 'Saved');
  await button(page, 'Run all').dblclick();
  await expect(page.getByText('2 passed')).toBeVisible();
  await expect(page.getByText('before the restart')).toHaveCount(0);
  await button(page, 'Restart').click();
  await expect(page.getByText('Grey results are from before the restart')).toBeVisible();

  await entry(page, 'second').click();
  await button(page, 'Edit call').click();
  await page.getByRole('textbox', { name: 'The call as JSON' }).fill(JSON.stringify({ ...calls[1], name: 'renamed' }));
  await button(page, 'Save').click();
  await expect(page.getByRole('listbox').getByRole('option', { selected: true })).toContainText('renamed');
});

test('what is typed while mcp-inspect is stopped is there in its next run', async ({ page, context, inspect, own }) => {
  const first = await inspect(everyday());
  await field(page, 'note').fill('before');
  await first.stop();
  await expect(page.getByText('mcp-inspect has stopped')).toBeVisible();
  await field(page, 'note').fill('before and after');
  // The next run may be a later release, so it must read exactly this.
  const backup = () =>
    page.evaluate(() => Object.entries(localStorage).find(([key]) => key.startsWith('mcp-inspect.unsaved-v1.'))?.[1]);
  const fixture = readFileSync(inRepo('packages/inspector/fixtures/browser-backup-v1.json'), 'utf8');
  await expect.poll(backup).toBe(JSON.stringify(JSON.parse(fixture)));
  await page.close();
  const next = await own(startInspector(['--port', new URL(first.origin).port, ...everyday()], { home: first.home }));
  const tab = await context.newPage();
  await tab.goto(next.link);
  await expect(field(tab, 'note')).toHaveValue('before and after');
});

test('many servers and a narrow window stay readable, and a closed server leaves no selection', async ({
  page,
  inspect,
}) => {
  await page.setViewportSize({ width: 1280, height: 800 });
  await inspect(everyday());
  await choose(page, 'refund');
  await button(page, 'Close everyday-server').click();
  await page.getByLabel('Command or URL').fill(targets.faulty.map((word) => JSON.stringify(word)).join(' '));
  await page.keyboard.press('Enter');
  await expect(page.getByRole('listbox').getByRole('option', { selected: true })).toHaveAttribute('aria-posinset', '1');

  for (let count = 2; count <= 6; count++) {
    await button(page, 'More for this server').click();
    await page.getByRole('menuitem', { name: 'Open a second session' }).click();
    await expect(chips(page).filter({ hasText: /^connected/ })).toHaveCount(count);
  }
  const isCut = (elements) => elements.some((each) => each.scrollWidth > each.clientWidth);
  expect(await chips(page).getByText('faulty-server', { exact: true }).evaluateAll(isCut)).toBe(false);

  await page.setViewportSize({ width: 700, height: 900 });
  const boxOf = (name) => region(page, name).boundingBox();
  await expect.poll(async () => (await boxOf('Result')).y - (await boxOf('Selected tool')).y).toBeGreaterThan(100);
  expect(await page.locator('html').evaluateAll(isCut)).toBe(false);
  await expect(button(page, 'Run')).toBeInViewport();
  await expect(resultOf(page)).toBeInViewport();
});
