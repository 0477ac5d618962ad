// How each step is done on the page, and what the page must show afterwards.
import { expect, type Page } from '@playwright/test';
import { everyday } from '../../support/everyday.ts';
import { button, chips, entry, field, resultOf } from '../../support/page-steps.ts';
import type { Call, Model } from './model.ts';

export function pageActions(page: Page) {
  const select = (tool: string) => entry(page, tool).click();
  const run = (tool: string) => select(tool).then(() => button(page, 'Run').click());
  const chipButtons = (index: number) => chips(page).nth(index).getByRole('button');
  return {
    select,
    run,
    question: run,
    crash: () => run('crash'),
    type: (text: string) => field(page, 'note').fill(text),
    filter: (text: string) => field(page, 'Filter the log').fill(text),
    typeAnswer: (text: string) => field(page, 'why').fill(text),
    answer: (name: string) => button(page, name).click(),
    putAside: () => button(page, 'Put aside').click(),
    reopen: () => button(page, 'Answer').click(),
    cancel: (tool: string) =>
      select(tool).then(() => resultOf(page).getByRole('button', { name: 'Cancel', exact: true }).click()),
    restart: () => button(page, 'Restart').click(),
    disconnect: () => button(page, 'Disconnect').click(),
    reload: () => page.reload(),
    switch: (index: number) => chipButtons(index).first().click(),
    close: (index: number) => chipButtons(index).last().click(),
    async openAgain() {
      await button(page, 'More for this server').click();
      await page.getByRole('menuitem', { name: 'Open a second session' }).click();
    },
    async connect(revision: string) {
      if (await chips(page).count()) await button(page, 'Connect to another server').click();
      const words = everyday(revision).map((word) => `"${word}"`);
      await page.getByLabel('Command or URL').fill(words.join(' '));
      await page.keyboard.press('Enter');
    },
  };
}

/** Read in one go, so that the parts are of the same moment. A dialog hides the rest from locators by role. */
export const readPage = (page: Page) =>
  page.evaluate(() => {
    const all = (selector: string, within: ParentNode = document) => [
      ...within.querySelectorAll<HTMLElement>(selector),
    ];
    const find = (selector: string, pattern: RegExp) => pattern.exec(all(selector)[0]?.textContent ?? '')?.[0];
    const typedIn = (selector: string) => (all(selector)[0] as HTMLInputElement)?.value;
    const buttonNamed = (name: RegExp) => all('main button').find(({ textContent }) => name.test(textContent));
    const [result, form, status] = [
      '[aria-label=Result]',
      '[aria-label="Selected tool"]',
      /pending|ok|error|cancelled/,
    ];
    const servers = all('[aria-label=Servers] li > button:first-child').map((chip) => ({
      phase: /^(connected|failed|disconnected|connecting)/.exec(chip.textContent)?.[0],
      isShown: chip.ariaCurrent === 'true',
      isAsking: chip.textContent.endsWith('asking'),
    }));
    if (servers.length === 0) return { servers, isConnectScreen: find('main h2', /^Connect to/) !== undefined };
    return {
      servers,
      tool: find(`${form} :is(h2, h3)`, /.+/),
      note: typedIn(`${form} :is(textarea, input[type=text])`),
      filter: typedIn('[aria-label="Filter the log"]'),
      canRun: buttonNamed(/^Run(?![a-z])/)?.matches(':enabled:not([aria-disabled=true])'),
      status: find(`${result} [role=status]`, status),
      says: find(
        `${result} > [tabindex]`,
        /Waiting for (you|the server)|may be waiting for you|paid (备注 \d+|undefined)|answers: (accept|decline|, )+/,
      ),
      isOld: find(result, /from before the restart/) !== undefined,
      runs: all('[aria-label="Earlier runs"] li').map(({ textContent }) => status.exec(textContent)?.[0]),
      offersAnswer: buttonNamed(/^Answer$/) !== undefined,
      question: find('[role=dialog]', /Why\?|Make a backup\?|Delete the database\?/),
      answer: typedIn('[role=dialog] :is(textarea, input[type=text])'),
    };
  });

function resultText({ tool, note, status, answers }: Call, isOverlapping: boolean) {
  if (status === 'pending' && isOverlapping) return expect.stringMatching(/waiting for you/i);
  if (status === 'pending') return 'Waiting for you';
  if (status !== 'ok') return undefined;
  return tool === 'pay' ? `paid ${note}` : `answers: ${answers.map(({ action }) => action).join(', ')}`;
}

export function expectedPage(model: Model) {
  const { shown, dialog } = model;
  const servers = model.open.map((session) => ({
    phase: session.phase,
    isShown: session === shown,
    isAsking: session !== shown && session.waiting.length > 0,
  }));
  if (!shown) return { servers, isConnectScreen: true };
  const latest = model.runs.at(-1);
  return {
    servers,
    tool: shown.tool,
    note: model.typed[shown.tool] ?? '',
    filter: shown.filter,
    canRun: shown.phase === 'connected',
    status: latest?.status,
    says: latest && resultText(latest, model.overlapping.has(latest)),
    isOld: shown.calls.slice(0, shown.callsBeforeRestart).includes(latest),
    runs: model.runs.map(({ status }) => status).reverse(),
    offersAnswer: shown.waiting.length > 0 && !dialog,
    question: dialog,
    answer: dialog && (model.typed[dialog] ?? ''),
  };
}
