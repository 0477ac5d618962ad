import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Page } from '@playwright/test';
import { editableCopy } from '../support/editable.ts';
import { freePort, trusting } from '../support/events.ts';
import { runCli } from '../support/index.ts';
import { expect, targets, tempDir, test } from '../support/page.ts';
import { button, entry, field, openTab, region, runEntry } from '../support/page-steps.ts';

const subscriptions = (page: Page) => region(page, 'Subscriptions');
const received = (page: Page) => page.getByRole('list', { name: 'Received' }).getByRole('listitem');
const subscription = (page: Page, name: RegExp) => subscriptions(page).getByRole('button', { name });

async function subscribe(page: Page, mode: string) {
  await page.getByRole('radio', { name: mode }).check();
  await button(page, 'Subscribe').dblclick();
}

test('subscribes to the official SDK’s events in each mode, through a reload and a crash', async ({
  page,
  inspect,
}) => {
  const port = await freePort();
  await inspect(['--', ...trusting(port)]);
  await openTab(page, 'Events');
  await field(page, 'region').fill('北京');
  await subscribe(page, 'Poll');
  await expect(subscription(page, /Poll 0 events active/)).toBeVisible();
  await subscribe(page, 'Push');
  await expect(subscriptions(page)).toContainText(/Heartbeats[1-9]/);
  await page.getByRole('radio', { name: 'Webhook' }).check();
  await field(page, 'Receiver port').fill(String(port));
  await subscribe(page, 'Webhook');
  await expect(received(page)).toContainText([/echoed its challenge.*signed/]);

  await openTab(page, 'Tools');
  await runEntry(page, 'open_incident', { title: '磁盘已满' });
  await openTab(page, 'Events');
  await page.reload();
  await expect(field(page, 'region')).toHaveValue('北京');
  await expect(subscription(page, /1 event active/)).toHaveCount(3);
  await expect(received(page).first()).toContainText(/磁盘已满.*signed.*matches schema/);
  await received(page).first().getByRole('button').click();
  await expect(received(page).first()).toContainText(/webhook-signaturev1,/);

  await button(page, 'Stop').click();
  await expect(subscription(page, /Webhook 1 event stopped/)).toBeVisible();
  await openTab(page, 'Tools');
  await runEntry(page, 'crash');
  await openTab(page, 'Events');
  await expect(subscription(page, /interrupted/)).toHaveCount(2);
  await button(page, 'Restart').first().click();
  await expect(subscription(page, /1 event active/)).toHaveCount(2);
});

test('the panes keep their focus and state when the list of event types empties and fills', async ({
  page,
  inspect,
}) => {
  const { path, edit } = editableCopy(targets.faultyEvents[1]);
  await inspect(['--watch', '--', process.execPath, path]);
  await openTab(page, 'Events');
  const types = page.getByRole('listbox').getByRole('option');
  await expect(types).toHaveCount(9);
  await field(page, 'Start from cursor').fill('2');
  edit({ 'const METHODS': 'types.length = 0;\nconst METHODS' });
  await expect(types).toHaveCount(0);
  await expect(page.getByText('The server does not list this event type')).toBeVisible();
  await expect(field(page, 'Start from cursor')).toBeFocused();

  await subscribe(page, 'Poll');
  const event = received(page).getByRole('button', { name: /"count":2/ });
  await event.click();
  edit({ 'types.length = 0;': '' });
  await expect(types).toHaveCount(9);
  await expect(event).toBeFocused();
  await expect(event).toHaveAttribute('aria-expanded', 'true');
});

test('shows wrong payloads and refused deliveries, also in an exported page', async ({ page, inspect }) => {
  const [trace, exported] = ['trace.jsonl', 'trace.html'].map((name) => join(tempDir(), name)) as [string, string];
  await inspect(['--trace', trace, '--', ...targets.faultyEvents]);
  await openTab(page, 'Events');
  await entry(page, 'mismatch').click();
  await subscribe(page, 'Poll');
  await expect(received(page)).toContainText([/repeat/, /"many".*does not match/, /matches schema/, /gap/]);
  await expect(region(page, 'Selected event type')).toContainText('does not match its payloadSchema at data.count');

  await entry(page, 'encoded').click();
  await subscribe(page, 'Poll');
  await expect(received(page)).toHaveText([/not checked$/]);

  await entry(page, 'forged').click();
  await field(page, 'Receiver port').fill(String(await freePort()));
  await subscribe(page, 'Webhook');
  await expect(subscription(page, /forged Webhook 1 event/)).toBeVisible();

  await runCli(['export', trace, '--format', 'html', '--output', exported]);
  await page.goto(pathToFileURL(exported).href);
  await openTab(page, 'Events');
  await expect(subscription(page, /last seen/)).toHaveCount(3);
  await expect(received(page).first()).toContainText(/"二".*signed.*does not match/);
  await received(page).filter({ hasText: 'text of the secret' }).getByRole('button').click();
  await expect(region(page, 'Log')).toContainText('(answered with)401');
  await expect(button(page, 'Subscribe')).toBeDisabled();
});
