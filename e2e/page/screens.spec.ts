import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Locator, Page } from '@playwright/test';
import { ask, openChat } from '../support/chat-steps.ts';
import { folderWith } from '../support/folders.ts';
import { startScriptedModel } from '../support/model.ts';
import { startOAuth } from '../support/oauth.ts';
import { expect, startInspector, targets, tempDir, test } from '../support/page.ts';
import { button, chips, entry, expectAccessible, MENU_TABS, openTab, region, runEntry } from '../support/page-steps.ts';
import { faultySkills } from '../support/skills.ts';
import { connectHost, tapEntry } from '../support/tap.ts';
import { expectAllStepsDone } from '../support/view-steps.ts';

test.use({ viewport: { width: 1024, height: 720 } });
test.describe.configure({ timeout: 600_000 });

const tab = (page: Page, name: string) => page.getByRole('tab', { name: new RegExp(`^${name}`) });

/** The start of each element that scrolls sideways, or whose content spills out of a bar or a dialog's column. */
const overflowing = () =>
  [...document.querySelectorAll('*')]
    .filter(
      (each) =>
        each.matches('html, header, .toolbar, [role=dialog] .grid > div') ||
        /auto|scroll/.test(getComputedStyle(each).overflowX),
    )
    // A server's data may have any number of columns, so its table is meant to scroll.
    .filter((each) => !each.matches('[aria-label="Result"] :has(> table)'))
    .filter((each) => each.scrollWidth > each.clientWidth + 1)
    .map((each) => each.outerHTML.slice(0, 200));

const isWhole = (text: Locator) => text.evaluate((each) => each.scrollWidth <= each.clientWidth);

/** The last one is what the tests go on with. */
const WINDOWS = [
  { width: 1440, height: 900 },
  { width: 700, height: 800 },
  { width: 1024, height: 720 },
];

/** A theme changes only colours, and these are axe's rules that read them. */
const COLOUR_RULES = ['color-contrast', 'link-in-text-block'];

/**
 * Waits for what marks the screen. Then, in each window, the mark must stay, nothing may spill, and axe must pass in
 * both themes.
 */
async function check(page: Page, mark: string | RegExp) {
  const marked = page.getByText(mark).first();
  await expect(marked).toBeVisible();
  for (const { width, height } of WINDOWS) {
    await test.step(`${mark}, at ${width} px`, async () => {
      await page.setViewportSize({ width, height });
      await expect.poll(() => page.evaluate(overflowing)).toEqual([]);
      await expect(marked).toBeVisible();
      await page.emulateMedia({ colorScheme: 'dark' });
      await expectAccessible(page, undefined, COLOUR_RULES);
      await page.emulateMedia({ colorScheme: 'light' });
      await expectAccessible(page);
    });
  }
}

async function checkDialog(page: Page, mark: string) {
  await check(page, mark);
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toBeHidden();
}

async function signIn(page: Page) {
  const [popup] = await Promise.all([
    page.context().waitForEvent('page'),
    page.getByRole('link', { name: 'Sign in' }).click(),
  ]);
  await popup.getByRole('link', { name: 'Allow' }).click();
  await expect(entry(page, 'read')).toBeVisible();
  await popup.close();
}

test('the demo’s tools and dialogs, and the page that it exports', async ({ page, inspect }) => {
  await inspect(['--demo'], { cwd: tempDir() });
  await check(page, 'No result yet');
  await expect(tab(page, 'Events')).toBeHidden();
  await runEntry(page, 'create_task', { title: '写文档' });
  await button(page, 'Show in the log').click();
  await check(page, 'Matches outputSchema');
  expect(await isWhole(region(page, 'Result').getByText(/ B · .* tokens$/))).toBe(true);
  await button(page, 'Close the detail').click();

  await region(page, 'Selected tool').getByRole('button', { name: 'Save call' }).click();
  await checkDialog(page, 'Must stay the same');
  await runEntry(page, 'show_board');
  await expectAllStepsDone(page);
  await check(page, 'Specification');
  await runEntry(page, 'assign_task', { id: '5' });
  await check(page, 'Who takes it on.');
  await button(page, 'Decline').click();
  await page.keyboard.press('Control+k');
  await checkDialog(page, 'Enter to choose');
  await page.keyboard.press('?');
  await checkDialog(page, 'Open the command palette');
  await button(page, 'Client settings').click();
  await checkDialog(page, 'Add a root');

  await button(page, 'Export').click();
  await check(page, 'No secrets were found');
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Save HTML').click()]);
  const file = join(tempDir(), 'trace.html');
  await download.saveAs(file);
  await page.goto(pathToFileURL(file).href);
  await check(page, 'A recording');
});

test('the demo’s other tabs, and the More menu', async ({ page, inspect }) => {
  await inspect(['--demo'], { cwd: tempDir() });
  await runEntry(page, 'create_task', { title: '写文档' });
  for (const [name, mark] of Object.entries({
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
  })) {
    await openTab(page, name);
    await check(page, mark);
  }
  await button(page, 'More').click();
  await expect(page.getByRole('menu')).toContainText('How long each tool takes');
  await expectAccessible(page, '[role=menu]');
});

