import { AxeBuilder } from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';

export const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
export const entry = (page: Page, name: string) => page.getByRole('option', { name: new RegExp(`^${name}(?![\\w-])`) });
export const region = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
export const chips = (page: Page) => page.getByRole('navigation', { name: 'Servers' }).getByRole('listitem');
export const resultOf = (page: Page) => region(page, 'Result');
export const statusOf = (page: Page) => resultOf(page).getByRole('status').first();
export const previewOf = (page: Page) => page.getByRole('region', { name: 'Request preview' });
export const runButton = (page: Page) => button(page, 'Run');
export const field = (page: Page, name: string) => page.getByLabel(name, { exact: true });
export const openTab = (page: Page, name: string) => page.getByRole('tab', { name: new RegExp(`^${name}`) }).click();

/** Selects an entry of the open tab, which may be far down its virtual list. */
export async function choose(page: Page, name: string) {
  await page.getByRole('searchbox', { name: /^Filter (tools|resources|prompts)$/ }).fill(name);
  await page
    .getByRole('option')
    .filter({ has: page.getByText(name, { exact: true }) })
    .first()
    .click();
}

export async function runEntry(page: Page, name: string, values: Record<string, string> = {}) {
  await choose(page, name);
  for (const [key, value] of Object.entries(values)) await field(page, key).fill(value);
  // A list of suggestions may cover the button.
  await page.keyboard.press('Tab');
  await runButton(page).click();
}

/** The whole page, or the part that a selector names. */
export async function expectAccessible(page: Page, part?: string) {
  // The default mode opens a second page for each run, to look into frames. There are none.
  const axe = new AxeBuilder({ page }).setLegacyMode();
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
