import type { ModelChoice } from '@mcp-inspect/model';
import { expect, type Locator, type Page } from '@playwright/test';
import type { Inspector } from './cli.ts';
import { connectAsPage } from './page-socket.ts';
import { button, openTab } from './page-steps.ts';

export const messageField = (page: Page) => page.getByRole('textbox', { name: 'Message', exact: true });
export const turns = (within: Page | Locator) => within.getByRole('article', { name: 'Turn', exact: true });
export const callCard = (within: Page | Locator, name: string) =>
  within.getByRole('article', { name: `Call of ${name}`, exact: true });

/** Chooses the model as the picker's dialog would, and opens the Chat tab. */
export async function openChat(page: Page, inspector: Inspector, choice: ModelChoice) {
  const { call, socket } = await connectAsPage(inspector);
  await call('chooseModel', { choice, isDefault: true });
  socket.close();
  await openTab(page, 'Chat');
  await expect(page.getByRole('button', { name: /^Model:/ })).toContainText(choice.model);
}

export async function ask(page: Page, text: string) {
  await messageField(page).fill(text);
  await button(page, 'Send').click();
  await expect(messageField(page)).toHaveValue('');
}
