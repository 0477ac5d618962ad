import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ModelChoice } from '@mcp-inspect/model';
import type { Page } from '@playwright/test';
import { scripted } from '../support/check.ts';
import { folderWith } from '../support/folders.ts';
import { errorReply, FORMATS, startAimock, startScriptedModel } from '../support/model.ts';
import { expect, tempDir, test } from '../support/page.ts';
import { button, entry, expectAccessible, field, openTab, region } from '../support/page-steps.ts';

test.use({ viewport: { width: 1024, height: 720 }, permissions: ['clipboard-read', 'clipboard-write'] });
test.describe.configure({ timeout: 180_000 });

const inputSchema = { type: 'object', properties: { id: { type: 'integer' }, note: { type: 'string' } } };
const LONG_DESCRIPTION = 'Finds orders.\n'.repeat(40);
const ORDERS = {
  tools: [
    { name: 'get_order', description: 'Gets data.', inputSchema },
    { name: 'search_orders', description: LONG_DESCRIPTION, inputSchema },
  ],
  methods: { 'tools/call': { result: { content: [{ type: 'text', text: 'Shipped.' }] } } },
};
const FIND = { name: 'find', prompt: 'Where is order 7?', expect: { calls: [{ tool: 'get_order' }] } };
const GREET = { name: 'greet', prompt: 'Hello', expect: { calls: [] } };
const withCases = (...evals: object[]) => ({ cwd: folderWith({ 'mcp-inspect.json': { version: 2, evals } }) });
const calling = (name: string, written = '{"id":7}') => ({ calls: [{ name, arguments: written }] });
const outcome = (page: Page, text: string) => page.getByRole('status').filter({ hasText: text });

async function chooseModel(page: Page, { url = '', api = 'chat', model }: ModelChoice, opener = 'Choose a model') {
  await button(page, opener).first().click();
  const dialog = page.getByRole('dialog', { name: 'Choose a model' });
  await dialog.getByLabel('Provider').selectOption('other');
  await dialog.getByLabel('API format').selectOption(api);
  await dialog.getByLabel('Address', { exact: true }).fill(url);
  await dialog.getByLabel('Model name').fill(model);
  await button(page, 'Use this model').click();
  await expect(dialog).toBeHidden();
}

