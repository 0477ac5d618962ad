import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { editableCopy } from '../support/editable.ts';
import { expect, startProcess, test } from '../support/page.ts';
import {
  choose,
  expectAccessible,
  field,
  openTab,
  resultOf,
  runButton,
  runEntry,
  statusOf,
} from '../support/page-steps.ts';

const watchSwitch = (page) => page.getByRole('switch', { name: 'Watch' });
const runsOf = (page) => resultOf(page).getByText(/^Runs \(/);

async function rerunOnRestart(page) {
  const choice = page.getByRole('checkbox', { name: 'Re-run on restart' });
  await choice.click();
  await expect(choice).toBeChecked();
}

async function expectLogRows(page, filter, count) {
  const log = page.getByRole('region', { name: 'Log', exact: true });
  await log.getByRole('searchbox').fill(filter);
  await expect(log.getByRole('row').filter({ hasText: filter })).toHaveCount(count);
}

test('a save restarts the server, and shows the new result and its diff without retyping', async ({
  page,
  inspect,
}) => {
  test.slow();
  const server = editableCopy();
  const inspector = await inspect(['--watch', process.execPath, server.name, '--watch'], server);
  await expect(watchSwitch(page)).toBeChecked();
  await runEntry(page, 'greet', { name: '小明' });
  await expect(resultOf(page)).toContainText('Hello, 小明');
  await rerunOnRestart(page);
  await resultOf(page).getByRole('radio', { name: 'Diff' }).check();
  await expect(resultOf(page)).toContainText('No earlier run');

  server.edit({ Hello: 'Welcome', "'warm', 'dry'": "'warm'", "name: 'hang'": "name: 'wave'" });
  await expect(resultOf(page).getByRole('insertion')).toHaveText('"text": "Welcome, 小明"');
  await expect(resultOf(page).getByRole('deletion')).toHaveText('"text": "Hello, 小明"');
  await expect(page.getByText('After the restart: 1 added, 1 removed, 1 changed; 2 breaking.')).toBeVisible();
  await expectAccessible(page);

  server.edit({ 'const tools =': 'const tools = =' });
  await expect(page.getByRole('alert')).toContainText('SyntaxError');
  await expect(field(page, 'name')).toHaveValue('小明');
  server.edit({ '= =': '=', Welcome: 'Goodbye' });
  await expect(resultOf(page).getByRole('insertion')).toContainText('Goodbye, 小明');
  await expect(page.getByRole('alert')).toHaveCount(0);

  // The server has written three files at each start and call, and none of that restarted it.
  await expect(runsOf(page)).toHaveText('Runs (3)');
  await expectLogRows(page, 'Restarting', 3);

  await resultOf(page).getByLabel('Against').selectOption({ index: 2 });
  await expect(resultOf(page).getByRole('deletion')).toContainText('Hello, 小明');

  async function expectChanges() {
    await openTab(page, 'Changes');
    await expect(page.getByRole('tabpanel')).toContainText(/input\.tone.*The schema no longer allows "dry".breaking/);
    await expect(page.getByRole('tabpanel')).toContainText(/removedtool hangbreaking/);
  }
  await expectChanges();
  await expectAccessible(page);

  await inspector.stop();
  const traces = join(inspector.home, 'traces');
  await inspect([
    'open',
    join(
      traces,
      readdirSync(traces).find((name) => name.endsWith('.jsonl')),
    ),
  ]);
  await expectChanges();
});

test('with watch off it says that the source is newer, and no call is repeated unasked', async ({ page, inspect }) => {
  const server = editableCopy();
  await inspect([process.execPath, server.name], server);
  await runEntry(page, 'greet', { name: 'Ada' });
  await expect(resultOf(page)).toContainText('Hello, Ada');
  server.edit({ Hello: 'Welcome', "name: 'hang'": "name: 'wave'" });
  const stale = page.getByText(`${server.name} is newer than the running server`);
  await expect(stale).toBeVisible();

  await watchSwitch(page).click();
  await expect(page.getByText('After the restart')).toBeVisible();
  await expect(stale).toBeHidden();
  await runButton(page).click();
  await expect(resultOf(page)).toContainText('Welcome, Ada');
  await expect(runsOf(page)).toHaveText('Runs (2)');
});

test('a build that clears its folder is followed', async ({ page, inspect }) => {
  const server = editableCopy();
  const source = readFileSync(server.path, 'utf8');
  await inspect(['--watch', process.execPath, server.path]);
  await runEntry(page, 'greet', { name: 'Ada' });
  await rerunOnRestart(page);
  await expect(resultOf(page)).toContainText('Hello, Ada');
  rmSync(server.cwd, { recursive: true });
  await expect(page.getByRole('alert')).toContainText(server.name);
  mkdirSync(server.cwd);
  writeFileSync(server.path, source.replace('Hello', 'Welcome'));
  await expect(resultOf(page)).toContainText('Welcome, Ada');
});

test('--watch=PATH follows any file there, in new folders too', async ({ page, inspect }) => {
  const server = editableCopy();
  mkdirSync(join(server.cwd, 'prompts'));
  await inspect(['--watch=prompts', process.execPath, server.name], server);
  await runEntry(page, 'greet', { name: 'Ada' });
  await rerunOnRestart(page);
  mkdirSync(join(server.cwd, 'prompts', 'zh'));
  writeFileSync(join(server.cwd, 'prompts', 'zh', 'intro.md'), '你好');
  await expect(runsOf(page)).toHaveText('Runs (2)');
  await expectLogRows(page, 'intro.md changed', 1);
});

test('a restart loop is stopped, and a banner says so', async ({ page, inspect }) => {
  const server = editableCopy();
  await inspect(['--watch=.', process.execPath, server.name], server);
  const banner = page.getByRole('status').filter({ hasText: 'Watch stopped a restart loop. state.json changes' });
  await expect(banner).toBeVisible();
  await expectAccessible(page);
  await banner.getByRole('button', { name: 'Dismiss' }).click();
  await expect(banner).toBeHidden();
});

test('an HTTP server that comes back is reconnected', async ({ page, inspect, own }) => {
  const server = editableCopy();
  async function serve(PORT) {
    const running = await own(Promise.resolve(startProcess([process.execPath, server.path], { env: { PORT } })));
    return { ...running, port: (await running.waitFor('stderr', /Port (\d+)\./))[1] };
  }
  const first = await serve('0');
  await inspect([`http://127.0.0.1:${first.port}/mcp`, '--watch']);
  await runEntry(page, 'greet', { name: 'Ada' });
  await expect(resultOf(page)).toContainText('Hello, Ada');
  await rerunOnRestart(page);
  await first.stop();
  await expect(page.getByRole('status').getByText('Waiting for the server to come back')).toBeVisible();
  server.edit({ Hello: 'Welcome' });
  await serve(first.port);
  await expect(resultOf(page)).toContainText('Welcome, Ada');
});

test('repeats a call, stops when told, and charts the times', async ({ page, inspect }) => {
  await inspect([process.execPath, editableCopy().path]);
  const form = page.getByRole('form', { name: 'Repeat' });
  async function repeat(times, concurrency) {
    await page.getByRole('button', { name: 'Repeat…' }).click();
    await form.getByLabel('Times').fill(times);
    await form.getByLabel('At once').fill(concurrency);
    await form.getByRole('button', { name: 'Start' }).click();
  }
  await runEntry(page, 'greet', { name: 'Ada' });
  await repeat('30', '4');
  await expect(form).toContainText(/Done: 30 of 30 .* 0 errors · p50 .* p95/);
  await expectAccessible(page);

  await choose(page, 'hang');
  await runButton(page).click();
  await repeat('50', '3');
  await expect(runsOf(page)).toHaveText('Runs (4)');
  await form.getByRole('button', { name: 'Stop' }).click();
  await expect(form).toContainText('Cancelled: 0 of 50');
  await expect(statusOf(page)).toContainText('cancelled');
  await expect(runsOf(page)).toHaveText('Runs (4)');

  await openTab(page, 'Timing');
  const rows = page.getByRole('table', { name: 'Time per tool' }).locator('tbody tr');
  await expect(rows).toHaveCount(1);
  await expect(rows.getByRole('cell')).toHaveText(['31', '0', /m?s$/, /m?s$/, /m?s$/]);
});
