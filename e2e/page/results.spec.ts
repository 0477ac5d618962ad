import { readFile } from 'node:fs/promises';
import { expect, inRepo, targets, test } from '../support/page.ts';
import { choose, openTab, resultOf, runEntry, statusOf } from '../support/page-steps.ts';

async function download(page) {
  const started = page.waitForEvent('download');
  await resultOf(page).getByRole('button', { name: 'Download' }).click();
  const file = await started;
  return { name: file.suggestedFilename(), bytes: await readFile(await file.path()) };
}

test('each faulty reply gets a true status and its cause', async ({ page, inspect }) => {
  await inspect(targets.faulty);
  const cases = [
    ['big_numbers', 'ok', 'big: 9007199254740993', 'float: 1.0', 'huge: 1e400'],
    ['duplicate_keys', 'ok', 'dup: "first"2: "two"1: "one"dup: "second"'],
    ['unknown_keys', 'ok', 'extraInResult'],
    ['null_error', 'invalid', 'both "result" and "error"', '"error":null'],
    ['string_result', 'invalid', '"result":"text"'],
    ['misspelt_content', 'invalid', 'result.content[0].text is missing', 'txt: "x"'],
    ['wrong_output', 'ok', 'does not match its outputSchema', 'structuredContent.count'],
    ['no_content', 'ok', 'Is a return missing?'],
    ['tool_error', 'tool error', 'The disk is full'],
    ['rpc_error', 'error', '-32603', 'Internal error', 'Something broke', 'detail: 42'],
    ['exit_during_call', 'error', 'code 3', 'fatal: out of cheese'],
  ] as const;
  for (const [tool, status, ...shown] of cases) {
    await runEntry(page, tool);
    for (const text of shown) await expect(resultOf(page)).toContainText(text);
    await expect(statusOf(page)).toHaveText(new RegExp(`^${status} `));
  }

  await choose(page, 'big_numbers');
  await resultOf(page).getByRole('radio', { name: 'Raw' }).check();
  await expect(resultOf(page)).toContainText('{"big":9007199254740993,"float":1.0,"huge":1e400}');
});

test('a pending call shows progress and can be cancelled', async ({ page, inspect }) => {
  await inspect(targets.faulty);
  await runEntry(page, 'long_progress', { steps: '1000', ms: '100' });
  await expect(resultOf(page).getByRole('progressbar')).toHaveAttribute('max', '1000');
  await expect(resultOf(page)).toContainText(/step \d+/);
  await resultOf(page).getByRole('button', { name: 'Cancel', exact: true }).click();
  await expect(statusOf(page)).toHaveText(/^cancelled/);
});

test('a reply after the timeout is shown as late', async ({ page, inspect }) => {
  await inspect(['--timeout', '2000', ...targets.faulty]);
  await runEntry(page, 'slow', { ms: '2500' });
  await expect(statusOf(page)).toHaveText(/^late/);
  await expect(resultOf(page)).toContainText('done');
});

test('Markdown, images, audio, blobs, links and messages are rendered', async ({ page, inspect }) => {
  await inspect(targets.demo);
  const result = resultOf(page);
  await runEntry(page, 'status_report');
  await result.getByRole('radio', { name: 'Markdown' }).check();
  await expect(result.getByRole('table')).toBeVisible();
  await expect(result).toContainText(/image\/png · \d+ × \d+/);
  await result.getByRole('radio', { name: 'Source' }).check();
  await expect(result).toContainText('|--:|---|');

  await runEntry(page, 'play_chime');
  await expect
    .poll(() => result.locator('audio').evaluate((audio: HTMLAudioElement) => audio.duration))
    .toBeGreaterThan(0);
  const sound = await download(page);
  expect([sound.name, sound.bytes.toString('latin1', 0, 4)]).toEqual(['result.wav', 'RIFF']);

  await runEntry(page, 'search_board', { query: 'docs' });
  await result.getByRole('button', { name: 'Open', exact: true }).first().click();
  await expect(page.getByRole('tab', { name: /^Resources/, selected: true })).toBeVisible();
  await expect(result).toContainText('priority');

  await openTab(page, 'Prompts');
  await runEntry(page, 'review_task', { id: '1' });
  await expect(result.getByText('user', { exact: true }).first()).toBeVisible();
  await expect(result).toContainText('board://tasks/1');
});

test('a large text is previewed, searched and downloaded whole', async ({ page, inspect }) => {
  await inspect(targets.load);
  await runEntry(page, 'blob', { megabytes: '3' });
  const result = resultOf(page);
  await expect(result).toContainText('blob start');
  await expect(result).toContainText('of 3,000,019');
  await result.getByRole('searchbox').fill('BLOB');
  await expect(result).toContainText('1 of 2');
  await page.keyboard.press('Enter');
  await expect(result).toContainText('blob end');
  await expect(result.locator('mark')).toBeInViewport();
  const text = (await download(page)).bytes.toString();
  expect([text.length, text.slice(0, 10), text.slice(-8)]).toEqual([3_000_019, 'blob start', 'blob end']);
});

test('awkward media is shown safely', async ({ page, inspect }) => {
  await inspect([process.execPath, inRepo('e2e/servers/odd-catalog-server.mjs')]);
  const result = resultOf(page);
  await runEntry(page, 'large_image');
  await expect(result).toContainText('1000 × 1000 · 3.0 MB');
  expect((await download(page)).bytes).toHaveLength(3_000_054);

  await runEntry(page, 'scripted_svg');
  await expect(result.getByText('8 × 8')).toHaveCount(2);
  // Opened in a tab of its own, a blob: address would have this page's origin.
  for (const image of await result.locator('img').all()) await expect(image).toHaveAttribute('src', /^data:/);
  expect(await page.evaluate('window.injected')).toBeUndefined();

  await runEntry(page, 'broken_image');
  await expect(result).toContainText('The browser cannot read this image');

  await runEntry(page, 'text_blobs');
  await expect(result.locator('pre')).toHaveText('<b>你好</b>');
  await expect(result).toContainText('This is not UTF-8 text');

  await runEntry(page, 'many_blocks');
  await result.getByRole('button', { name: 'Show more (5 left)' }).click();
  await expect(result).toContainText('block 30.');
});
