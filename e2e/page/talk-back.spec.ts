import type { Page } from '@playwright/test';
import { expect, targets, test } from '../support/page.ts';
import {
  askThroughServer,
  button,
  chips,
  choose,
  entry,
  expectAccessible,
  field,
  region,
  resultOf,
  runEntry,
} from '../support/page-steps.ts';

const dialog = (page: Page) => page.getByRole('dialog');
const answer = (page: Page, name: string) => dialog(page).getByRole('button', { name, exact: true }).click();

async function addRoot(page: Page, path: string) {
  await button(page, 'Client settings').click();
  await answer(page, 'Add a root');
  await page.getByLabel('Path or URI of root 1').fill(path);
  await answer(page, 'Save');
}

for (const revision of ['2026-07-28', '2025-11-25']) {
  test.describe(`the demo on ${revision}`, () => {
    test.beforeEach(({ inspect }) => inspect(['--protocol', revision, ...targets.demo]));

    test('a form survives being put aside and a reload, and can be refused', async ({ page }) => {
      await runEntry(page, 'assign_task', { id: '5' });
      await expect(dialog(page)).toContainText('Who should take on "Tidy the changelog"?');
      await dialog(page).getByLabel('team', { exact: true }).selectOption({ label: '文档组' });
      await dialog(page).getByLabel('notes', { exact: true }).fill('周五之前');
      await page.keyboard.press('Escape');
      await expect(dialog(page)).toBeHidden();
      await button(page, 'Answer').click();
      await expect(dialog(page)).toBeVisible();
      await page.reload();
      await expect(dialog(page).getByLabel('notes', { exact: true })).toHaveValue('周五之前');
      await answer(page, 'Accept');
      await expect(resultOf(page)).toContainText('to 文档组, with normal priority');

      for (const action of ['Decline', 'Cancel']) {
        await button(page, 'Run').click();
        await expect(dialog(page).getByLabel('notes', { exact: true })).toHaveValue('');
        await answer(page, action);
        await expect(resultOf(page)).toContainText(`the user chose to ${action.toLowerCase()}`);
      }
    });

    test('a URL opens only on a click; sampling and roots are answered', async ({ page, context }) => {
      await runEntry(page, 'connect_calendar');
      await expect(dialog(page).getByText(/^127\.0\.0\.1:\d+$/)).toBeVisible();
      await answer(page, 'Accept');
      await expect(resultOf(page)).toContainText('Finish connecting in the browser');
      await button(page, 'Run').click();
      const [opened] = await Promise.all([context.waitForEvent('page'), dialog(page).getByRole('link').click()]);
      await opened.waitForLoadState();
      await opened.close();
      await answer(page, 'Accept');
      await expect(resultOf(page)).toContainText('The calendar is connected');

      await runEntry(page, 'suggest_steps', { id: '4' });
      await expect(region(page, 'Conversation')).toContainText(
        /You plan software work.*three steps: Add a dark theme/s,
      );
      await dialog(page).getByLabel('Reply', { exact: true }).fill('Pick the colours');
      await expectAccessible(page);
      await answer(page, 'Send reply');
      await expect(resultOf(page)).toContainText(/Pick the colours.*Suggested by human/s);

      await addRoot(page, '/srv/my app');
      await runEntry(page, 'show_workspace');
      await expect(resultOf(page)).toContainText('file:///srv/my%20app');
    });
  });
}

test('Ctrl+Enter that is still held from Run, or belongs to an input method, accepts nothing', async ({
  page,
  inspect,
}) => {
  await inspect(targets.demo);
  await choose(page, 'assign_task');
  await field(page, 'id').fill('5');
  await page.keyboard.down('Control');
  await page.keyboard.down('Enter');
  const notes = dialog(page).getByLabel('notes', { exact: true });
  await notes.focus();
  await page.keyboard.down('Enter');
  await page.keyboard.up('Enter');
  await page.keyboard.up('Control');
  await notes.dispatchEvent('keydown', { key: 'Enter', ctrlKey: true, isComposing: true });
  await dialog(page).getByLabel('team', { exact: true }).selectOption({ label: '文档组' });
  await notes.press('Control+Enter');
  await expect(resultOf(page)).toContainText('to 文档组');
});

test('sampling can call the offered tools, digit for digit, or be rejected', async ({ page, inspect }) => {
  await inspect(targets.faulty);
  const tool = { name: 'look_up', inputSchema: { type: 'object', properties: { account: { type: 'integer' } } } };
  await askThroughServer(page, 'sampling/createMessage', JSON.stringify({ messages: [], maxTokens: 9, tools: [tool] }));
  await answer(page, 'Call look_up');
  await dialog(page).getByLabel('account', { exact: true }).fill('9007199254740993');
  await answer(page, 'Send reply');
  await expect(resultOf(page)).toContainText(/tool_use.*look_up.*9007199254740993.*toolUse/s);
  await button(page, 'Run').click();
  await answer(page, 'Reject');
  await expect(resultOf(page)).toContainText('User rejected sampling request');
});

