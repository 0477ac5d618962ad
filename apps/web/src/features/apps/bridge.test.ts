import { HOST_PROFILES } from '@mcp-inspect/apps';
import type { BridgeMessage } from '@mcp-inspect/inspector/contract';
import fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Bridge, type BridgeOptions } from './bridge.ts';
import { FLOOD } from './channel.ts';
import type { Appearance } from './host-context.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const appearance: Appearance = {
  theme: 'light',
  locale: 'en-US',
  displayMode: 'inline',
  containerDimensions: { width: 400, maxHeight: 900 },
};
const HELLO = { appInfo: { name: 'view', version: '1' }, appCapabilities: {}, protocolVersion: '2026-01-26' };

function start(options: Partial<BridgeOptions> = {}) {
  const posted: { id?: unknown; method?: string; params?: unknown; result?: unknown; error?: { code: number } }[] = [];
  const recorded: BridgeMessage[] = [];
  const counts = { dropped: 0 };
  const bridge = new Bridge({
    app: { view: 1, frames: [], csp: {}, permissions: [], tool: '{"name":"chart"}' },
    profile: HOST_PROFILES.spec,
    version: '1.0.0',
    appearance,
    viewState: { read: () => undefined, write() {} },
    askServer: () => Promise.reject(new Error('The socket is closed.')),
    post: (message) => posted.push(message as never),
    record(messages, dropped) {
      recorded.push(...messages);
      counts.dropped += dropped;
    },
    ...options,
  });
  const send = (method: string, params?: unknown, id?: unknown) =>
    bridge.receive({ jsonrpc: '2.0', id, method, params });
  async function ask(method: string, params?: unknown) {
    const id = `r${posted.length}`;
    send(method, params, id);
    await vi.advanceTimersByTimeAsync(0);
    return posted.find((message) => message.id === id);
  }
  function connect() {
    send('ui/initialize', HELLO, 0);
    send('ui/notifications/initialized');
  }
  const told = () => posted.flatMap(({ method }) => method?.replace('ui/notifications/', '') ?? []);
  return { bridge, posted, recorded, counts, send, ask, connect, told };
}

test('nothing is sent before the handshake, and then each part of the call once, as exact text', () => {
  const { bridge, send, told, recorded } = start();
  const call = { input: '{"id":9007199254740993}', result: '{"content":[],"n":1.0}' };
  bridge.setCall(call);
  send('ui/initialize', HELLO, 0);
  bridge.setAppearance({ ...appearance, theme: 'dark' });
  expect(told()).toEqual([]);
  send('ui/notifications/initialized');
  send('ui/notifications/initialized');
  bridge.setCall({ ...call, cancelled: 'too late' });
  vi.runAllTimers();
  expect(told()).toEqual(['host-context-changed', 'tool-input', 'tool-result']);
  expect(
    recorded
      .filter(({ from }) => from === 'host')
      .slice(1)
      .map(({ text }) => text.split('"params":')[1]),
  ).toEqual(['{"theme":"dark"}}', `{"arguments":${call.input}}}`, `${call.result}}`]);
});

test('a view that starts again is told everything again', () => {
  const { bridge, connect, told } = start();
  bridge.setCall({ input: '{}', cancelled: 'stop' });
  connect();
  connect();
  expect(told()).toEqual(['tool-input', 'tool-cancelled', 'tool-input', 'tool-cancelled']);
});

test('streamed input is closed and thinned out, and a call that is never sent is cancelled', () => {
  const { bridge, connect, posted } = start();
  connect();
  for (const partial of ['{"a":"x', '{"a":"xy', '{"a":"xyz']) bridge.setCall({ partial });
  vi.runAllTimers();
  bridge.setCall({ partial: '{"a":"xyz!', cancelled: 'denied' });
  expect(posted.slice(1).map(({ params }) => params)).toEqual([
    { arguments: { a: 'x' } },
    { arguments: { a: 'xyz' } },
    { reason: 'denied' },
  ]);
});

