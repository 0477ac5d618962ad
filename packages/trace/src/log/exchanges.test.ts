import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { DONE, script, seeded } from '../../test/script.ts';
import { body, exchange } from '../view/exchange-queries.ts';

const TIMEOUT = { kind: 'timeout', message: 'No reply in 60 s' } as const;
const raw = (members: string) => `{"jsonrpc":"2.0","id":1,${members}}`;

describe('a reply', () => {
  test.each([
    ['a result', { id: 1, result: DONE }, 'ok', undefined],
    ['no content', { id: 1, result: { content: [] } }, 'ok', undefined],
    ['isError', { id: 1, result: { ...DONE, isError: true } }, 'tool error', undefined],
    ['an error', { id: 1, error: { code: -32603, message: 'Broke' } }, 'error', undefined],
    ['"error":null beside a result', { id: 1, result: DONE, error: null }, 'invalid', /both "result" and "error"/],
    ['a string for a result', { id: 1, result: 'text' }, 'invalid', /must be an object, not string/],
    ['no "jsonrpc"', '{"id":1,"result":{}}', 'invalid', /is missing "jsonrpc"/],
    ['an error with no code', { id: 1, error: { message: 'Broke' } }, 'invalid', /integer "code"/],
    ['NaN', raw('"result":{"mean":NaN}'), 'invalid', /not valid JSON/],
    ['"1" for 1', { id: '1', result: DONE }, 'invalid', /reply is "1", but the id of the request was 1/],
    ['"txt" for "text"', { id: 1, result: { content: [{ type: 'text', txt: 'x' }] } }, 'invalid', /content\[0]\.text/],
  ])('with %s ends its call at once', (_, reply, status, fault) => {
    const { call, server, outline, view } = script();
    call(1);
    server(reply);
    expect(outline()).toEqual([`tools/call ${status} 2`]);
    const ended = exchange(view, { row: 1 });
    expect(ended?.row.durationMs).toBe(10);
    expect(ended?.reply?.verdict.fault?.message.english).toEqual(fault && expect.stringMatching(fault));
  });

  test('keeps its digits and repeated keys', () => {
    const { call, server, view } = script();
    const result = '{"big":9007199254740993,"float":1.0,"huge":1e400,"dup":1,"2":0,"dup":2}';
    call(1);
    const seq = server(raw(`"result":${result}`));
    expect(exchange(view, { row: 1 })?.reply?.value.text).toBe(result);
    expect(body(view, { seq }).text).toBe(raw(`"result":${result}`));
  });

  test('that failed says why on its row', () => {
    const { call, server, log } = script();
    call(1);
    server({ id: 1, error: { code: -32602, message: 'Unknown tool' } });
    call(2);
    server({ id: 2, result: { content: [{ type: 'text', text: 'The disk is full' }], isError: true } });
    expect(log().map((row) => row.outcome.english)).toEqual(['-32602 Unknown tool', 'The disk is full']);
  });
});

describe('ids', () => {
  test('an id never sent, or answered twice, is a flagged row of its own', () => {
    const { call, server, outline, log } = script();
    call(1);
    for (const id of [77, 1, 1]) server({ id, result: DONE });
    expect(outline()).toEqual(['tools/call ok 2', 'frame invalid 1', 'frame invalid 1']);
    expect(log().map((row) => row.rpcId)).toEqual(['1', '77', '1']);
  });

  test('1 and "1" are two requests when both are open', () => {
    const { call, server, outline } = script();
    call(1);
    call('1');
    server({ id: '1', result: DONE });
    expect(outline()).toEqual(['tools/call pending 1', 'tools/call ok 2']);
  });

  test('integers that JavaScript would merge stay apart', () => {
    const { client, server, outline } = script();
    client('{"jsonrpc":"2.0","id":9007199254740993,"method":"ping"}');
    client('{"jsonrpc":"2.0","id":9007199254740992,"method":"ping"}');
    server('{"jsonrpc":"2.0","id":9007199254740993,"result":{}}');
    expect(outline()).toEqual(['ping ok 2', 'ping pending 1']);
  });

  test('each side has its own', () => {
    const { call, client, server, outline } = script();
    call(1);
    server({ id: 1, method: 'roots/list' });
    client({ id: 1, result: { roots: [] } });
    expect(outline()).toEqual(['tools/call pending 1', 'roots/list ok 2']);
  });

  test('they start afresh on the next connection', () => {
    const { call, server, record, outline, view } = script();
    const failure = { kind: 'exited', message: 'The server exited with code 3' } as const;
    call(1);
    record({ type: 'close', failure });
    server({ id: 1, result: DONE });
    expect(outline()).toEqual(['tools/call error 2', 'session error 1', 'frame invalid 1']);
    expect(exchange(view, { row: 1 })?.failure).toEqual(failure);
  });

  test('the parse error for an unreadable frame is an error, not a fault of the server', () => {
    const { client, server, outline } = script();
    client('{oops');
    server({ id: null, error: { code: -32700, message: 'Parse error' } });
    expect(outline()).toEqual(['frame invalid 1', 'frame error 1']);
  });
});

