import { AxeBuilder } from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';

export const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
export const entry = (page: Page, name: string) => page.getByRole('option', { name: new RegExp(`^${name}(?![\\w-])`) });
export const region = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
export const chips = (page: Page) => page.getByRole('navigation', { name: 'Servers' }).getByRole('listitem');
export const field = (page: Page, name: string) => page.getByRole('tabpanel').getByLabel(name, { exact: true });

/** Filters first, as a long list renders only the entries in view. */
export async function pick(page: Page, name: string) {
  await page
    .getByRole('tabpanel')
    .getByPlaceholder(/filter/i)
    .fill(name);
  await entry(page, name).click();
}

export async function runTool(page: Page, name: string, fields: Record<string, string> = {}) {
  await pick(page, name);
  for (const [label, value] of Object.entries(fields)) await field(page, label).fill(value);
  await button(page, 'Run').click();
}

/** The whole page, or the part that a selector names. */
export async function expectAccessible(page: Page, part?: string) {
  // The default mode opens a second page for each run, to look into frames. There are none.
  const axe = new AxeBuilder({ page }).setLegacyMode();
  const { violations } = await (part ? axe.include(part) : axe).analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html).join(' ')}`)).toEqual([]);
}