test('a chat: a call that waits, attachments, and two versions side by side', async ({ page, inspect, own }) => {
  const calls = [{ name: 'create_task', arguments: '{"title":"写文档","priority":5}' }];
  const model = await own(startScriptedModel([{ reasoning: 'A task.', calls }, { text: '**Done.**' }, { calls }]));
  await openChat(page, await inspect(['--demo'], { cwd: tempDir() }), model.choice());
  await button(page, 'Attach a resource or a prompt').click();
  await checkDialog(page, 'when you send the message');
  await ask(page, 'Add a task');
  await button(page, 'Run').click();
  await button(page, 'Ask again').click();
  await expect(button(page, 'Run')).toBeEnabled();
  await check(page, 'continues here');
});

test('the ways in, four servers in four states, and a lost link', async ({ page, own }) => {
  const oauth = await own(startOAuth());
  const entryOf = ([command, ...args]: string[]) => ({ command, args });
  const mcpServers = {
    任务: entryOf(targets.demo),
    slow: entryOf([...targets.faulty, '--never-answer']),
    broken: entryOf([...targets.faulty, '--exit-at-start', '7']),
    guarded: { type: 'http', url: oauth.url },
  };
  const inspector = await own(startInspector([], { cwd: folderWith({ '.mcp.json': { mcpServers } }) }));
  await page.goto(inspector.origin);
  await check(page, 'Open the link from your terminal');
  await page.goto(inspector.link);
  await check(page, 'In this project');
  await expect(button(page, 'Start the demo server')).toBeInViewport();

  const marks = {
    任务: 'No result yet',
    broken: 'Edit and retry',
    slow: 'Waiting for a reply',
    guarded: 'Redirect URI',
  };
  for (const [name, mark] of Object.entries(marks)) {
    await region(page, 'In this project')
      .getByRole('button', { name: new RegExp(`^${name}`) })
      .click();
    await check(page, mark);
    await button(page, 'Connect to another server').click();
  }
  await check(page, '4 traces');
  await chips(page).last().click();
  await signIn(page);
  await openTab(page, 'Handshake');
  await page.getByRole('radio', { name: 'Authorization' }).check();
  await check(page, 'Access token');
  for (const name of await chips(page).locator('.truncate:visible').all()) expect(await isWhole(name)).toBe(true);

  await inspector.stop();
  await check(page, 'mcp-inspect has stopped');
});

test('skills, with a file that differs', async ({ page, inspect }) => {
  await inspect(['--', ...faultySkills('crlf', 'folder', 'dynamic', 'healthy')]);
  await openTab(page, 'Skills');
  await button(page, 'Verify all').click();
  await check(page, 'Their line endings differ');
});

test('a tap with a held call, under two banners', async ({ page, inspect, own }) => {
  const home = tempDir();
  const host = await own(connectHost('2025-11-25', tapEntry(targets.demo, home)));
  await host.listTools();
  await inspect([], { home });
  await openTab(page, 'Breakpoints');
  await region(page, 'Breakpoints').getByRole('textbox').fill('tool:list_tasks');
  await page.keyboard.press('Enter');
  await expect(region(page, 'Breakpoints').getByRole('listitem')).toHaveCount(1);
  const held = host.callTool({ name: 'list_tasks', arguments: {} });
  await check(page, 'Answer with an error');
  await openTab(page, 'Tools');
  await check(page, 'Held on its way to the server');
  await button(page, 'Continue').click();
  await held;
  await page.getByRole('button', { name: /^Taps/ }).click();
  await check(page, 'replace the server’s entry with this');
});

test('Tab goes from the header through form and result to the log, and the focus always shows', async ({
  page,
  inspect,
}) => {
  await page.setViewportSize({ width: 1440, height: 900 });
  await inspect(['--demo']);
  await expect(page.getByText('No result yet')).toBeVisible();
  await page.keyboard.press('Control+Enter');
  await expect(region(page, 'Result')).toContainText('Matches outputSchema');
  const rows = region(page, 'Log').getByRole('row');
  for (const row of [rows.nth(-10), rows.last()]) await expect(row).toBeInViewport({ ratio: 0.9 });

  const places = new Set<string | null | undefined>();
  for (let presses = 0; !places.has('Log') && presses < 200; presses++) {
    await page.keyboard.press('Tab');
    const { place, ring, html } = await page.locator(':focus').evaluate((focused) => ({
      place: focused.closest('section')?.ariaLabel,
      // A switch's radio is hidden, and its label wears the ring.
      ring: getComputedStyle(focused.matches('.opacity-0[type=radio]') ? focused.parentElement : focused).outlineStyle,
      html: focused.outerHTML.slice(0, 200),
    }));
    expect(ring, html).not.toBe('none');
    if (place) places.add(place);
  }
  expect([...places]).toEqual(['Selected tool', 'Request preview', 'Result', 'Log']);
});

