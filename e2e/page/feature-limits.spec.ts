// Limits that the page itself holds: the largest value is whole, and the next one is cut or refused.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { startScriptedModel } from '../support/model.ts';
import { expect, tempDir, test } from '../support/page.ts';
import { button, field, openTab, runEntry } from '../support/page-steps.ts';
import { inRepo } from '../support/paths.ts';
import { appOf, expectAllStepsDone, frameOf } from '../support/view-steps.ts';

const BRIDGE = [process.execPath, inRepo('e2e/servers/bridge-server.mjs')];
const inView = async (page: Page, code: string) => (await frameOf(page)).evaluate(code);

test('a view is at most 2,000 px high, tells the model 10 blocks, and has 200 tools in 10 pages', async ({
  page,
  inspect,
}) => {
  await inspect(BRIDGE);
  await runEntry(page, 'forecast');
  await expectAllStepsDone(page);
  for (const [height, shown] of [
    [1999, 1999],
    [2001, 2000],
  ]) {
    await inView(page, `document.body.style.cssText = 'margin: 0; height: ${height}px'; print('grown')`);
    await expect.poll(() => inView(page, 'innerHeight')).toBe(shown);
    expect(await inView(page, 'scrollTo(0, 9999), scrollY')).toBe(height - shown);
  }

  for (const count of [11, 10]) {
    const content = Array.from({ length: count }, () => ({ type: 'text', text: `One of ${count}` }));
    await inView(page, `ask('ui/update-model-context', ${JSON.stringify({ content })})`);
    await expect(appOf(page).getByText(`One of ${count}`)).toHaveCount(10);
    await expect(appOf(page).getByText(/^Showing 10 of/)).toHaveCount(count - 10);
  }

  await appOf(page).getByText('The view’s own tools').click();
  for (const [pages, size, shown, isCut] of [
    [1, 201, 200, true],
    [10, 20, 200, false],
    [11, 1, 10, true],
  ] as const) {
    await inView(
      page,
      `ANSWERS['tools/list'] = ({ cursor = 0 }) => ({
        tools: Array.from({ length: ${size} }, (_, at) => ({ name: cursor + '-' + at, inputSchema })),
        nextCursor: ++cursor < ${pages} ? String(cursor) : undefined,
      });
      post({ method: 'notifications/tools/list_changed' })`,
    );
    await expect(appOf(page).getByText('The view lists more')).toHaveCount(Number(isCut));
    await expect(field(page, 'Tool of the view').locator('option')).toHaveCount(shown);
  }
});

test('200 listed models are on screen, and an eval’s report may have 50 MB', async ({ page, inspect, own }) => {
  const models = Array.from({ length: 201 }, (_, at) => `model-${100 + at}`);
  const { url } = await own(startScriptedModel([{ text: 'Hello.' }], { models }));
  await inspect(['--demo'], { cwd: tempDir() });
  await openTab(page, 'Evals');
  await button(page, 'Run all…').click();
  await button(page, 'Choose a model').first().click();
  await field(page, 'Provider').selectOption('other');
  await field(page, 'Address').fill(url);
  await button(page, 'List models').click();
  const listed = field(page, 'Listed models').locator('option:not([hidden])');
  await expect(listed).toHaveCount(200);
  await expect(page.getByText('lists 201 models. Type to filter them.')).toBeVisible();
  await field(page, 'Model name').fill('model-300');
  await expect(listed).toHaveText(['model-300']);
  await button(page, 'Use this model').click();
  await page.getByRole('button', { name: /^Send/ }).click();

  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download the report').click()]);
  const report = readFileSync(await download.path());
  for (const [size, said] of [
    [50_000_001, 'report.json is larger than 50.0 MB'],
    [50_000_000, 'report.json is now the baseline'],
  ] as const) {
    const path = join(tempDir(), 'report.json');
    writeFileSync(path, Buffer.concat([report, Buffer.alloc(size - report.length, ' ')]));
    await page.getByRole('tabpanel').locator('[type=file]').setInputFiles(path);
    await expect(page.getByText(said)).toBeVisible();
  }
});
