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