test('a profile takes away what its host is reported to lack', async () => {
  const { ask } = start({ profile: HOST_PROFILES.vscode });
  const { result } = (await ask('ui/initialize', HELLO)) ?? {};
  expect(result).toHaveProperty('hostCapabilities.openLinks');
  expect(result).not.toHaveProperty('hostCapabilities.message');
  expect(result).not.toHaveProperty('hostContext.toolInfo');
  expect((await ask('ui/message', { role: 'user', content: [] }))?.error?.code).toBe(-32601);
  expect((await ask('ui/request-display-mode', { mode: 'fullscreen' }))?.result).toEqual({ mode: 'inline' });

  const claude = start({ profile: HOST_PROFILES.claude });
  claude.bridge.setCall({ input: '{}', result: JSON.stringify({ text: 'x'.repeat(150_000) }) });
  claude.connect();
  expect(claude.told()).toEqual(['tool-input']);
});

test('faulty messages are recorded, and answered unless JSON-RPC forbids it', async () => {
  const { bridge, send, ask, posted, recorded } = start();
  bridge.receive('hello');
  bridge.receive({ id: 1, method: 'ping' });
  send('ui/open-link', {}, 2);
  send('ui/nothing', {}, 3);
  send('ui/set-view-state', { state: { text: '字'.repeat(30_000) } }, 4);
  send('ui/notifications/size-changed', { height: -1 });
  bridge.receive({ jsonrpc: '2.0', id: 99, result: {} });
  await ask('tools/call', { name: 'any' });
  vi.runAllTimers();
  expect(posted.map(({ id, error }) => [id, error?.code])).toEqual([
    [null, -32600],
    [1, -32600],
    [2, -32602],
    [3, -32601],
    [4, -32602],
    ['r5', -32603],
  ]);
  expect(recorded.filter(({ from }) => from === 'view')).toHaveLength(8);
  expect(bridge.state.getState().height).toBeUndefined();
});

test('only a web link is offered, and it waits for the user', async () => {
  const { bridge, ask, send, posted } = start();
  for (const url of ['javascript:alert(1)', 'file:///tmp/a', 'data:text/html,a', '/page', 'http://'])
    expect((await ask('ui/open-link', { url }))?.result).toEqual({ isError: true });
  for (const id of [1, 2, 3, 4]) send('ui/open-link', { url: 'http://localhost/a' }, id);
  send('notifications/cancelled', { requestId: 2 });
  bridge.state.getState().consents[0]?.answer(true);
  await vi.advanceTimersByTimeAsync(0);
  expect(posted.slice(5).map(({ id, result, error }) => [id, result ?? error?.code])).toEqual([
    [4, -32000],
    [2, { isError: true }],
    [1, {}],
  ]);
  expect(bridge.state.getState().consents).toMatchObject([{ id: '3' }]);
});

test('a flood is counted and its requests are refused, and an endless one stops the view', async () => {
  const { bridge, send, ask, recorded, counts } = start();
  for (let count = 0; count < FLOOD.burst + 100; count++) send('notifications/message', { data: count });
  expect((await ask('ping'))?.error?.code).toBe(-32000);
  await vi.advanceTimersByTimeAsync(1000);
  expect(recorded.length).toBeLessThanOrEqual(FLOOD.burst);
  expect(recorded.length + counts.dropped).toBe(FLOOD.burst + 101);
  expect((await ask('ping'))?.result).toEqual({});
  expect(bridge.state.getState().closing).toBeUndefined();
  for (let count = 0; count < 2 * FLOOD.untilStopped; count++) send('notifications/message', {});
  expect(bridge.state.getState().closing).toBe('flood');
});

test('teardown serves the view while it saves, and does not wait for ever', async () => {
  const write = vi.fn();
  const { bridge, connect, ask, told } = start({ viewState: { read: () => undefined, write } });
  connect();
  const closed = bridge.close(true);
  await ask('ui/set-view-state', { state: { page: 2 } });
  await vi.runAllTimersAsync();
  await closed;
  expect(told()).toEqual(['ui/resource-teardown']);
  expect(write).toHaveBeenCalledWith('{"page":2}');
  expect(await ask('ping')).toBeUndefined();
});

