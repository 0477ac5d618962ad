import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Page } from '@playwright/test';
import { runCli } from '../support/cli.ts';
import { expect, tempDir, test } from '../support/page.ts';
import { button, entry, expectAccessible, region } from '../support/page-steps.ts';
import { inRepo } from '../support/paths.ts';

test.use({ locale: 'zh-CN', viewport: { width: 1024, height: 720 } });

const expectLanguage = (page: Page, language: string) => expect(page.locator('html')).toHaveAttribute('lang', language);

async function switchInPalette(page: Page, name: string) {
  await page.keyboard.press('Control+k');
  await page.getByRole('dialog').getByRole('combobox').fill(name);
  await page.getByRole('option', { name }).click();
}

test('the page follows the browser, and its switch is remembered and keeps what was typed', async ({
  page,
  inspect,
}) => {
  const { origin } = await inspect(['--demo'], { env: { MCP_INSPECT_LANG: undefined, LC_ALL: 'C' } });
  await expectLanguage(page, 'zh-CN');
  await entry(page, 'create_task').click();
  await page.getByLabel('title', { exact: true }).fill('写文档');
  await button(page, '运行').click();
  await expect(region(page, '结果')).toContainText('成功');
  await expectAccessible(page);
  expect(
    await (await page.request.get(`${origin}/oauth/callback`, { headers: { 'Accept-Language': 'zh' } })).text(),
  ).toMatch(/lang="zh-CN".*登录/);

  await page.getByLabel('title', { exact: true }).fill('还没运行');
  await switchInPalette(page, 'English');
  await expect(button(page, 'Run')).toBeVisible();
  await expect(page.getByLabel('title', { exact: true })).toHaveValue('还没运行');

  await page.goto(origin);
  await button(page, 'Connect to another server').click();
  await page.getByLabel('Command or URL').fill('python 服务.py');
  await button(page, 'Language').click();
  await page.getByRole('menuitem', { name: '简体中文' }).click();
  await expectLanguage(page, 'zh-CN');
  await expect(page.getByRole('textbox').first()).toHaveValue('python 服务.py');
  expect(await page.evaluate(() => JSON.stringify(sessionStorage))).not.toContain('服务.py');
});

test('--lang goes before the browser and an earlier choice, and the switch still works', async ({ page, inspect }) => {
  await page.context().addCookies([{ name: 'mcp-inspect.language', value: 'zh-CN', domain: 'localhost', path: '/' }]);
  await inspect(['--lang', 'en', '--demo']);
  await expect(button(page, 'Run')).toBeVisible();
  await expect(page.locator('#translations-zh-CN')).toHaveCount(0);
  await switchInPalette(page, '简体中文');
  await expect(button(page, '运行')).toBeVisible();
});

test('a file that was exported in English follows its reader, findings included', async ({ page }) => {
  const file = join(tempDir(), 'trace.html');
  await runCli(['export', inRepo('e2e/contract/fixtures/inputs/faults.jsonl'), '--output', file]);
  await page.goto(pathToFileURL(file).href);
  await page.getByRole('tab', { name: /^检查结果/ }).click();
  await expect(page.getByRole('tabpanel').first()).toContainText(/服务器.*stdout/);
  await switchInPalette(page, 'English');
  await expectLanguage(page, 'en');
  await expect(page.getByRole('tabpanel').first()).toContainText(/server.*stdout/);
});

test('a choice against --lang ends when that language is chosen on a page with another port', async ({
  page,
  inspect,
}) => {
  const given = await inspect(['--lang', 'en', '--demo']);
  await expect(button(page, 'Run')).toBeVisible();
  await switchInPalette(page, '简体中文');
  await expect(button(page, '运行')).toBeVisible();

  await inspect(['--demo'], { env: { MCP_INSPECT_LANG: undefined } });
  await expect(button(page, '运行')).toBeVisible();
  await switchInPalette(page, 'English');
  await expect(button(page, 'Run')).toBeVisible();
  await page.goto(given.origin);
  await expectLanguage(page, 'en');
});

test('a switch keeps an unsent chat message and an edited server, and every tab has its label', async ({
  page,
  inspect,
}) => {
  await inspect(['--lang', 'zh-CN', '--demo']);
  await expect(button(page, '运行')).toBeVisible();
  await button(page, '更多').click();
  await page.getByRole('menuitem', { name: /^边界测试/ }).click();
  await expect(page.getByRole('tab', { name: '边界测试', selected: true })).toBeVisible();
  await page.getByRole('tab', { name: '对话' }).click();
  await page.getByRole('textbox', { name: '消息', exact: true }).fill('还没发送');
  await switchInPalette(page, 'English');
  await expect(page.getByRole('textbox', { name: 'Message', exact: true })).toHaveValue('还没发送');

  await inspect(['--', 'no-such-program']);
  await button(page, 'Edit and retry').click();
  await page.getByLabel('Command or URL').fill('python 改过.py');
  await switchInPalette(page, '简体中文');
  await expectLanguage(page, 'zh-CN');
  await expect(page.getByRole('textbox').first()).toHaveValue('python 改过.py');
});