test('an address that is not http(s) stays text, and a restart withdraws the question', async ({ page, inspect }) => {
  await inspect(targets.faulty);
  await askThroughServer(
    page,
    'elicitation/create',
    '{"mode":"url","message":"<b>Go</b>","url":"javascript:alert(1)"}',
  );
  await expect(dialog(page)).toContainText(/<b>Go<\/b>.*javascript:alert\(1\).*Only http and https/s);
  await expect(dialog(page).getByRole('link')).toHaveCount(0);
  await answer(page, 'Put aside');
  await expect(button(page, 'Answer')).toBeVisible();
  await button(page, 'Restart').click();
  await expect(button(page, 'Answer')).toBeHidden();
});

test.describe('server-everything', () => {
  test.beforeEach(({ inspect }) => inspect(targets.everything));

  test('elicitation by form, by URL and by error -32042, and sampling', async ({ page }) => {
    await runEntry(page, 'trigger-elicitation-request');
    await dialog(page).getByLabel('name', { exact: true }).fill('Zhang');
    await answer(page, 'Accept');
    await expect(resultOf(page)).toContainText(/Name: Zhang.*hero-1/s);

    await choose(page, 'trigger-url-elicitation');
    await page.getByRole('radio', { name: 'JSON' }).first().check();
    await page
      .getByRole('textbox', { name: 'Arguments as JSON' })
      .fill('{"url":"http://127.0.0.1/a","errorPath":true}');
    await page.getByRole('radio', { name: 'Form' }).check();
    await button(page, 'Run').click();
    await expect(resultOf(page).getByRole('link', { name: 'Open in a new tab' })).toBeVisible();
    await button(page, 'Run').click();
    await answer(page, 'Decline');
    await expect(resultOf(page)).toContainText('User declined to open the URL');

    await runEntry(page, 'trigger-sampling-request', { prompt: 'Say hi' });
    await dialog(page).getByLabel('Reply', { exact: true }).fill('你好');
    await page.keyboard.press('Control+Enter');
    await expect(resultOf(page)).toContainText('你好');
  });

  test('roots, logging and subscriptions', async ({ page }) => {
    await expect(entry(page, 'echo')).toBeVisible();
    await button(page, 'Client settings').click();
    await page.getByLabel('Log level').selectOption('debug');
    await answer(page, 'Save');
    await expect(region(page, 'Log')).toContainText('logging/setLevel');
    await addRoot(page, 'C:\\work');
    await expect(region(page, 'Log')).toContainText('Roots updated: 1 root');
    await runEntry(page, 'get-roots-list');
    await expect(resultOf(page)).toContainText('file:///C:/work');
    await runEntry(page, 'toggle-simulated-logging');
    await expect(region(page, 'Log')).toContainText(/level.message/);

    await page.getByRole('tab', { name: 'Resources' }).click();
    await button(page, 'Subscribe').click();
    await page.getByRole('tab', { name: 'Tools' }).click();
    await runEntry(page, 'toggle-subscriber-updates');
    await expect(region(page, 'Log')).toContainText('notifications/resources/updated');
  });

  test('a task asks for input and ends with its result', async ({ page }) => {
    await choose(page, 'simulate-research-query');
    await field(page, 'topic').fill('python');
    await page.getByRole('radio', { name: 'JSON' }).first().check();
    await page.getByRole('textbox', { name: 'Arguments as JSON' }).fill('{"topic":"python","ambiguous":true}');
    await button(page, 'Run').click();
    await dialog(page).getByLabel('interpretation', { exact: true }).selectOption({ index: 2 });
    await answer(page, 'Accept');
    await expect(resultOf(page)).toContainText('Research Report: python (');
  });

  test('questions that are asked as tasks are answered when polled', async ({ page }) => {
    await runEntry(page, 'trigger-sampling-request-async', { prompt: 'Say hi' });
    await dialog(page).getByLabel('Reply', { exact: true }).fill('Hello later');
    await answer(page, 'Send reply');
    await expect(resultOf(page)).toContainText(/Async sampling completed.*Hello later/s);
    await runEntry(page, 'trigger-elicitation-request-async');
    await answer(page, 'Decline');
    await expect(resultOf(page)).toContainText(/Task created.*decline/s);
    await expect(region(page, 'Log')).not.toContainText(/invalid|pending/);
  });

  test('a client that declares nothing is offered fewer tools', async ({ page }) => {
    await choose(page, 'trigger-sampling-request');
    await button(page, 'Client settings').click();
    await page.getByLabel('Client name').fill('plain-host');
    await page.getByLabel('Capabilities').fill('{"roots":');
    await expect(button(page, 'Save')).toBeDisabled();
    await answer(page, 'Nothing');
    await answer(page, 'Save and restart');
    await expect(entry(page, 'trigger-sampling-request')).toBeHidden();
    await expect(chips(page)).toHaveText(/^connected/);
    await page.getByRole('tab', { name: 'Handshake' }).click();
    await expect(page.getByRole('tabpanel')).toContainText('plain-host');
  });
});
