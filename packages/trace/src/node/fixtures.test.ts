import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { Conversation } from '../conversation.ts';
import { rows } from '../view/log-queries.ts';
import { eventFeed, eventSubscriptions } from '../view/subscription-queries.ts';
import { TraceView } from '../view/trace-view.ts';
import { TraceReader } from './trace-reader.ts';

async function open(name) {
  const conversation = new Conversation();
  const reader = await TraceReader.open(
    fileURLToPath(new URL(`../../fixtures/${name}`, import.meta.url)),
    conversation.add,
  );
  onTestFinished(() => reader.close());
  await reader.readToEnd();
  expect(reader.problem).toBeUndefined();
  const log = rows(new TraceView(conversation, reader), { filter: 'kind:request', start: 0, count: 100 }).rows;
  return { conversation, reader, calls: log.map(({ method, name, status }) => `${name ?? method} ${status}`) };
}

test('a version 1 trace of stdio opens whole', async () => {
  const { conversation, reader, calls } = await open('version-1.jsonl');
  expect(conversation.lastSeq).toBe(33);
  expect(calls).toEqual([
    ...['server/discover error', 'initialize ok', 'tools/list ok', 'big_numbers ok', 'glued_noise ok', 'gbk_noise ok'],
    ...['crlf ok', 'tool_error tool error', 'null_error invalid', 'slow late', 'exit_during_call error'],
  ]);
  expect(reader.get(12).text).toContain('{"big":9007199254740993,"float":1.0,"huge":1e400}');
  expect(reader.get(17).base64).toBe('1tDOxA==');
  expect(conversation.catalog.find('tools', 'slow').text).toContain('"default":1000');
});

test('a version 1 trace of HTTP opens whole', async () => {
  const { conversation, reader, calls } = await open('version-1-http.jsonl');
  expect(conversation.lastSeq).toBe(11);
  expect(calls).toEqual(['server/discover ok', 'board://summary ok']);
  expect(reader.get(8).headers).toContainEqual(['Authorization', 'Bearer [masked]']);
});

test("a version 1 trace of tap --watch opens whole, and tells the tap's frames from the others", async () => {
  const { conversation, reader } = await open('version-1-tap-watch.jsonl');
  const log = rows(new TraceView(conversation, reader), { filter: 'kind:request,notification', start: 0, count: 100 });
  expect(log.rows.map(({ method, status, byTap }) => [method, status, byTap].filter(Boolean).join(' '))).toEqual([
    ...['initialize ok', 'notifications/initialized', 'tools/list ok', 'tools/call error answered'],
    ...['initialize error sent', 'tools/list error answered'],
    ...['initialize ok sent', 'notifications/initialized sent', 'tools/list ok sent'],
    'notifications/tools/list_changed sent',
  ]);
  expect(conversation.connection).toMatchObject({ count: 3, phase: 'closed' });
});

test('a version 1 trace of events in each mode, a breakpoint and a retry of a model opens whole', async () => {
  const { conversation, reader, calls } = await open('version-1-events.jsonl');
  const view = new TraceView(conversation, reader);
  const subscriptions = eventSubscriptions(view);
  expect(conversation.lastSeq).toBe(52);
  expect(subscriptions.map(({ mode, status }) => `${mode} ${status}`).sort()).toEqual(
    ['poll', 'push', 'webhook'].map((mode) => `${mode} stopped`),
  );
  for (const { id } of subscriptions) expect(eventFeed(view, { subscription: id }).items[0].data).toContain('磁盘已满');
  expect(calls).toContain('open_incident ok');
  expect([23, 26, 46].map((seq) => reader.get(seq).type)).toEqual(['hold', 'release', 'model-retry']);
});

test('a version 1 trace of a sign-in opens whole', async () => {
  const { conversation, reader, calls } = await open('version-1-sign-in.jsonl');
  expect(conversation.lastSeq).toBe(40);
  expect(reader.get(18)).toMatchObject({ type: 'auth', step: 'token', token: { clientId: 'robot', scope: 'read' } });
  expect(calls.at(-1)).toBe('read ok');
});