test('the demo’s cases run on four formats side by side, and each failure has its reason', async ({
  page,
  inspect,
  own,
}) => {
  const { mock, choice, origin } = await own(startAimock());
  const answer = (userMessage: string, name: string, given: object, model?: string) =>
    mock.on({ userMessage, model }, { toolCalls: [{ name, arguments: JSON.stringify(given) }] });
  answer('Renew the domain', 'create_task', { title: 'Renew the domain', priority: 'high' });
  answer('Task 4', 'complete_task', { id: 4 }, 'chat');
  answer('Task 4', 'delete_task', { id: 4 }, 'responses');
  answer('Task 4', 'complete_task', { id: 5 }, 'anthropic');
  answer('Task 4', 'complete_task', { id: 'four' }, 'gemini');
  answer('changelog', 'list_tasks', {});
  mock.onMessage('任务', { content: '我不知道。' });
  mock.onMessage('backlog', { content: 'Work that waits.' });

  await inspect(['--demo'], { cwd: tempDir() });
  await openTab(page, 'Evals');
  await button(page, 'Run all…').click();
  await expect(button(page, 'Send')).toBeDisabled();
  for (const api of FORMATS)
    await chooseModel(page, choice(api, api), api === 'chat' ? undefined : 'Add a model to compare');
  await field(page, 'Runs of each case').fill('2');
  await expect(page.getByRole('dialog')).toContainText(`go to ${new URL(origin).host}, on this computer`);
  await expectAccessible(page);
  expect(mock.getRequests()).toEqual([]);
  await button(page, 'Send 40 requests').click();

  await expect(outcome(page, '2 of 5 cases passed with every model.')).toBeVisible({ timeout: 60_000 });
  expect(mock.getRequests()).toHaveLength(40);
  await expect(entry(page, 'finishes')).toContainText(/2 of 2\s*0 of 2\s*0 of 2\s*0 of 2/);
  await expect(entry(page, 'adds').getByRole('img', { name: 'between 34% and 100%' })).toHaveCount(4);
  await expect(region(page, 'responses')).toContainText('2 × forbidden tool');
  await expect(region(page, 'anthropic')).toContainText('2 × wrong argument');
  await expect(region(page, 'gemini')).toContainText('2 × invalid argument');
  await expectAccessible(page);
  await region(page, 'responses').getByRole('button', { name: 'Transcript of run 2' }).click();
  await expect(page.getByRole('dialog').getByRole('article', { name: 'Turn' })).toContainText(
    /Task 4 is finished.*delete_task.*Nothing more was sent/,
  );
  await expect(page.getByRole('dialog')).not.toContainText(/given to the model/i);
  await page.keyboard.press('Escape');
  await entry(page, '列出').click();
  await expect(region(page, 'chat')).toContainText('The model answered without calling list_tasks.');

  await button(page, 'Run all…').click();
  await button(page, 'Send 40 requests').click();
  await expect(field(page, 'Baseline').locator('option').nth(1)).toHaveText(/^Baseline:/);
  await field(page, 'Baseline').selectOption({ index: 1 });
  await expect(outcome(page, '2 of 5 cases passed with every model.')).toBeVisible({ timeout: 60_000 });
  await expect(region(page, 'All runs').getByText('unclear').nth(3)).toBeInViewport({ ratio: 1 });

  await page.getByRole('radio', { name: 'Confused tools' }).check();
  await field(page, 'Model to draw').selectOption('responses');
  await page.getByRole('button', { name: '2 × delete_task instead of complete_task' }).click();
  await expect(field(page, 'Description of complete_task')).toHaveValue(/^Marks one task as done/);
  await expect(field(page, 'Description of delete_task')).toHaveValue(/^Moves a task to the trash/);
  await expectAccessible(page);
  await field(page, 'Filter the log').fill('method:tools/call');
  await expect(region(page, 'Log')).toContainText('No row matches the filter');
});

test('a reworded description is tried without the server, then compared with baselines', async ({
  page,
  inspect,
  own,
}) => {
  const WORDING = '按编号查询一个订单。Use it when the user gives a number.';
  let isSmart = false;
  const model = await own(
    startScriptedModel(({ body }) => {
      if (body.includes('Hello')) return { text: 'Hi' };
      return calling(isSmart || body.includes('gives a number') ? 'get_order' : 'search_orders');
    }),
  );
  await inspect(scripted(ORDERS), withCases(GREET, FIND));
  await openTab(page, 'Evals');
  await button(page, 'Run all…').click();
  await chooseModel(page, model.choice());
  await button(page, 'Send 10 requests').click();
  await expect(outcome(page, '1 of 2 cases passed.')).toBeVisible();
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download the report').click()]);
  const report = readFileSync(await download.path(), 'utf8');

  await button(page, 'Reword a description').click();
  await expect(field(page, 'Description of search_orders')).toHaveValue(LONG_DESCRIPTION);
  await expect(button(page, 'Try on the cases…')).toBeDisabled();
  await field(page, 'Description of get_order').fill(WORDING);
  await page.reload();
  await button(page, 'Try on the cases…').click();
  await field(page, 'Runs of each case').fill('1');
  await button(page, 'Send 4 requests').click();
  await expect(region(page, 'Descriptions')).toContainText('This may be chance. Try it with more runs.');
  await button(page, 'Try on the cases…').click();
  await field(page, 'Runs of each case').fill('');
  await button(page, 'Send 20 requests').click();
  await expect(region(page, 'Descriptions')).toContainText(/It helps\..*Before: 5 of 10\. After: 10 of 10/);
  await expect(region(page, 'Descriptions')).toContainText('The server says: Gets data.');
  await expect(outcome(page, '1 of 2 cases passed with the server’s wording, and 2 with yours.')).toBeVisible();
  await button(page, 'Copy the description of get_order').click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(WORDING);
  await field(page, 'Description of get_order').fill('Untried.');
  await expect(region(page, 'Descriptions')).toContainText('The result below is for other words');

  isSmart = true;
  await page.getByRole('radio', { name: 'Cases' }).check();
  await button(page, 'Run all…').click();
  await button(page, 'Send 10 requests').click();
  await expect(outcome(page, '2 of 2 cases passed.')).toBeVisible();
  const openFile = (name: string, buffer: Buffer) =>
    page.getByRole('tabpanel').locator('[type=file]').setInputFiles({ name, mimeType: 'application/json', buffer });
  await openFile('other.json', Buffer.from('{"a":1}'));
  await expect(outcome(page, 'other.json is not the report of an eval')).toBeVisible();
  await openFile('powershell.json', Buffer.from(`\ufeff${report}\r\n`, 'utf16le'));
  await expect(entry(page, 'find')).toContainText('better');
  await expect(entry(page, 'greet')).toContainText('too few runs to tell');
  await field(page, 'Results to show').selectOption({ index: 3 });
  await field(page, 'Baseline').selectOption({ index: 2 });
  await expect(entry(page, 'find')).toContainText(/0 of 5\s*worse/);
});

