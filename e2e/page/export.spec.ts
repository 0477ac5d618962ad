import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, runCli, targets, tempDir, test } from '../support/page.ts';
import { eachTab } from '../support/page-steps.ts';
import { notesSession, traceText, writeTrace } from '../support/traces.ts';

test('a live session is exported as a page that works from disk with no network', async ({
  page,
  context,
  inspect,
}) => {
  const inspector = await inspect(targets.load);
  await page.getByLabel('text', { exact: true }).fill('API_KEY=hunter2');
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await expect(page.getByRole('region', { name: 'Result' })).toContainText('echo: API_KEY=hunter2');
  await page.getByRole('button', { name: 'Export' }).click();
  await expect(page.getByRole('list', { name: 'Masked' })).toContainText('API_KEY2 places');
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Save HTML' }).click(),
  ]);
  const file = join(tempDir(), download.suggestedFilename());
  await download.saveAs(file);
  await inspector.stop();

  const viewer = await context.newPage();
  const requests: string[] = [];
  viewer.on('request', (request) => /^(blob|data):/.test(request.url()) || requests.push(request.url()));
  await context.setOffline(true);
  await viewer.goto(pathToFileURL(file).href);
  await expect(viewer.getByRole('region', { name: 'Result' })).toContainText('echo: API_KEY=[masked]');
  await expect(viewer.getByText('Likely secrets were masked in 2 places')).toBeVisible();
  await expect(viewer.getByRole('button', { name: /^(Export|Restart|Close load|Connect to another)/ })).toHaveCount(0);
  for await (const _ of eachTab(viewer)) {
    await expect(viewer.getByRole('tabpanel')).not.toContainText(/^$|Loading|Counting|needs mcp-inspect/);
  }
  await viewer.getByRole('tab', { name: 'Handshake' }).click();
  await expect(viewer.getByRole('tabpanel')).toContainText('load-server');
  expect(requests).toEqual([pathToFileURL(file).href]);
  expect(file).toMatch(/load-server-trace\.html$/);
});

test('server text stays text in an exported page, whose policy lets nothing else run', async ({ page, pageFaults }) => {
  const text = '<!--<script></script><script>document.title="broken"</script><img src=x> \u2028 $& 中文';
  const file = join(tempDir(), 'out.html');
  const trace = writeTrace(traceText([...notesSession(text), { type: 'stdout', text }]));
  await runCli(['export', trace, '--output', file]);
  await page.goto(pathToFileURL(file).href);
  await expect(page.getByRole('region', { name: 'Log' })).toContainText('<!--<script></script><script>document.title');
  await expect(page.getByRole('region', { name: 'Result' })).toContainText('中文');
  await page.getByRole('tab', { name: 'Findings' }).click();
  await expect(page.getByRole('tabpanel')).toContainText('stdout-noise');
  await expect(page).toHaveTitle('notes · mcp-inspect');
  // The trace, its extras and the code, beside one for each translation.
  expect([await page.locator('script:not([id^=translations-])').count(), pageFaults]).toEqual([3, []]);

  await page.evaluate(() =>
    document.body.append(Object.assign(document.createElement('script'), { text: 'document.title=1' })),
  );
  await expect.poll(() => pageFaults.splice(0)).toEqual([expect.stringMatching(/^CSP script-src/)]);
});
