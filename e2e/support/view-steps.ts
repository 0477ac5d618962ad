// Locators for the view of an MCP App.
import { expect, type Frame, type Page } from '@playwright/test';
import { region, resultOf } from './page-steps.ts';

export const appOf = (page: Page) => region(page, 'App');
export const viewOf = (page: Page) => resultOf(page).frameLocator('iframe');
export const stepOf = (page: Page, name: string) => appOf(page).getByRole('button', { name, exact: true });
export const chooseForView = (page: Page, label: string, option: string) =>
  appOf(page).getByLabel(label, { exact: true }).selectOption({ label: option });

export async function expectAllStepsDone(page: Page) {
  await expect(appOf(page).getByRole('button', { name: /: done$/ })).toHaveCount(6);
}

/** The view's own frame, to run code in it. */
export async function frameOf(page: Page): Promise<Frame> {
  const element = await appOf(page).locator('iframe').elementHandle();
  return (await element?.contentFrame()) as Frame;
}

/** For views that fail on purpose. Only faults in the page's own scripts are left to fail the test. */
export async function dropFaultsOfViews(page: Page, faults: string[]) {
  await page.goto('about:blank');
  faults.splice(0, faults.length, ...faults.filter((fault) => /\/\/localhost:\d+\/assets\/.*\.js:\d/.test(fault)));
}

/** The view's errors and warnings, the cause of a failed step first. */
export const problemsOf = (page: Page) =>
  appOf(page).locator('div:has(> .lucide-circle-alert, > .lucide-triangle-alert)');
