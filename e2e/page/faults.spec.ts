import { expect, targets, test } from '../support/page.ts';
import { button, choose, eachTab, field, openTab, region, runEntry } from '../support/page-steps.ts';

test('after a dropped socket the page catches up, and keeps what was typed meanwhile', async ({ page, inspect }) => {
  let isCut = false;
  let cut = async () => {};
  await page.routeWebSocket(/socket/, (socket) => {
    if (isCut) return socket.close();
    const server = socket.connectToServer();
    cut = () => server.close().then(() => socket.close());
  });
  await inspect(targets.faulty);
  await runEntry(page, 'slow', { ms: '500' });
  await expect(region(page, 'Log')).toContainText('slow');
  isCut = true;
  await cut();
  await expect(page.getByText('mcp-inspect has stopped, or cannot be reached')).toBeVisible();
  await field(page, 'ms').fill('7');
  await button(page, 'Restart').click();
  const complaint = page.getByText('has lost its connection');
  await expect(page.getByRole('status').filter({ has: complaint })).toBeVisible();
  isCut = false;
  await expect(region(page, 'Result')).toContainText('done');
  await expect(complaint).toHaveCount(0);
  await expect(button(page, 'Run')).toBeEnabled();
  await expect(region(page, 'Log').getByText(/^Started/)).toHaveCount(1);
  await page.reload();
  await expect(field(page, 'ms')).toHaveValue('7');
});

test('nothing can be typed over or saved until the drafts have arrived', async ({ page, inspect }) => {
  let arrival = Promise.resolve();
  await page.routeWebSocket(/socket/, (socket) => {
    const server = socket.connectToServer();
    socket.onMessage(async (message) => {
      if (message.includes('"method":"drafts"')) await arrival;
      server.send(message);
    });
  });
  await inspect(targets.demo);
  // Not by role, since a dialog hides what is behind it from assistive technology.
  const editor = page.locator('[aria-label="Log"] .cm-content');
  await button(page, 'Compose').click();
  await editor.fill('my frame');
  await runEntry(page, 'assign_task', { id: '5' });
  await expect(page.getByRole('dialog')).toBeVisible();

  let release = () => {};
  arrival = new Promise((resolve) => {
    release = resolve;
  });
  await page.reload();
  await button(page, 'Compose').click();
  await expect(region(page, 'Selected tool').getByRole('radio', { name: 'JSON' })).toBeAttached();
  await expect(region(page, 'Selected tool').getByRole('button', { name: /^Save/ })).toBeDisabled();
  await expect(page.getByRole('dialog').or(editor)).toHaveCount(0);
  release();
  await expect(page.getByRole('dialog')).toBeVisible();
  await expect(editor).toHaveText('my frame');
});

test('JSON nested 100,000 deep and an endless line leave every view working', async ({ page, inspect }) => {
  const broken: string[] = [];
  page.on('console', (message) => message.type() === 'error' && broken.push(message.text()));
  await inspect([...targets.extreme, '--deep-list']);
  const outcomes = { deep_text: '[', deep_error: 'deep', deep_noise: 'noise done', deep_schema: 'deep done' };
  for (const [tool, text] of Object.entries({ ...outcomes, deep_result: 'deep done' })) {
    await runEntry(page, tool);
    await expect(region(page, 'Result')).toContainText(text);
  }
  await region(page, 'Log').getByText('deep_result').click();
  await expect(region(page, 'Log')).toContainText('structuredContent');
  for await (const _ of eachTab(page)) {
    await expect(page.getByRole('tabpanel')).not.toContainText(/^$|Loading|Counting|call stack/);
  }

  await openTab(page, 'Tools');
  await runEntry(page, 'endless_line');
  await expect(page.getByText('more than 128 MB in one message').first()).toBeVisible();
  await button(page, 'Restart').click();
  await choose(page, 'ok');
  await button(page, 'Run').click();
  await expect(region(page, 'Result')).toContainText('done');
  expect(broken).toEqual([]);
});