test('the keyboard alone reaches every tab, and the bar stays one short row', async ({ page, inspect }) => {
  await page.setViewportSize({ width: 700, height: 800 });
  await inspect(['--demo'], { cwd: tempDir() });
  await expect(page.getByText('No result yet')).toBeVisible();
  const names = ['Tools', 'Resources', 'Prompts', 'Handshake', 'Findings', 'Chat', 'Evals'];
  await expect(page.getByRole('tab')).toContainText(names);
  await expect(page.getByRole('tab')).toHaveCount(names.length);
  expect((await page.getByRole('tablist').boundingBox())?.height).toBeLessThan(40);

  const isOnTab = () => page.evaluate(() => document.activeElement?.role === 'tab');
  for (let presses = 0; presses < 30 && !(await isOnTab()); presses++) await page.keyboard.press('Tab');
  for (const name of names) {
    await expect(tab(page, name)).toBeFocused();
    await expect(page.getByRole('tabpanel', { name })).toBeVisible();
    await page.keyboard.press('ArrowRight');
  }
  await page.keyboard.press('Tab');
  for (const name of MENU_TABS) {
    await expect(button(page, 'More')).toBeFocused();
    await page.keyboard.press('Enter');
    await expect(page.getByRole('menu')).toBeFocused();
    for (const passed of MENU_TABS.slice(0, MENU_TABS.indexOf(name) + 1)) {
      await page.keyboard.press('ArrowDown');
      await expect(page.getByRole('menuitem', { name: new RegExp(`^${passed}`) })).toBeFocused();
    }
    await page.keyboard.press('Enter');
    await expect(page.getByRole('tabpanel', { name })).toBeVisible();
  }

  await openTab(page, 'Tools');
  await expect(page.getByRole('tab')).toHaveCount(names.length + 1);
  await expect(page.getByRole('tab').last()).toHaveText('Exercise');
});

/** The tabs of the bar and its dividers, after a check that they are whole and in one row. */
async function tabBar(page: Page) {
  const list = page.getByRole('tablist');
  const parts = await list
    .locator('> :visible')
    .evaluateAll((all) =>
      all.map((each) => ({ name: each.textContent.split(' ')[0] || '|', box: each.getBoundingClientRect().toJSON() })),
    );
  const { x, width, height } = await list.boundingBox();
  expect(height).toBeLessThan(40);
  expect(parts.at(-1).box.right).toBeLessThanOrEqual(x + width + 1);
  return parts.map(({ name }) => name).join(' ');
}

test('tabs that do not fit in the bar move to More, and leave no divider behind', async ({ page, inspect, own }) => {
  const expectBar = (names: RegExp) => expect(async () => expect(await tabBar(page)).toMatch(names)).toPass();
  await page.setViewportSize({ width: 700, height: 800 });
  await inspect([(await own(startOAuth())).url], { cwd: tempDir() });
  await signIn(page);
  await openTab(page, 'Breakpoints');
  await region(page, 'Breakpoints').getByRole('textbox').fill('tool:read');
  await page.keyboard.press('Enter');
  await expect(region(page, 'Breakpoints').getByRole('listitem')).toHaveCount(1);
  await openTab(page, 'Exercise');
  await expectBar(/^Tools .*\w \| Breakpoints \| Exercise$/);
  await expect(button(page, 'Signed in')).toBeInViewport({ ratio: 1 });

  // How many tabs fit depends on the machine's fonts, but this is too narrow in any.
  await page.setViewportSize({ width: 560, height: 800 });
  await expectBar(/Findings \| Breakpoints \| Exercise$/);
  await tab(page, 'Breakpoints').press('Enter');
  await page.keyboard.press('ArrowLeft');
  await expect(tab(page, 'Findings')).toBeFocused();
  await button(page, 'More').click();
  await page.getByRole('menuitem', { name: /^Evals/ }).click();
  await expect(page.getByRole('tabpanel', { name: 'Evals' })).toBeVisible();
  await expectBar(/Findings \| (Chat )?Evals \| Breakpoints$/);
  await expectAccessible(page);

  await page.setViewportSize({ width: 1024, height: 720 });
  await expectBar(/^Tools Resources Prompts \| Handshake Findings \| Chat Evals \| Breakpoints$/);
});

test('in a small window, a row’s detail has the whole height of the log', async ({ page, inspect }) => {
  await page.setViewportSize({ width: 700, height: 800 });
  await inspect(['--demo']);
  await runEntry(page, 'create_task', { title: '写文档' });
  await button(page, 'Show in the log').click();
  const log = region(page, 'Log');
  await expect(log.getByText(/^type/)).toBeInViewport();
  await expect(log.getByRole('row', { selected: true }).getByText('create_task')).toBeInViewport({ ratio: 1 });
  await expect(log.getByRole('row', { selected: true }).getByText('ok', { exact: true })).toBeInViewport();
  expect((await log.getByRole('treegrid').boundingBox())?.height).toBeGreaterThan(200);
});

test('the Events tab', async ({ page, inspect }) => {
  await inspect(['--', ...targets.faultyEvents]);
  await openTab(page, 'Events');
  await check(page, 'No subscription yet');
  await entry(page, 'mismatch').click();
  await button(page, 'Subscribe').click();
  await page.getByRole('button', { name: /"many"/ }).click();
  await check(page, 'The list is held still');
});
