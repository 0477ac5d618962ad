import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, startInspector, targets, tempDir, test } from '../support/page.ts';
import { expectAccessible } from '../support/page-steps.ts';
import { header, notesSession, traceText, writeTrace } from '../support/traces.ts';

test('a torn trace opens with its results, and its command is never run', async ({ page, inspect }) => {
  const mark = join(tempDir(), 'ran');
  const args = ['-e', `require('fs').writeFileSync(${JSON.stringify(mark)}, '')`];
  const text = traceText(notesSession(), header({ command: process.execPath, args, env: {} }));
  const inspector = await inspect(['open', writeTrace(`${text}{"seq":9,"t":9,"ty`)]);
  await expect(page.getByRole('button', { name: /^recorded notes/ })).toBeVisible();
  await expect(page.getByText('The last line is incomplete')).toBeVisible();
  await expect(page.getByRole('region', { name: 'Result' })).toContainText('two notes');
  await expect(page.getByRole('button', { name: 'Run', exact: true })).toBeDisabled();
  await expect(page.getByRole('button', { name: /Restart|Compose/ })).toHaveCount(0);
  await page.getByRole('tab', { name: 'Prompts' }).click();
  await expect(page.getByText('No prompts in this trace')).toBeVisible();
  await page.getByRole('tab', { name: 'Handshake' }).click();
  await expect(page.getByRole('tabpanel')).toContainText('2025-11-25');
  await inspector.stop();
  expect(existsSync(mark)).toBe(false);
});

test('a trace that ends in the handshake waits for nothing', async ({ page, inspect }) => {
  await inspect(['open', writeTrace(traceText(notesSession().slice(0, 2)))]);
  await expect(page.getByText('The trace ends before the server listed anything')).toBeVisible();
});

test("another instance's trace is followed until it stops", async ({ page, inspect, own }) => {
  const writer = await own(startInspector(targets.load));
  const folder = join(writer.home, 'traces');
  await inspect(['open', join(folder, readdirSync(folder).find((name) => name.endsWith('.jsonl')) ?? '')]);
  await expect(page.getByRole('option', { name: /^echo/ })).toBeVisible();
  await expect(page.getByText('Following a running session')).toBeVisible();
  await writer.stop();
  await expect(page.getByText('A recording: nothing is running')).toBeVisible();
  await expect(page.getByRole('region', { name: 'Log' })).toContainText(/exit/i);
  expect(readdirSync(folder)).toHaveLength(1);
});

test('past sessions are listed with their size, to reopen or delete', async ({ page, inspect }) => {
  const home = tempDir();
  const path = writeTrace(undefined, join(home, 'traces/a.jsonl'));
  writeTrace(traceText([], header(undefined, 2)), join(home, 'traces/newer.jsonl'));
  await inspect(targets.load, { home });
  const showList = () => page.getByRole('button', { name: 'Connect to another server' }).click();
  await showList();
  const list = page.getByRole('region', { name: 'Past sessions' });
  await expect(list.getByRole('button', { name: /^newer.jsonl.*version 2/ })).toBeVisible();
  await expect(list.getByRole('button', { name: "Delete load-server.mjs's trace" })).toBeDisabled();
  await list.getByRole('button', { name: /^notes.js.*1\.\d kB/ }).click();
  await expect(page.getByRole('region', { name: 'Result' })).toContainText('two notes');

  await showList();
  await list.getByRole('button', { name: "Delete notes.js's trace" }).click();
  await expectAccessible(page);
  expect(existsSync(path)).toBe(true);
  await list.getByRole('button', { name: 'Delete for good' }).click();
  await expect(list).toContainText('2 traces');
  await expect(page.getByRole('button', { name: /^recorded notes/ })).toHaveCount(0);
  expect(existsSync(path)).toBe(false);
});

test('a dropped file opens, or is refused by name', async ({ page, inspect }) => {
  await inspect();
  await expect(page.getByText('Every session is recorded')).toBeVisible();
  const drop = (name: string, text: string) =>
    page.evaluate(
      ([name, text]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], name));
        document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
      },
      [name, text] as const,
    );
  await drop('newer.jsonl', traceText([], header(undefined, 2)));
  await expect(page.getByText('Cannot open newer.jsonl: This trace has format version 2')).toBeVisible();
  await drop('big.jsonl', traceText([{ type: 'stderr', text: '中'.repeat(1_500_000) }, ...notesSession()]));
  await expect(page.getByRole('region', { name: 'Result' })).toContainText('two notes');
  await expect(page.getByText('· 9 events')).toBeVisible();
});
