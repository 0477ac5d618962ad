import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { expect, startEverything, targets, test } from '../support/page.ts';
import { expectAccessible } from '../support/page-steps.ts';

function logOf(page) {
  const log = page.getByRole('region', { name: 'Log', exact: true });
  const button = (name) => log.getByRole('button', { name, exact: true });
  const row = (text) => log.getByRole('row').filter({ hasText: text });
  let id = 0;
  async function send(text) {
    await button('Compose').click();
    await log.getByRole('textbox', { name: 'Frame' }).fill(text);
    await button('Send').click();
    await expect(button('Close the detail')).toBeVisible();
  }
  const call = (name, args = {}, _meta = undefined) =>
    send(
      JSON.stringify({
        jsonrpc: '2.0',
        id: `t${++id}`,
        method: 'tools/call',
        params: { name, arguments: args, _meta },
      }),
    );
  async function download() {
    const [file] = await Promise.all([page.waitForEvent('download'), button('Download').click()]);
    return readFile(await file.path());
  }
  const show = (name) => log.getByRole('radio', { name, exact: true }).check();
  const [grid, filter] = [log.getByRole('treegrid'), log.getByRole('searchbox')];
  return {
    log,
    grid,
    filter,
    button,
    row,
    send,
    call,
    show,
    download,
    selected: log.getByRole('row', { selected: true }),
  };
}

test('tells the truth about each call, and filters by it', async ({ page, inspect }) => {
  await inspect([...targets.faulty, '--noisy-on-probe']);
  const { log, row, call, filter, button } = logOf(page);
  await expect(row('version probe, not a problem').filter({ hasText: 'declined' })).toContainText('server/discover');
  await expect(row('caused by the version probe')).toHaveCount(1);

  await call('tool_error');
  await expect(row('tool_error')).toContainText(/The disk is full.*tool error/);
  await call('misspelt_content');
  await expect(log).toContainText('result.content[0].text is missing');
  await call('unknown_id');
  await expect(row('no open request has id 987654')).toContainText('invalid');
  await call('stdout_noise');
  await expect(row('Starting…')).toContainText('not JSON-RPC');
  await expectAccessible(page, '[aria-label=Log]');

  await filter.fill('status:invalid -kind:stdout');
  await expect(log.getByRole('row')).toHaveText([/Time/, /misspelt_content/, /987654/]);
  await page.reload();
  await expect(filter).toHaveValue('status:invalid -kind:stdout');
  await filter.fill('status:fine');
  await expect(log.getByRole('alert')).toContainText('status: write one of pending, ok');
  await button('Clear the filter').click();
  await button('Filter examples').click();
  await page.getByRole('menuitem', { name: /^kind:stderr/ }).click();
  await expect(log.getByRole('row')).toHaveText([/Time/, /stderr/]);
});

