import { expect, type Page } from '@playwright/test';

export const resultOf = (page: Page) => page.getByRole('region', { name: 'Result', exact: true });
export const statusOf = (page: Page) => resultOf(page).getByRole('status').first();
export const previewOf = (page: Page) => page.getByRole('region', { name: 'Request preview' });
export const runButton = (page: Page) => page.getByRole('button', { name: 'Run', exact: true });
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

type Step = [name: string, values: Record<string, string>, shows: string];

export interface MainJob {
  firstTool: string;
  tool: Step;
  resource: Step;
  prompt: Step;
  revision: string;
}

/** What a newcomer does with a server that has just been opened. */
export async function doMainJob(page: Page, job: MainJob) {
  await expect(page.getByRole('option', { name: new RegExp(`^${job.firstTool}`), selected: true })).toBeVisible();
  await expect(runButton(page)).toBeEnabled();

  const steps = { Tools: job.tool, Resources: job.resource, Prompts: job.prompt };
  for (const [tab, [name, values, shows]] of Object.entries(steps)) {
    await openTab(page, tab);
    await runEntry(page, name, values);
    await expect(statusOf(page)).toHaveText(/^ok [\d.]+ m?s · [\d.]+ k?B/);
    await expect(resultOf(page)).toContainText(shows);
  }

  await resultOf(page).getByRole('button', { name: 'Show in the log' }).click();
  const log = page.getByRole('region', { name: 'Log', exact: true });
  await log.getByRole('radio', { name: 'Request', exact: true }).check();
  await log.getByRole('radio', { name: /exact/i }).first().check();
  await expect(log).toContainText(`"method":"prompts/get","params":{"name":"${job.prompt[0]}"`);

  await openTab(page, 'Handshake');
  await expect(page.getByRole('tabpanel')).toContainText(job.revision);
  await expect(page.getByRole('tabpanel')).toContainText(job.revision < '2026' ? 'initialize' : 'server/discover');
}