test('the members of a batch go each to its own row', () => {
  const { call, server, outline, view, log } = script();
  call(1);
  call(2);
  const members = [
    '{"jsonrpc":"2.0","id":2,"result":{"n":1.0}}',
    '{"jsonrpc":"2.0","method":"news"}',
    raw('"result":{}'),
  ];
  const seq = server(`[${members.join(', ')}]`);
  expect(outline()).toEqual(['tools/call ok 2', 'tools/call ok 2', 'news - 1']);
  expect(body(view, { seq, member: 0 }).text).toBe(members[0]);
  expect(log('news').map((row) => row.id)).toEqual([3]);
});

describe('giving up', () => {
  const cancellation = { method: 'notifications/cancelled', params: { requestId: 1 } };

  test.each(['before', 'after'])('a timeout recorded %s its cancellation turns late at the reply', (order) => {
    const { call, client, server, record, outline, log } = script();
    const request = call(1);
    if (order === 'after') client(cancellation);
    record({ type: 'abandon', request, failure: TIMEOUT });
    if (order === 'before') client(cancellation);
    expect(outline()).toEqual(['tools/call timed out 3']);
    server({ id: 1, result: DONE });
    expect(log()).toMatchObject([{ status: 'late', durationMs: 30, entryCount: 4 }]);
  });

  test('a cancelled call stays cancelled, and keeps the reply', () => {
    const { call, client, server, outline, view } = script();
    call(1);
    client(cancellation);
    const seq = server({ id: 1, result: DONE });
    expect(outline()).toEqual(['tools/call cancelled 3']);
    expect(exchange(view, { row: 1 })?.afterCancel).toMatchObject({ reply: { seq }, isRefusal: false });
  });

  test('an error that only confirms the cancellation is no late reply', () => {
    const { call, client, server, view } = script();
    call(1);
    client(cancellation);
    server({ id: 1, error: { code: 0, message: 'Request cancelled' } });
    expect(exchange(view, { row: 1 })?.afterCancel).toBeUndefined();
  });

  test.each([
    [{ error: { code: -32603, message: 'Too late' } }, true],
    [{ result: { taskId: 't', status: 'cancelled' } }, undefined],
  ])('a task whose cancellation gets %j is marked as refused: %s', (reply, isRefusal) => {
    const { call, client, server, record, view } = script();
    const request = call(1);
    server({ id: 1, result: { task: { taskId: 't', status: 'working' } } });
    record({ type: 'abandon', request, failure: { kind: 'cancelled', message: 'Cancelled' } });
    client({ id: 2, method: 'tasks/cancel', params: { taskId: 't' } });
    server({ id: 2, ...reply });
    expect(exchange(view, { row: 1 })?.afterCancel?.isRefusal).toBe(isRefusal);
  });
});