test('shows, copies and downloads the wire as it was', async ({ page, inspect, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await inspect(targets.faulty);
  const { log, row, call, show, button, download } = logOf(page);
  await call('big_numbers');
  await expect(log).toContainText('big: 9007199254740993');
  await show('Exact text');
  await expect(log.locator('pre')).toContainText('{"big":9007199254740993,"float":1.0,"huge":1e400}');
  await button('Copy the exact text').click();
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toBe(await log.locator('pre').textContent());

  await call('gbk_text');
  await expect(log).toContainText('Some bytes are not UTF-8');
  await show('Exact text');
  await expect(log.locator('mark')).toHaveText('D6 D0 CE C4');
  expect((await download()).includes(Buffer.from('22d6d0cec422', 'hex'))).toBe(true);

  await call('hostile_text');
  await row('stderr').last().click();
  await expect(log.locator('pre')).toContainText('<script>');
  await expect(log.locator('mark').first()).toContainText('ESC');
});

test('replays, edits and resends, and keeps the composer over a reload', async ({ page, inspect }) => {
  await inspect(targets.faulty);
  const { log, row, call, send, button, selected } = logOf(page);
  await call('ok');
  await button('Replay').click();
  await expect(row('tools/call ok')).toHaveCount(2);

  await button('Edit and resend').click();
  const frame = log.getByRole('textbox', { name: 'Frame' });
  await expect(frame).toContainText('"name": "ok"');
  await frame.fill((await frame.innerText()).replace('"ok"', '"rpc_error"'));
  await frame.press('ControlOrMeta+Enter');
  await expect(selected).toContainText(/rpc_error.*Something broke/);
  await button('Open in form').click();
  await expect(page.getByRole('listbox').getByRole('option', { selected: true })).toContainText('rpc_error');

  await send('{oops 中文');
  await expect(selected).toContainText(/{oops 中文.*invalid/);
  await page.reload();
  await button('Compose').click();
  await expect(frame).toHaveText('{oops 中文');
});

test('a call opens to its progress, by keyboard', async ({ page, inspect }) => {
  await inspect(targets.faulty);
  const { log, grid, row, call, selected } = logOf(page);
  await call('long_progress', { steps: 2, ms: 1 }, { progressToken: 'p' });
  await expect(selected).toContainText(/long_progress.*ok/);
  await expect(row('notifications/progress')).toHaveCount(0);
  await grid.press('ArrowRight');
  await expect(row('notifications/progress')).toHaveCount(2);
  for (const next of [/long_progress|tools\/call/, /step 1/, /step 2/]) {
    await grid.press('ArrowDown');
    await expect(selected).toContainText(next);
  }
  await expect(log).toContainText('message: "step 2"');
  await grid.press('ArrowLeft');
  await grid.press('ArrowLeft');
  await expect(row('notifications/progress')).toHaveCount(0);
  await grid.press('Home');
  await expect(selected).toContainText('Connecting over stdio');
  await grid.press('Escape');
  await expect(selected).toHaveCount(0);
});

test('an HTTP call shows its headers, with secrets masked', async ({ page, inspect, own }) => {
  const { url } = await own(startEverything('http'));
  await inspect(['-H', 'Authorization: Bearer hunter2', url]);
  const { log, row, show } = logOf(page);
  await row('tools/list').first().click();
  await show('HTTP');
  await expect(log).toContainText(`POST ${url}`);
  await expect(log).toContainText('Bearer [masked]');
  await expect(log).toContainText('text/event-stream');
});

test('a log taller than a browser allows follows, scrolls, links and filters', async ({ page, inspect }) => {
  await inspect(targets.load);
  const { log, grid, row, call, filter, button, selected } = logOf(page);
  await call('flood', { count: 200_000 });
  await expect(log).toContainText(/200,0\d\d rows/, { timeout: 60_000 });
  // The log holds still on the call that was composed, unless that fitted on screen with the flood's first rows.
  if ((await button('Follow').getAttribute('aria-pressed')) === 'false') await button('Follow').click();
  await expect(row(/flood line 200000/)).toBeVisible();
  expect(await log.getByRole('row').count()).toBeLessThan(30);

  await grid.hover();
  await page.mouse.wheel(0, -22 * 100);
  await expect(row(/flood line 199900/)).toBeVisible();
  await expect(button('Follow')).toHaveAttribute('aria-pressed', 'false');
  await grid.evaluate((element) => element.scrollTo(0, element.scrollHeight / 2));
  await expect(row(/flood line (999|1000)\d\d/).first()).toBeVisible();

  await filter.fill('"line 123456"');
  await row('flood line 123456').click({ timeout: 60_000 });
  await filter.clear();
  await expect(row('flood line 123457')).toBeVisible();
  await page.reload();
  await expect(selected).toContainText('flood line 123456');
  await button('Follow').click();
  await expect(row(/flood line 200000/)).toBeVisible();
});

test('folds output, filters by level, tells the time and clears', async ({ page, inspect }) => {
  const began = Date.now();
  await inspect([process.execPath, fileURLToPath(new URL('../servers/talkative-server.mjs', import.meta.url))]);
  const { log, row, call, filter, button, selected } = logOf(page);
  await call('talk');
  await button('Close the detail').click();
  await expect(row('retrying')).toContainText(/×3.*warning/);
  const time = row('retrying').locator('time');
  await expect(time).toHaveText(/^\d\d:\d\d:\d\d\.\d{3}$/);
  const shown = Date.parse(await time.getAttribute('datetime'));
  expect(shown >= began && shown <= Date.now()).toBe(true);
  await row('Shop 1.0 · stdio').getByRole('button', { name: 'Expand' }).click();
  await row('│ Shop 1.0').click();
  await expect(log.locator('pre')).toHaveText('│ Shop 1.0 │');
  await expectAccessible(page, '[aria-label=Log]');
  const link = page.url();
  await button('Close the detail').click();

  await log.getByRole('combobox', { name: 'Levels shown' }).selectOption('Errors');
  await expect(row('retrying')).toHaveCount(0);
  await expect(row('a plain line')).toHaveCount(1);
  await filter.fill('level:error');
  await expect(log.getByRole('row')).toHaveText([/Time/, /no stock/]);
  await button('Show output with no level').click();
  await expect(row('a plain line')).toHaveCount(1);
  await filter.clear();

  await call('wait');
  await button('Clear the log').click();
  await button('Time').click();
  await page.reload();
  await expect(log.getByRole('row')).toHaveText([/Time/, /^\d+\.\d{3}\D.*wait.*pending/]);
  await page.goto(link);
  await expect(log).toContainText('Shop 1.0');
  await button('Show cleared rows').click();
  await expect(selected).toContainText('Shop 1.0');
});

test('a huge result is previewed, and downloads whole', async ({ page, inspect }) => {
  await inspect(targets.load);
  const { log, call, show, button, download } = logOf(page);
  await call('blob', { megabytes: 3 });
  await expect(log).toContainText('A preview');
  await show('Exact text');
  await expect(log.locator('pre')).toContainText('blob start');
  await button('Next part').click();
  await expect(log.locator('pre')).not.toContainText('blob start');
  const [{ text }] = JSON.parse(await download()).result.content;
  expect([text.length, text.slice(-8)]).toEqual([3_000_019, 'blob end']);
});
