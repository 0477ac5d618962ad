// Cancelling, undoing, restarting and clicking again.
import { scripted } from '../support/check.ts';
import { everyday } from '../support/everyday.ts';
import { expect, test } from '../support/page.ts';
import { button, choose, field, openTab, region, resultOf, runEntry } from '../support/page-steps.ts';

const tool = { name: 'charge', description: 'Charges a card.', inputSchema: { type: 'object' } };
const showInLog = (page) => resultOf(page).getByRole('button', { name: 'Show in the log' }).click();

async function search(page, typed: string) {
  await page.keyboard.press('Control+k');
  await page.keyboard.type(typed);
  return page.getByRole('dialog').getByRole('option');
}

test('a task that cannot be stopped says so, also when it is resent', async ({ page, inspect }) => {
  const at = new Date().toISOString();
  const task = { taskId: 't1', status: 'working', createdAt: at, lastUpdatedAt: at, ttl: null, pollInterval: 500 };
  await inspect(
    scripted({
      capabilities: { tools: {}, tasks: { cancel: {}, requests: { tools: { call: {} } } } },
      tools: [{ ...tool, execution: { taskSupport: 'required' } }],
      methods: {
        'tools/call': { result: { task } },
        'tasks/get': { result: task },
        'tasks/cancel': { error: { code: -32603, message: 'Too late to stop' } },
      },
    }),
  );
  await runEntry(page, 'charge');
  await expect(resultOf(page)).toContainText('working');
  await expect(await search(page, 'stop')).toHaveText([/^Stop this call/]);
  await page.keyboard.press('Enter');
  await expect(resultOf(page)).toContainText(/refused to cancel the task.*Too late to stop/s);
  await showInLog(page);
  await expect(region(page, 'Log')).toContainText('refused to cancel the task');

  // With nothing to stop, Enter must not choose some other action.
  await expect(await search(page, 'chrg')).toHaveText([/^charge/]);
  await page.getByRole('dialog').getByRole('combobox').fill('stop');
  await expect(page.getByRole('dialog').getByRole('option')).toHaveCount(0);
  await page.keyboard.press('Escape');

  await button(page, 'Edit and resend').click();
  await button(page, 'Send').click();
  await expect(resultOf(page)).toContainText(/working.*Runs \(2\)/s);
  await button(page, 'Cancel').click();
  await expect(resultOf(page)).toContainText('Too late to stop');
});

test('a reply that comes after a cancel is shown', async ({ page, inspect }) => {
  const reply = { id: 'mine', result: { content: [{ type: 'text', text: 'charged the card' }] } };
  const methods = { 'tools/call': { silent: true }, 'notifications/cancelled': { before: [reply] } };
  await inspect(scripted({ tools: [tool], methods }));
  await choose(page, 'charge');
  await button(page, 'Compose').click();
  await page
    .getByRole('textbox', { name: 'Frame' })
    .fill('{"jsonrpc":"2.0","id":"mine","method":"tools/call","params":{"name":"charge"}}');
  await button(page, 'Send').click();
  await resultOf(page).getByRole('button', { name: 'Cancel', exact: true }).click();
  await expect(resultOf(page)).toContainText(/came after the call was cancelled.*charged the card/s);
});

test('Undo after Open in the form, quick clicks, two waiting calls, and cases from before a restart', async ({
  page,
  inspect,
}) => {
  await inspect(everyday());
  await runEntry(page, 'pay', { note: 'sent' });
  await showInLog(page);
  await field(page, 'note').fill('typed since');
  await region(page, 'Log')
    .getByRole('button', { name: /in (the )?form/i })
    .click();
  await expect(field(page, 'note')).toHaveValue('sent');
  await button(page, 'Undo').click();
  await expect(field(page, 'note')).toHaveValue('typed since');

  const rerun = page.getByRole('checkbox', { name: 'Re-run on restart' });
  await page.getByText('Re-run on restart').click();
  await expect(rerun).toBeChecked();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await expect(rerun).not.toBeChecked();
  await resultOf(page)
    .getByText('paid sent')
    .dblclick({ position: { x: 12, y: 8 } });
  expect(await page.evaluate(() => String(getSelection()).trim())).toBe('paid');

  await runEntry(page, 'ask');
  await button(page, 'Put aside').click();
  await runEntry(page, 'twice');
  await expect(resultOf(page)).toContainText('This call may be waiting for your answer');
  await choose(page, 'ask');
  await expect(resultOf(page)).toContainText('Waiting for your answer…');

  await button(page, 'Restart').click();
  await openTab(page, 'Exercise');
  await choose(page, 'pay');
  await page.getByRole('button', { name: /^Send \d+ cases/ }).click();
  await expect(page.getByText(/ in \d+ cases\./)).toBeVisible();
  await expect(page.getByText('These results are from before the restart')).toHaveCount(0);
  await button(page, 'Restart').click();
  await expect(page.getByText('These results are from before the restart')).toBeVisible();
});

test('a double click on Continue releases one frame', async ({ page, inspect }) => {
  await inspect(everyday());
  await openTab(page, 'Breakpoints');
  await field(page, 'Hold frames that match').fill('method:tools/call');
  await button(page, 'Add').click();
  await openTab(page, 'Tools');
  for (const name of ['pay', 'refund']) await runEntry(page, name, { note: 'held' });
  await button(page, 'Review').click();
  const editor = page.getByRole('textbox', { name: 'Frame to send' });
  await expect(editor).toContainText('pay');
  await button(page, 'Continue').click();
  await expect(editor).toContainText('refund');
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await button(page, 'Drop').click();
  await expect(region(page, 'Log')).toContainText('called pay held');
  await expect(editor).toBeHidden();
  await expect(region(page, 'Log')).not.toContainText('called refund');
});
