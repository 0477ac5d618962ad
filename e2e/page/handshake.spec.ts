import { expect, startEverything, targets, test } from '../support/page.ts';

async function openHandshake(page) {
  await page.getByRole('tab', { name: 'Handshake' }).click();
  const panel = page.getByRole('tabpanel');
  const steps = panel.getByRole('list', { name: 'Sequence' }).getByRole('button');
  return { panel, steps, step: (text) => steps.filter({ hasText: text }) };
}

test('draws the real frames of an initialize handshake, each opening its exact text', async ({ page, inspect }) => {
  await inspect([...targets.faulty, '--revision', '2025-03-26']);
  const { panel, steps, step } = await openHandshake(page);
  await expect(steps).toContainText([
    /client: server\/discover version probe/,
    /server: -32601.*not a problem/,
    /client: initialize/,
    /server: initialize result [\d.]+ m?s/,
    /notifications\/initialized/,
    /tools\/list result/,
  ]);
  await expect(panel.getByRole('heading', { name: 'Protocol 2025-03-26' })).toBeVisible();
  await expect(panel.getByRole('definition')).toContainText([/2025-11-25/, /2025-03-26/]);
  await expect(panel.getByRole('list', { name: 'Capabilities of the server' })).toContainText(
    /tools.*prompts not declared/,
  );

  await step('initialize result').click();
  await expect(panel.locator('pre')).toContainText('"protocolVersion":"2025-03-26"');
  await panel.getByRole('button', { name: 'Show in the log' }).click();
  await expect(page.getByRole('row', { selected: true })).toContainText('initialize');
});

test('shows discovery and the per-request metadata of 2026-07-28', async ({ page, inspect }) => {
  await inspect(targets.modernDemo);
  const { panel, step } = await openHandshake(page);
  await expect(step('server/discover result')).toBeVisible();
  await expect(step('subscriptions/listen')).toContainText('stays open');
  await expect(step('initialize')).toHaveCount(0);
  await expect(panel).toContainText('io.modelcontextprotocol/protocolVersion: "2026-07-28"');
  await expect(page.getByRole('row').filter({ hasText: 'subscriptions/listen' })).not.toContainText('pending');
});

test('names the HTTP status that carried each reply', async ({ page, inspect, own }) => {
  const { url } = await own(startEverything('http'));
  await inspect([url]);
  const { step } = await openHandshake(page);
  await expect(step('initialize result')).toContainText('HTTP 200');
  await expect(step('202').first()).toBeVisible();
});

test('shows what is awaited while a server stays silent', async ({ page, inspect }) => {
  await inspect([...targets.faulty, '--never-answer']);
  const { panel, step } = await openHandshake(page);
  await expect(step('initialize')).toContainText('waiting for the reply');
  await expect(panel.getByRole('heading', { name: 'Protocol not agreed' })).toBeVisible();
});

test('shows both lists when no revision is in common', async ({ page, inspect }) => {
  await inspect([...targets.faulty, '--unknown-revision']);
  const { panel, step } = await openHandshake(page);
  await expect(step('-32022').first()).toBeVisible();
  await expect(panel.getByRole('definition')).toContainText([/2026-07-28/, /2099-01-01/]);
  await expect(panel).toContainText('The diagram shows the steps before the failure');
});
