import { expect, onTestFinished, test } from 'vitest';
import { scripted } from '../support/check.ts';
import { startInspector } from '../support/index.ts';
import { connectAsPage } from '../support/page-socket.ts';

const POLL = { timeout: 30_000 };

test.each(['2025-11-25', '2026-07-28'])('a subscription that is refused in %s is not kept', async (revision) => {
  const inspector = await startInspector(scripted({ revision, capabilities: { resources: { subscribe: true } } }));
  onTestFinished(() => inspector.stop());
  const page = await connectAsPage(inspector);
  await expect.poll(page.phase, POLL).toBe('ready');
  await page.call('subscribe', { uri: 'note://1', subscribed: true });
  const notes = () => page.call('rows', { filter: '"refused the subscription to note://1"', start: 0, count: 9 });
  await expect.poll(notes, POLL).toMatchObject({ matching: 1 });
  await expect.poll(() => page.state().sessions[0].live.subscriptions, POLL).toEqual([]);
});
