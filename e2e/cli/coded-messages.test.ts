import { expect, onTestFinished, test } from 'vitest';
import { Session } from '../../packages/client/src/session.ts';
import { type Handler, startMock } from '../support/mock-http.ts';
import { openSession } from '../support/session.ts';

const SECRET = 'swordfish';

test.each<[string, Handler]>([
  ['http.error-status', (_, response) => response.writeHead(500).end()],
  ['http.needs-authorization', (_, response) => response.writeHead(401).end()],
  ['http.no-reply', (_, response) => response.writeHead(200).end()],
  ['http.redirect-not-followed', (_, response) => response.writeHead(307, { Location: `/?api_key=${SECRET}` }).end()],
])('%s has the masked URL as its parameter, and the trace has no secret', async (code, handler) => {
  const mock = await startMock(handler);
  onTestFinished(mock.stop);
  const { session, events } = openSession({ url: `${mock.url}?api_key=${SECRET}` });
  await session.connect();
  const messageCoded = { code, params: { url: expect.stringContaining('?api_key=[masked]') } };
  expect(events.at(-1)).toMatchObject({ type: 'close', failure: { messageCoded } });
  expect(JSON.stringify(events)).not.toContain(SECRET);
});

test('a command that cannot start has its secret masked in every parameter', async () => {
  const target = { command: `no-such-server --api-key ${SECRET}`, args: [], env: {} };
  const session = new Session(target, { name: 'test', version: '1', roots: [] }, () => new Promise(() => {}));
  const events: unknown[] = [];
  session.recorder.listen((event) => events.push(event));
  const failure = await session.connect();
  const params = { command: '"no-such-server --api-key [masked]"' };
  expect(failure?.messageCoded).toEqual({ code: 'spawn.no-command', params });
  expect(JSON.stringify(events)).toContain('investigation.command');
  expect(JSON.stringify(events)).not.toContain(SECRET);
});