test('progress joins its call until the reply', () => {
  const { call, server, outline, view } = script();
  const progress = { method: 'notifications/progress', params: { progressToken: 'p', progress: 1, total: 4 } };
  call(1, { _meta: { progressToken: 'p' } });
  server(progress);
  expect(exchange(view, { row: 1 })?.progress).toMatchObject({ progress: 1, total: 4 });
  server({ id: 1, result: DONE });
  server(progress);
  expect(outline()).toEqual(['tools/call ok 3', 'notifications/progress - 1']);
});

test('input rounds stay in the row of their call, even when two calls interleave', () => {
  const { call, server, outline } = script();
  for (const id of [1, 2]) call(id, { arguments: { a: 1 } });
  for (const id of [1, 2]) server({ id, result: { resultType: 'input_required', requestState: `state ${id}` } });
  expect(outline()).toEqual(['tools/call pending 2', 'tools/call pending 2']);
  call(3, { arguments: { a: 1 }, requestState: 'state 2', inputResponses: {} });
  server({ id: 3, result: DONE });
  expect(outline()).toEqual(['tools/call pending 2', 'tools/call ok 4']);
});

describe('a task', () => {
  const ask = (id: number, method: string) => ({ id, method, params: { taskId: 't' } });

  test('of 2025-11-25 ends with tasks/result', () => {
    const { call, client, server, outline } = script();
    call(1, { task: {} });
    server({ id: 1, result: { task: { taskId: 't', status: 'working' } } });
    client(ask(2, 'tasks/get'));
    server({ id: 2, result: { taskId: 't', status: 'completed' } });
    expect(outline()).toEqual(['tools/call pending 4']);
    client(ask(3, 'tasks/result'));
    server({ id: 3, result: { ...DONE, isError: true } });
    expect(outline()).toEqual(['tools/call tool error 6']);
  });

  test.each([
    [{ status: 'completed', result: DONE }, 'ok'],
    [{ status: 'failed', error: { code: -32603, message: 'Broke' } }, 'error'],
    [{ status: 'cancelled' }, 'cancelled'],
  ])('of 2026-07-28 ends with the state %j, and a later question is its own row', (state, status) => {
    const { call, client, server, outline } = script();
    call(1);
    server({ id: 1, result: { resultType: 'task', taskId: 't', status: 'working' } });
    client(ask(2, 'tasks/get'));
    server({ id: 2, result: { taskId: 't', ...state } });
    client(ask(3, 'tasks/get'));
    expect(outline()).toEqual([`tools/call ${status} 4`, 'tasks/get pending 1']);
  });

  test('that timed out is not made late by the reply to its cancellation', () => {
    const { call, client, server, record, outline } = script();
    const request = call(1);
    server({ id: 1, result: { resultType: 'task', taskId: 't' } });
    record({ type: 'abandon', request, failure: TIMEOUT });
    client(ask(2, 'tasks/cancel'));
    server({ id: 2, result: { taskId: 't', status: 'cancelled' } });
    expect(outline()).toEqual(['tools/call timed out 5']);
  });
});

test('any frames at all land in rows that can be read back', () => {
  const id = fc.constantFrom(1, 2, '1', null, 1.5, {});
  const method = fc.constantFrom('tools/call', 'tools/list', 'initialize', 'tasks/get', 'notifications/cancelled', 7);
  const any = fc.jsonValue({ maxDepth: 2 });
  const fields = { jsonrpc: fc.constant('2.0'), id, method, params: any, result: any, error: any };
  const message = fc.record(fields, { requiredKeys: [] });
  const json = fc.oneof(message, message, fc.array(message), any).map((value) => JSON.stringify(value));
  const property = fc.property(fc.array(fc.tuple(fc.boolean(), fc.oneof(json, json, fc.string()))), (frames) => {
    const { client, server, log, view } = script();
    const sent = frames.map(([ours, text]) => (ours ? client : server)(text));
    const listed = log().flatMap((row) => exchange(view, { row: row.id })?.entries.map((entry) => entry.seq));
    expect(new Set(listed)).toEqual(new Set(sent));
    expect(sent.map((seq) => body(view, { seq }).text)).toEqual(frames.map(([, text]) => text));
  });
  fc.assert(property, seeded);
});