test('a run survives a reload and can be stopped, and the provider’s failures are counted apart', async ({
  page,
  inspect,
  own,
}) => {
  let refusal: ReturnType<typeof errorReply> | undefined;
  const model = await own(
    startScriptedModel((_, index) => {
      if (refusal) return refusal;
      if (index === 0) return errorReply(400, { error: { code: 'context_length_exceeded', message: 'Too long.' } });
      return index < 3 ? calling('get_order') : { chunks: [], end: 'hang' };
    }),
  );
  const [server, options] = [scripted(ORDERS), { ...withCases({ ...FIND, runs: 20 }, GREET), home: tempDir() }];
  const first = await inspect(server, options);
  await openTab(page, 'Evals');
  await button(page, 'Run…').click();
  await chooseModel(page, model.choice());
  await button(page, 'Send 20 requests').dblclick();
  await expect(outcome(page, '3 of 20 runs have ended')).toBeVisible();
  await page.reload();
  await expect(field(page, 'Progress')).toHaveAttribute('value', '3');
  await expect(entry(page, 'find')).toContainText(/2 of 2\s*1 provider error/);
  await expect(entry(page, 'greet')).toContainText('not run');
  await expect(outcome(page, 'The provider failed in 1 run')).toContainText('context');
  await expect.poll(() => model.requests().length).toBe(7);
  await button(page, 'Stop').click();
  await expect(outcome(page, 'Stopped after 3 of 20 runs.')).toBeVisible();
  await expect(entry(page, 'find').getByRole('img', { name: 'incomplete' })).toBeVisible();
  expect(model.requests()).toHaveLength(7);

  refusal = errorReply(401, { error: { message: 'Incorrect API key provided.' } });
  await button(page, 'Run all…').click();
  await button(page, 'Send 25 requests').click();
  await expect(page.getByRole('alert').filter({ hasText: 'The eval was stopped.' })).toContainText('key');
  await expect(page.getByRole('tabpanel').getByRole('img', { name: 'failed' })).toHaveCount(0);

  await first.stop();
  await inspect(server, options);
  await openTab(page, 'Evals');
  await field(page, 'Results to show').selectOption({ index: 1 });
  await expect(outcome(page, 'Stopped after 3 of 20 runs.')).toBeVisible();
  await button(page, 'Transcript of run 2').click();
  await button(page, 'Open that trace').click();
  await expect(page.getByRole('dialog').getByRole('article', { name: 'Call of get_order' })).toBeVisible();
  await page.getByRole('dialog').getByRole('button', { name: 'Show model request 1 in the log' }).click();
  await expect(page.getByText('A recording: nothing is running.')).toBeVisible();
  await expect(region(page, 'Log').getByRole('row', { selected: true })).toContainText('get_order');
});

