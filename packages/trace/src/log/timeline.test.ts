import { expect, test } from 'vitest';
import { DONE, script } from '../../test/script.ts';
import { handshake } from '../view/connection-queries.ts';

const url = 'http://127.0.0.1/mcp';
const response = (request: number, status: number) =>
  ({ type: 'http-response', request, status, statusText: '', headers: [] }) as never;
const initialize = { id: 2, method: 'initialize', params: { protocolVersion: '2025-11-25' } };
const initialized = (protocolVersion: string) => ({
  id: 2,
  result: { protocolVersion, capabilities: {}, serverInfo: { name: 's', version: '1' } },
});

test('stderr is neutral and stray stdout is invalid, and neither disturbs a call', () => {
  const { call, server, record, outline } = script();
  call(1);
  record({ type: 'stderr', text: 'a note' });
  record({ type: 'stdout', text: 'working…', glued: true });
  server({ id: 1, result: DONE });
  expect(outline()).toEqual(['tools/call ok 2', 'stderr - 1', 'stdout invalid 1']);
});

test('a refused probe is harmless once initialize follows, and its stderr is one row', () => {
  const { client, server, record, log } = script();
  client({ id: 1, method: 'server/discover' }, { probe: true });
  for (let line = 0; line < 200; line++) record({ type: 'stderr', text: 'validation error', probe: true });
  server({ id: 1, error: { code: -32602, message: 'Invalid request parameters' } });
  expect(log()[0]?.harmless).toBeUndefined();
  client(initialize);
  expect(log().map(({ harmless, entryCount }) => [harmless, entryCount])).toEqual([
    [true, 2],
    [true, 200],
    [undefined, 1],
  ]);
});

test('HTTP joins the frame that it carried, and an HTTP error with no id ends that call', () => {
  const { call, server, record, outline } = script();
  const request = record({ type: 'http-request', method: 'POST', url, headers: [], frame: call(1) });
  call(2);
  record(response(request, 400));
  server({ id: null, error: { code: -32000, message: 'No session' } }, { http: request });
  expect(outline()).toEqual(['tools/call error 4', 'tools/call pending 1']);
});

test('HTTP with no frame is a row: 405 to GET is harmless, and one unanswered ends with the connection', () => {
  const { record, log } = script();
  const get = () => record({ type: 'http-request', method: 'GET', url, headers: [] });
  for (const status of [200, 405, 500]) record(response(get(), status));
  get();
  record({ type: 'close' });
  expect(log('kind:http').map(({ status, harmless }) => [status, harmless])).toEqual([
    ['ok', undefined],
    ['error', true],
    ['error', undefined],
    ['cancelled', undefined],
  ]);
});

test('a notification that HTTP refuses is an error', () => {
  const { client, record, outline } = script();
  const frame = client({ method: 'notifications/initialized' });
  record(response(record({ type: 'http-request', method: 'POST', url, headers: [], frame }), 400));
  expect(outline()).toEqual(['notifications/initialized error 3']);
});

test('an event of a type from the future is a row', () => {
  const { record, log } = script();
  record({ type: 'breakpoint', on: 'tools/call' } as never);
  expect(log()).toMatchObject([
    { kind: 'session', summary: { english: expect.stringContaining('"on":"tools/call"') } },
  ]);
});

test('the handshake is that of the latest connection, whatever noise came with it', () => {
  const { client, server, record, call, view } = script();
  record({ type: 'connect', transport: 'stdio' });
  record({ type: 'close' });
  record({ type: 'connect', transport: 'stdio' });
  for (let line = 0; line < 6000; line++) record({ type: line % 2 ? 'stdout' : 'stderr', text: 'loading' });
  client(initialize);
  server(initialized('2025-06-18'));
  record({ type: 'ready', revision: '2025-06-18' });
  for (const id of [3, 4]) client({ id, method: 'tools/list' });
  call(5);
  const { steps, ...sides } = handshake(view);
  expect(steps.map(({ row }) => row.method ?? row.kind).join(' ')).toBe(
    'session stdout stdout stdout initialize session tools/list',
  );
  expect(sides).toMatchObject({
    revision: '2025-06-18',
    client: { versions: ['2025-11-25'] },
    server: { versions: ['2025-06-18'], info: '{"name":"s","version":"1"}' },
  });
});

test('a revision that the client refused is not called agreed', () => {
  const { client, server, record, view } = script();
  record({ type: 'connect', transport: 'stdio' });
  client(initialize);
  server(initialized('2099-01-01'));
  record({ type: 'close', failure: { kind: 'version', message: 'No revision in common' } });
  expect(handshake(view)).toMatchObject({ revision: undefined, server: { versions: ['2099-01-01'] } });
});
