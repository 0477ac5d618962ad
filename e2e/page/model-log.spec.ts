import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { errorReply, startScriptedModel } from '../support/model.ts';
import { expect, runCli, targets, tempDir, test } from '../support/page.ts';
import { expectAccessible, region } from '../support/page-steps.ts';

test('an exported page shows each exchange with a model as one row, with the answer put together', async ({
  page,
  own,
}) => {
  const [trace, file] = [join(tempDir(), 'trace.jsonl'), join(tempDir(), 'out.html')];
  const calls = [{ name: 'sign_in', arguments: '{"id":1234567890123456789,"password":"tulip-4417-zebra"}' }];
  const model = await own(
    startScriptedModel([
      errorReply(429, { error: { message: 'Slow down' } }, { 'Retry-After': '0' }),
      { reasoning: 'The user wants to sign in.', text: 'One moment.', calls, delayMs: 10 },
      errorReply(400, { error: { message: 'prompt is too long: 210000 tokens > 200000 maximum' } }),
    ]),
  );
  const env = { MCP_INSPECT_MODEL_KEY: 'zq-7f3a9c1e5b2d8f4a6c0e' };
  await runCli(['ask', 'Sign in', ...model.flags('anthropic'), '--trace', trace, '--', ...targets.demo], { env });
  await runCli(['export', trace, '--output', file]);
  await page.goto(pathToFileURL(file).href);
  const log = region(page, 'Log');
  await log.getByPlaceholder(/Filter/).fill('kind:model');
  await log.getByText('Called sign_in. Tokens: 20 in, 5 out.').click();
  await expect(region(page, 'Reasoning')).toContainText('The user wants to sign in.');
  await expect(region(page, 'Tool call sign_in')).toContainText('{"id":1234567890123456789,"password":"[masked]"}');
  await expectAccessible(page);
  await log.getByText('HTTP', { exact: true }).click();
  await expect(log).toContainText('429 Too Many Requests');
  await log.getByText('Request', { exact: true }).click();
  await expect(log).toContainText('x-api-key[masked]');
  await log.getByText(/more than test-model can read/).click();
  await log.getByText('Response', { exact: true }).click();
  await expect(log).toContainText('Offer fewer tools');
});
