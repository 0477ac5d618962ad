import { expect, type Page } from '@playwright/test';

/** The form of the selected tool, prompt or template. Fields are found by their path: `people[0].name`. */
export function formOn(page: Page) {
  const pane = page.getByRole('region', { name: /^Selected / });
  const field = (path: string) => pane.locator(`[data-field=${JSON.stringify(path)}]`);
  return {
    pane,
    field,
    // A blank item is not sent and so has no path yet, only a label.
    input: (path: string) =>
      /\[\d+\]$/.test(path)
        ? pane.getByLabel(path, { exact: true })
        : field(path).locator('textarea, input, select, [contenteditable=true]').locator('visible=true').last(),
    press: (name: string, path?: string) =>
      (path === undefined ? pane : field(path)).getByRole('button', { name, exact: true }).last().click(),
    show: (view: 'Form' | 'JSON') => pane.getByRole('radio', { name: view }).check(),
    async openTool(name: string) {
      await page.getByRole('searchbox', { name: 'Filter tools' }).fill(name);
      await page.getByRole('listbox').getByText(name, { exact: true }).first().click();
      await expect(pane.getByRole('heading', { name, exact: true }).first()).toBeVisible();
      await expect(pane.locator('[data-form]')).toBeVisible();
    },
  };
}
