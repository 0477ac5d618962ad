import { realpathSync } from 'node:fs';
import { shellWord } from '@mcp-inspect/protocol';
import type { Page } from '@playwright/test';
import { expect, startEverything, targets, tempDir, test } from '../support/page.ts';
import { button, chips, entry, expectAccessible, region, runEntry } from '../support/page-steps.ts';

const faulty = targets.faulty.map(shellWord).join(' ');
const line = (page: Page) => page.getByLabel('Command or URL');

async function reportedEnvironment(page: Page) {
  await runEntry(page, 'environment');
  await expect(region(page, 'Result')).toContainText('argv');
  await region(page, 'Result').getByRole('radio', { name: 'Source' }).check();
  return JSON.parse(
    await region(page, 'Result')
      .getByText(/^\{"argv"/)
      .innerText(),
  );
}

test('previews a command line, and the server gets exactly those words', async ({ page, inspect }) => {
  const folder = realpathSync(tempDir());
  await inspect();
  await expect(line(page)).toBeFocused();
  await line(page).fill(`A=b=c ${faulty} "two words" 'C:\\dir\\[x]' 中文`);
  const args = ['two words', 'C:\\dir\\[x]', '中文'];
  const words = page.getByRole('list', { name: 'Parsed arguments' }).getByRole('listitem');
  await expect(words).toHaveText([...targets.faulty, ...args]);
  await page.getByLabel('Environment').fill('GREETING=你好');
  await page.getByLabel('Working folder').fill(folder);
  await expectAccessible(page);
  await line(page).press('Enter');
  expect(await reportedEnvironment(page)).toMatchObject({
    argv: args,
    cwd: folder,
    env: { A: 'b=c', GREETING: '你好' },
  });
});

test('explains shell operators and names what is wrong, keeping the text', async ({ page, inspect }) => {
  await inspect();
  await line(page).fill('npm run build && node "index.js');
  await expect(page.getByText('without a shell, so && is passed on as text')).toBeVisible();
  await button(page, 'Connect').click();
  await expect(line(page)).toHaveAttribute('aria-invalid', 'true');
  await expect(line(page)).toHaveAccessibleDescription(/quote is not closed/);
  await expect(line(page)).toHaveValue('npm run build && node "index.js');
});

test('the demo and a URL are live at once, and each can be closed', async ({ page, inspect, own }) => {
  const [{ url }] = await Promise.all([own(startEverything('sse')), inspect()]);
  await button(page, 'Start the demo server').click();
  await expect(entry(page, 'create_task')).toBeVisible();
  await button(page, 'Connect to another server').click();
  await line(page).fill(url);
  await page.getByLabel('Headers').fill('X-Team: blue');
  await page.getByLabel('Protocol').selectOption('2024-11-05');
  await button(page, 'Connect').click();
  await expect(entry(page, 'echo')).toBeVisible();
  await expect(chips(page)).toHaveText([/^connected task-board/, /^connected .* sse · 2024-11-05/]);

  await page.getByRole('button', { name: /^connected task-board/ }).click();
  await expect(entry(page, 'create_task')).toBeVisible();
  await button(page, 'Close task-board').click();
  await expect(entry(page, 'echo')).toBeVisible();
  await page.getByRole('button', { name: /^Close .*everything/ }).click();
  await expect(line(page)).toBeVisible();
});

test('a recent target connects in one click, or asks for its secrets', async ({ page, inspect }) => {
  await inspect();
  for (const typed of [faulty, `API_KEY=hunter2 ${faulty} keyed`]) {
    await line(page).fill(typed);
    await line(page).press('Enter');
    await button(page, 'Close faulty-server').click();
  }
  const recents = region(page, 'Recent').getByRole('button', { name: /^faulty-server/ });
  await recents.filter({ hasText: 'needs secrets' }).click();
  await expect(page.getByLabel('Environment')).toHaveValue('API_KEY=[masked]');
  await expect(button(page, 'Connect')).toBeDisabled();
  await expectAccessible(page);
  await region(page, 'Recent')
    .getByRole('button', { name: /^Forget/ })
    .first()
    .click();
  await expect(recents).toHaveCount(1);
  await recents.click();
  await expect(entry(page, 'ok')).toBeVisible();
});

test('Edit and retry replaces the failed session and keeps its secrets', async ({ page, inspect }) => {
  await inspect(['-e', 'API_KEY=hunter2', ...targets.faulty, '--token', 'swordfish', '--exit-at-start=1']);
  await button(page, 'Edit and retry').click();
  await expect(line(page)).toHaveValue(`${faulty} --token '[masked]' --exit-at-start=1`);
  await expect(page.getByLabel('Environment')).toHaveValue('API_KEY=[masked]');
  await line(page).fill(`${faulty} first --token '[masked]'`);
  await line(page).press('Enter');
  await expect(chips(page)).toHaveText([/^connected/]);
  expect(await reportedEnvironment(page)).toMatchObject({
    argv: ['first', '--token', 'swordfish'],
    env: { API_KEY: 'hunter2' },
  });
});
