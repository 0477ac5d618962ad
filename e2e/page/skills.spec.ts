import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { folderWith } from '../support/folders.ts';
import { runCli } from '../support/index.ts';
import { expect, targets, tempDir, test } from '../support/page.ts';
import { button, entry, field, openTab, region, resultOf, tab } from '../support/page-steps.ts';
import { faultySkills, sdkSkills } from '../support/skills.ts';

const file = (page: Page, path: string) =>
  page
    .getByRole('listbox', { name: 'Files' })
    .getByRole('option')
    .filter({ has: page.getByText(path, { exact: true }) });

for (const revision of ['2025-11-25', '2026-07-28']) {
  test(`reads, counts and verifies the SDK's skills under ${revision}`, async ({ page, inspect }) => {
    await inspect(['--protocol', revision, '--', ...sdkSkills()]);
    await openTab(page, 'Skills');
    await expect(resultOf(page).getByRole('heading', { name: 'Filling forms' })).toBeVisible();
    await expect(resultOf(page).getByRole('heading', { name: /license/ })).toHaveCount(0);
    await expect(file(page, 'SKILL.md')).toHaveText(/verified$/);
    await expect(file(page, 'scripts/fill.py')).toHaveText(/not checked$/);
    await expect(region(page, 'Context cost')).toHaveText(/≈ \d+ tokens.*≈ \d+ tokens.*not counted0 of 3/);

    await file(page, 'references/表单 说明.md').click();
    await expect(resultOf(page)).toContainText('每个字段都要填写');
    await file(page, 'assets/logo.png').click();
    await expect(resultOf(page).locator('img')).toBeVisible();
    await page.reload();
    await expect(resultOf(page).locator('img')).toBeVisible();
    await expect(region(page, 'All skills')).toContainText('3 verified · 4 not checked');
    await file(page, 'scripts/').click();
    await expect(resultOf(page)).toContainText('fill.py');
    await button(page, 'skills/get').click();
    await expect(resultOf(page)).toContainText('frontmatter');

    await button(page, 'Verify all').click();
    await expect(region(page, 'All skills').getByRole('status')).toHaveText('Files: 7 verified');
    await expect(region(page, 'Context cost')).toContainText('2 of 3 counted');
    await expect(tab(page, 'Findings')).toHaveText('Findings 0');
  });
}

test('a finding outlasts a restart, and goes when Watch restarts a mended server', async ({ page, inspect }) => {
  const cwd = folderWith({ 'faults.json': ['crlf', 'folder', 'hidden'] });
  const serve = (...faults: string[]) => writeFileSync(join(cwd, 'faults.json'), JSON.stringify(faults));
  await inspect([`--watch=${join(cwd, 'faults.json')}`, '--', ...faultySkills()], { cwd });
  await openTab(page, 'Skills');
  await expect(tab(page, 'Findings')).toHaveText('Findings 1');
  await file(page, 'notes.md').click();
  await expect(file(page, 'notes.md')).toHaveText(/differs$/);
  await expect(resultOf(page)).toContainText('Their line endings differ');

  await field(page, 'URI of a skill').fill('skill://nothing/SKILL.md');
  await page.keyboard.press('Enter');
  await expect(page.getByText('The server has not given this skill')).toBeVisible();
  await field(page, 'URI of a skill').fill('skill://hidden/SKILL.md');
  await page.keyboard.press('Enter');
  await expect(entry(page, 'hidden')).toContainText('not listed');
  await expect(file(page, 'SKILL.md')).toHaveText(/verified$/);
  await expect(tab(page, 'Findings')).toHaveText('Findings 2');

  serve('crlf', 'mended:folder', 'hidden');
  await expect(page.getByText('After the restart')).toBeVisible();
  await expect(entry(page, 'crlf')).toContainText('1 failed · 1 verified');
  await expect(tab(page, 'Findings')).toHaveText('Findings 1');
  await expect(entry(page, 'hidden')).toContainText('1 verified');
  serve('mended:crlf', 'mended:folder', 'hidden');
  await expect(entry(page, 'crlf')).toContainText('2 verified');
  await expect(tab(page, 'Findings')).toHaveText('Findings 0');
});

test('an opened trace shows what was read, and a server without skills has no tab', async ({ page, inspect }) => {
  const trace = join(tempDir(), 'trace.jsonl');
  await runCli(['check', '--trace', trace, '--', ...faultySkills('unlisted', 'dynamic')]);
  await inspect(['open', trace]);
  await openTab(page, 'Skills');
  await expect(file(page, 'notes.md')).toHaveText(/not in manifest$/);
  await entry(page, 'dynamic').click();
  await expect(file(page, 'notes.md')).toHaveText(/no digest$/);
  await expect(resultOf(page)).toContainText('Steps');
  await expect(button(page, 'Verify all')).toHaveCount(0);

  await inspect(['--', ...targets.faulty]);
  await expect(page.getByRole('tab', { name: /^Tools \d/ })).toBeVisible();
  await expect(page.getByRole('tab', { name: /^Skills/ })).toHaveCount(0);
});
