import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Page } from '@playwright/test';
import { expect, targets, tempDir, test } from '../support/page.ts';
import { entry, MENU_TABS } from '../support/page-steps.ts';
import { inRepo } from '../support/paths.ts';
import { findBypasses, foreignTextOf, pseudo, pseudoBuild } from '../support/pseudo-language.ts';
import { faultySkills } from '../support/skills.ts';

test.describe.configure({ mode: 'default', timeout: 300_000 });

let build: ReturnType<typeof pseudoBuild>;
test.beforeAll(() => {
  // Reading every source file takes a while on a busy machine.
  test.setTimeout(300_000);
  build = pseudoBuild();
});

/** Every text that a reader sees or hears, except what is set as code. */
const textsOnPage = () =>
  [...document.querySelectorAll('#root *, dialog *, [role=menu] *')].flatMap((element) => [
    ...['aria-label', 'title', 'placeholder', 'alt'].flatMap((name) => element.getAttribute(name) ?? []),
    ...(element.closest('code, pre, kbd, .wire, .cm-content, style')
      ? []
      : [...element.childNodes].flatMap((node) => (node.nodeType === Node.TEXT_NODE && node.nodeValue) || [])),
  ]);

function wireOf(home: string): string {
  const folder = join(home, 'traces');
  return readdirSync(folder)
    .map((name) => foreignTextOf(readFileSync(join(folder, name), 'utf8')))
    .join('\n');
}

function walker(page: Page) {
  const seen: string[] = [];
  const press = (name: string) =>
    page
      .getByRole('button', { name: pseudo(name) })
      .first()
      .click();
  const read = async (mark: string) => {
    await expect(page.getByText(pseudo(mark)).first()).toBeVisible();
    seen.push(...(await page.evaluate(textsOnPage)));
  };
  const readDialog = async (mark: string) => {
    await read(mark);
    await page.keyboard.press('Escape');
    await expect(page.getByRole('dialog')).toBeHidden();
  };
  const run = async (tool: string, fields: Record<string, string> = {}) => {
    await entry(page, tool).click();
    for (const [name, text] of Object.entries(fields)) await page.getByLabel(name, { exact: true }).fill(text);
    await page.keyboard.press('Control+Enter');
  };
  return { seen, press, read, readDialog, run };
}

const TABS = {
  Resources: 'Run to read the resource',
  Prompts: 'Run to get the prompt',
  Chat: 'See how a model uses your server',
  Handshake: 'The client offered',
  Findings: 'before the user types anything',
  Changes: '1 added',
  Timing: 'Slowest',
  Breakpoints: 'Stop a frame on its way',
  Saved: 'No saved calls yet',
  Exercise: 'Choose a tool to exercise',
  Evals: 'Nothing has been sent to a model',
};

test('no text bypasses the catalog in the demo’s tabs and dialogs, or in its export', async ({ page, inspect }) => {
  const { home } = await inspect(['--demo'], { ...build, cwd: tempDir() });
  const { seen, press, read, readDialog, run } = walker(page);
  await read('No result yet');
  await run('create_task', { title: '写文档' });
  await press('Show in the log');
  await read('Matches outputSchema');
  await press('Close the detail');
  await press('Save call');
  await readDialog('Must stay the same');
  await run('assign_task', { id: '5' });
  await read('Decline');
  await press('Decline');
  for (const [name, mark] of Object.entries(TABS)) {
    const isInMenu = MENU_TABS.includes(name);
    if (isInMenu) {
      await page.getByRole('button', { name: pseudo('More'), exact: true }).click();
      await read('How long each tool takes');
    }
    await page.getByRole(isInMenu ? 'menuitem' : 'tab', { name: pseudo(name) }).click();
    await read(mark);
  }
  await page.keyboard.press('Control+k');
  await readDialog('to choose');
  await page.keyboard.press('?');
  await readDialog('Open the command palette');
  await press('Client settings');
  await readDialog('Add a root');
  await press('Export');
  await read('No secrets were found');
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: `${pseudo('Save')} HTML` }).click(),
  ]);
  await press('Connect to another server');
  await read('Past sessions');

  const file = join(tempDir(), 'trace.html');
  await download.saveAs(file);
  await page.goto(pathToFileURL(file).href);
  await page.getByRole('button', { name: 'Language' }).click();
  await page.getByRole('menuitem', { name: '简体中文' }).click();
  await read('A recording');
  await page.getByRole('tab', { name: pseudo('Findings') }).click();
  await read('Findings');
  // The demo's eval cases are data, which is sent to a model.
  const cases = readFileSync(inRepo('packages/inspector/src/evals/demo-cases.ts'), 'utf8');
  expect(findBypasses(seen, wireOf(home) + cases)).toEqual([]);
});

test('nor in a failed start, where a message that is left in English is found', async ({ page, inspect }) => {
  const { home } = await inspect(['--', ...targets.faulty, '--exit-at-start', '7'], pseudoBuild(['Theme']));
  const { seen, read } = walker(page);
  await read('Edit and retry');
  expect(findBypasses(seen, wireOf(home))).toEqual(['Theme']);
});

test('nor in the Skills and Events tabs', async ({ page, inspect }) => {
  const { seen, press, read } = walker(page);
  const { home } = await inspect(['--', ...faultySkills('crlf', 'healthy')], build);
  await page.getByRole('tab', { name: pseudo('Skills') }).click();
  await press('Verify all');
  await read('Their line endings differ');

  await inspect(['--', ...targets.faultyEvents], { ...build, home });
  await page.getByRole('tab', { name: pseudo('Events') }).click();
  await read('No subscription yet');
  await entry(page, 'mismatch').click();
  await press('Subscribe');
  await page.getByRole('button', { name: /"many"/ }).click();
  await read('The list is held still');
  // A skill's file is labelled with the protocol's type of content.
  expect(findBypasses(seen, `${wireOf(home)} resource`)).toEqual([]);
});
