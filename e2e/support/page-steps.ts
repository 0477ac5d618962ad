import { AxeBuilder } from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';

export const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
export const entry = (page: Page, name: string) => page.getByRole('option', { name: new RegExp(`^${name}(?![\\w-])`) });
export const region = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
export const tab = (page: Page, name: string) => page.getByRole('tab', { name: new RegExp(`^${name}`) });
export const chips = (page: Page) => page.getByRole('navigation', { name: 'Servers' }).getByRole('listitem');
export const resultOf = (page: Page) => region(page, 'Result');
export const statusOf = (page: Page) => resultOf(page).getByRole('status').first();
export const previewOf = (page: Page) => page.getByRole('region', { name: 'Request preview' });
export const runButton = (page: Page) => button(page, 'Run');
export const field = (page: Page, name: string) => page.getByLabel(name, { exact: true });

export const MENU_TABS = ['Changes', 'Timing', 'Breakpoints', 'Saved', 'Exercise'];

/** Opens a tab of the bar, or of its More menu. */
export async function openTab(page: Page, label: string) {
  const name = new RegExp(`^${label}`);
  if (!MENU_TABS.includes(label)) return page.getByRole('tab', { name }).click();
  await button(page, 'More').click();
  await page.getByRole('menuitem', { name }).click();
  await expect(page.getByRole('menu')).toBeHidden();
}

/** Opens every tab in turn: first those of the bar, then those of its More menu. */
export async function* eachTab(page: Page) {
  for (const each of await page.getByRole('tab').all()) yield await each.click();
  await button(page, 'More').click();
  await expect(page.getByRole('menu')).toBeVisible();
  const items = await page.getByRole('menuitem').allTextContents();
  await page.keyboard.press('Escape');
  for (const label of MENU_TABS) if (items.some((item) => item.startsWith(label))) yield await openTab(page, label);
}

/** Selects an entry of the open tab, which may be far down its virtual list. */
export async function choose(page: Page, name: string) {
  await page.getByRole('searchbox', { name: /^Filter (tools|resources|prompts)$/ }).fill(name);
  await page
    .getByRole('option')
    .filter({ has: page.getByText(name, { exact: true }) })
    .first()
    .click();
}

export async function chooseForServer(page: Page, item: string) {
  await page.getByRole('button', { name: 'More for this server' }).click();
  await page.getByRole('menuitem', { name: item }).click();
}

export async function runEntry(page: Page, name: string, values: Record<string, string> = {}) {
  await choose(page, name);
  for (const [key, value] of Object.entries(values)) await field(page, key).fill(value);
  // A list of suggestions may cover the button.
  await page.keyboard.press('Tab');
  await runButton(page).click();
}

/** The whole page, or the part that a selector names. `rules` leaves out axe's other rules. */
export async function expectAccessible(page: Page, part?: string, rules?: string[]) {
  // Sending axe to the page, and describing the elements that pass, would each take longer than its rules.
  const isLoaded = page.frames().length === 1 && (await page.evaluate(() => 'axe' in window));
  const axe = new AxeBuilder({ page, axeSource: isLoaded ? ';' : undefined })
    // The default mode opens a second page for each run.
    .setLegacyMode()
    .options({ resultTypes: ['violations'], runOnly: rules });
  const { violations } = await (part ? axe.include(part) : axe).analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html).join(' ')}`)).toEqual([]);
}

/** Has the faulty server send this request, and report our response as it arrived. */
export async function askThroughServer(page: Page, method: string, params: string) {
  await choose(page, 'ask_client');
  await page.getByRole('radio', { name: 'JSON' }).first().check();
  await page.getByRole('textbox', { name: 'Arguments as JSON' }).fill(`{"method":"${method}","params":${params}}`);
  await button(page, 'Run').click();
}