const odd = fc.anything({ withBigInt: true, withDate: true, withMap: true, withBoxedValues: true, maxDepth: 2 });
const CALLS: [string, object][] = [
  ['ui/initialize', HELLO],
  ['ui/message', { role: 'user', content: [{ type: 'text', text: 'Hi' }] }],
  ['ui/update-model-context', { content: [], structuredContent: {} }],
  ['ui/set-view-state', { state: {} }],
  ['ui/open-link', { url: 'http://localhost/a' }],
  ['ui/download-file', { contents: [{ type: 'resource_link', uri: 'a:b' }] }],
  ['ui/request-display-mode', { mode: 'fullscreen' }],
  ['ui/notifications/initialized', {}],
  ['ui/notifications/size-changed', { width: 1, height: 1 }],
  ['notifications/cancelled', { requestId: 0 }],
  ['tools/call', { name: 'a', arguments: {} }],
  ['mcp-inspect/report', { kind: 'console' }],
];
/** A right call, in which some parameters have any other value. */
const call = fc.constantFrom(...CALLS).chain(([method, params]) =>
  fc.record({
    method: fc.constant(method),
    params: fc.record(
      Object.fromEntries(Object.entries(params).map(([key, value]) => [key, fc.oneof(fc.constant(value), odd)])),
    ),
    isRequest: fc.boolean(),
  }),
);

test('whatever a view sends is recorded, and each request gets one answer, which is no fault of ours', async () => {
  const property = fc.asyncProperty(fc.array(call), async (calls) => {
    const { bridge, send, posted, recorded } = start({ askServer: async () => ({ result: '{}' }) });
    bridge.setCall({ input: '{}', result: '{"content":[]}' });
    for (const [id, { method, params, isRequest }] of calls.entries()) send(method, params, isRequest ? id : undefined);
    for (const consent of bridge.state.getState().consents) consent.answer(false);
    await vi.runAllTimersAsync();
    const answers = posted.filter(({ method }) => !method);
    const asked = calls.flatMap(({ isRequest }, id) => (isRequest ? id : []));
    expect(answers.map(({ id }) => id).sort()).toEqual(asked.sort());
    expect(answers.filter(({ error }) => error?.code === -32603)).toEqual([]);
    expect(recorded.map(({ text }) => JSON.parse(text))).toHaveLength(calls.length + posted.length);
  });
  await fc.assert(property, { seed: 19, numRuns: 200 });
});

const link = (length: number) => ({ url: 'http://localhost/'.padEnd(length, 'x') });
const files = (count: number) => ({ contents: Array(count).fill({ type: 'resource_link', uri: 'a:b' }) });
const padding = (length: number, empty: unknown) => 'x'.repeat(length - JSON.stringify(empty).length);
const longPing = (length: number) => ({
  a: padding(length, { jsonrpc: '2.0', id: 1, method: 'ping', params: { a: '' } }),
});

test.each<[string, number, (size: number) => object, string]>([
  ['ui/set-view-state', 65_536, (size) => ({ state: { a: padding(size, { a: '' }) } }), 'bridge.state-too-large'],
  ['ui/open-link', 8000, link, 'bridge.bad-link'],
  ['ui/download-file', 10, files, 'bridge.many-files'],
  ['ping', 5_000_000, longPing, 'bridge.too-large'],
  // The message, its four members and the array are values too.
  ['ping', 200_000, (size) => ({ a: Array(size - 6).fill(0) }), 'bridge.too-large'],
])('%s takes a size of %i, and no more', (method, most, paramsOf, code) => {
  const { bridge, send } = start();
  send(method, paramsOf(most), 1);
  expect(bridge.state.getState().faults).toEqual([]);
  send(method, paramsOf(most + 1), 1);
  expect(bridge.state.getState().faults).toMatchObject([{ code }]);
});

test("the last 20 messages are kept, and a view's own tool has 60 s", async () => {
  const { bridge, send } = start();
  for (let id = 0; id < 21; id++) send('ui/message', { role: 'user', content: [] }, id);
  expect(bridge.state.getState().messages.map(({ number }) => number)).toEqual([...Array(22).keys()].slice(2));
  const answered = vi.fn();
  void bridge.askView('tools/call', '{}').then(answered);
  await vi.advanceTimersByTimeAsync(59_999);
  expect(answered).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(1);
  expect(answered).toHaveBeenCalledWith({ error: expect.stringContaining('did not answer in time') });
});
