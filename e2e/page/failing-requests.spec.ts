import { serveMcp, startMock } from '../support/mock-http.ts';
import { expect, test } from '../support/page.ts';

test('a server that fails every request after the handshake gets its cause', async ({ page, inspect, own }) => {
  const server = await own(
    startMock((request, response) =>
      request.body.includes('/list"') ? response.writeHead(500).end('Broken') : serveMcp(request, response),
    ),
  );
  await inspect([server.url]);
  await expect(page.getByText('The handshake worked, but no request after it has.')).toBeVisible();
});