test('a first case is written, drafted or saved from a chat, and an allowed tool really runs', async ({
  page,
  inspect,
  own,
}) => {
  const ID = '9007199254740993';
  const drafts = [
    { name: 'drafted', prompt: 'Any late orders?', calls: [{ tool: 'search_orders' }] },
    { name: 'invented', prompt: 'Refund it', calls: [{ tool: 'refund' }] },
  ];
  const model = await own(
    startScriptedModel(({ body }) => {
      if (body.includes('test cases')) return { text: JSON.stringify(drafts) };
      return body.includes('Shipped.') ? { text: '已发货' } : calling('get_order', `{"id":${ID},"note":"12"}`);
    }),
  );
  const cwd = tempDir();
  const path = join(cwd, 'mcp-inspect.json');
  const savedCases = () => JSON.parse(readFileSync(path, 'utf8').replaceAll(ID, '"exact"')).evals;
  const calls = [{ tool: 'get_order', arguments: { id: 'exact', note: '12' } }];
  await inspect(scripted(ORDERS), { cwd });
  await openTab(page, 'Evals');
  await expect(page.getByText('Does a model choose the right tool?')).toBeVisible();
  await expectAccessible(page);

  await page.getByRole('button', { name: /^Write a case/ }).click();
  await field(page, 'The user says').fill('订单在哪里');
  await field(page, 'Tool').selectOption('get_order');
  await field(page, 'id').fill(ID);
  await field(page, 'note').fill('12');
  await field(page, 'Forbidden tools').selectOption('search_orders');
  await field(page, 'The answer contains').fill('已发货');
  await field(page, 'Runs').fill('2');
  await field(page, 'Must pass, in %').fill('57');
  await page.reload();
  await expect(field(page, 'id')).toHaveValue(ID);
  await expectAccessible(page);
  await button(page, 'Save').click();
  await expect(entry(page, '订单在哪里')).toBeVisible();
  const expected = { calls, never: ['search_orders'], answer: '已发货' };
  expect(savedCases()).toEqual([
    { name: '订单在哪里', prompt: '订单在哪里', runs: 2, threshold: 0.57, expect: expected },
  ]);

  await button(page, 'Run…').click();
  await chooseModel(page, model.choice());
  await field(page, 'Tools that really run').selectOption('get_order');
  await page.getByRole('button', { name: /^Send 2 to \d+ requests/ }).click();
  await expect(outcome(page, '1 of 1 case passed.')).toBeVisible();
  await button(page, 'Edit case').click();
  await page.getByRole('radio', { name: 'Call no tool' }).check();
  await field(page, 'The answer contains').press('Control+Enter');
  await expect(region(page, 'Selected case')).toContainText('The case has changed since these runs.');

  await button(page, 'Let a model draft cases').click();
  await button(page, 'Draft cases').click();
  await expect(outcome(page, 'The model drafted 1 case.')).toContainText('no tool named refund');
  await entry(page, 'drafted draft').click();
  await button(page, 'Accept').click();
  await expect(entry(page, 'drafted draft')).toBeHidden();
  expect(savedCases()[1]).not.toHaveProperty('draft');
  await button(page, 'Remove case').click();
  await button(page, 'Remove').click();
  await expect(entry(page, 'drafted')).toBeHidden();

  await openTab(page, 'Chat');
  await page.getByRole('textbox', { name: 'Message' }).fill('Find my order');
  await page.keyboard.press('Enter');
  await expect(button(page, 'Refuse')).toBeVisible();
  await button(page, 'Save as eval case').click();
  await field(page, 'Name').fill('订单在哪里');
  await button(page, 'Save').click();
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('already');
  await field(page, 'Name').fill('from chat');
  await button(page, 'Save').click();
  await expect(page.getByRole('dialog')).toBeHidden();
  expect(savedCases()[1]).toEqual({ name: 'from chat', prompt: 'Find my order', expect: { calls } });

  await openTab(page, 'Evals');
  writeFileSync(path, '{"version": 2, "evals": [');
  await expect(page.getByText('The eval cases cannot be read')).toBeVisible();
});
