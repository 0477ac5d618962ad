import { serveMcp, startMock } from '../support/mock-http.ts';
import { expect, test } from '../support/page.ts';

test('an expired session is replaced in view, and the call waits to be run again', async ({ page, inspect, own }) => {
  let session = 'before';
  const server = await own(
    startMock((request, response) => {
      const isKnown = (request.headers['mcp-session-id'] ?? session) === session;
      return isKnown ? serveMcp(request, response.setHeader('Mcp-Session-Id', session)) : response.writeHead(404).end();
    }),
  );
  await inspect([server.url]);
  await page.getByRole('option', { name: 'write' }).click();
  const [run, result] = [page.getByRole('button', { name: /^Run/ }), page.getByRole('region', { name: 'Result' })];

  session = 'after';
  await run.click();
  await expect(result).toContainText('no longer knows this session');
  await expect(page.getByRole('region', { name: 'Log' })).toContainText('Starting a new session');
  await run.click();
  await expect(result).toContainText('write done');
  expect(server.calls('tools/call').map(({ headers }) => headers['mcp-session-id'])).toEqual(['before', 'after']);
});
