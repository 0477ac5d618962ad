import { expect, test } from 'vitest';
import { DONE, script } from '../../test/script.ts';
import { catalogChanges, comparableResults, resultDiff } from '../view/diff-queries.ts';
import { toolTimings } from '../view/timing-queries.ts';
import { diffCatalogs } from './catalog-diff.ts';

const tool = (name, rest = {}) => ({ name, inputSchema: { type: 'object' }, ...rest });

function restartable() {
  const trace = script();
  let id = 0;
  const ask = (method, reply) => {
    trace.client({ id: ++id, method, params: { protocolVersion: '2025-11-25' } });
    trace.server({ id, ...reply });
  };
  function start(capabilities = { tools: {} }, instructions = undefined) {
    trace.record({ type: 'connect', transport: 'stdio' });
    ask('initialize', { result: { protocolVersion: '2025-11-25', capabilities, serverInfo: {}, instructions } });
    trace.record({ type: 'ready', revision: '2025-11-25' });
  }
  const list = (...names) => ask('tools/list', { result: { tools: names.map((name) => tool(name)) } });
  const steps = (span = 'each') =>
    catalogChanges(trace.view, { span }).map(({ connection, isRestart, changes }) => [
      isRestart ? `start ${connection}` : 'running',
      ...changes.map(({ kind, id, change }) => `${id || kind} ${change}`),
    ]);
  return { ...trace, ask, start, list, steps };
}

test('each restart is compared with the last whole list, over failed starts and failed lists', () => {
  const { ask, start, list, steps, record } = restartable();
  start();
  list('a', 'b');
  expect(steps()).toEqual([]);
  start();
  list('b', 'a');
  start();
  ask('tools/list', { error: { code: -32603, message: 'no' } });
  ask('tools/list', { result: { tools: [], nextCursor: 'more' } });
  record({ type: 'close', failure: { kind: 'exited', message: 'gone' } });
  expect(steps()).toEqual([]);

  start();
  list('a', 'c');
  list('a', 'c', 'd');
  expect(steps()).toEqual([
    ['running', 'd added'],
    ['start 4', 'b removed', 'c added'],
  ]);
  start({});
  expect(steps('latest')).toEqual([['start 5', 'a removed', 'c removed', 'd removed']]);
  expect(steps('all')).toEqual([['start 5', 'a removed', 'b removed']]);
});

test('instructions change in the same step as the lists of their restart', () => {
  const { start, list, steps } = restartable();
  for (const [instructions, ...names] of [
    [undefined, 'a'],
    ['Ask first.', 'a', 'b'],
    ['Ask first.', 'a', 'b'],
    ['Never ask.', 'a', 'b'],
    ['', 'a', 'b'],
  ]) {
    start({ tools: {} }, instructions);
    list(...names);
  }
  expect(steps()).toEqual([
    ['start 5', 'instructions removed'],
    ['start 4', 'instructions changed'],
    ['start 2', 'b added', 'instructions added'],
  ]);
  expect(diffCatalogs({}, { instructions: 'Unknown before.' })).toEqual([]);
});

test('an input breaks by narrowing, and an output either way', () => {
  const schema = (type) => ({ type: 'object', properties: { n: { type } } });
  const verdicts = (kind, before, after) => {
    const lists = (entry) => ({ [kind]: [{ id: 'x', text: JSON.stringify(entry) }] });
    const details = diffCatalogs(lists(before), lists(after)).flatMap((change) => change.details);
    return details.map(({ path, breaking }) => `${path} ${breaking}`);
  };
  const both = (type) => tool('x', { inputSchema: schema(type), outputSchema: schema(type) });
  expect(verdicts('tools', both('number'), both('integer'))).toEqual(['input.n true', 'output.n true']);
  expect(verdicts('tools', both('integer'), both('number'))).toEqual(['output.n true', 'input.n false']);
  expect(verdicts('tools', tool('x', { outputSchema: {} }), tool('x'))).toEqual(['output true']);
  expect(verdicts('tools', tool('x', { title: null }), tool('x'))).toEqual([]);
  expect(verdicts('tools', tool('x'), tool('x', { execution: { taskSupport: 'required' } }))).toEqual([' true']);
  expect(verdicts('prompts', {}, { arguments: [{ name: 'a', required: true }] })).toEqual(['arguments.a true']);
});

test('a result is compared with the last answered run of the same tool', () => {
  const { view, call, server, record } = script();
  call(1, { arguments: { a: 1 } });
  server({ id: 1, result: DONE });
  call(2, { name: 'other' });
  server({ id: 2, result: DONE });
  record({ type: 'abandon', request: call(3), failure: { kind: 'timeout', message: 'slow' } });
  call(4, { arguments: { a: 1 } });
  server({ id: 4, error: { code: 1, message: 'no' } });
  expect(comparableResults(view, { row: 4 })).toMatchObject({ previous: { id: 1 }, latest: [{ id: 2 }, { id: 1 }] });
  expect(resultDiff(view, { before: 1, after: 4 })).toMatchObject({ isSameCall: true, added: 2 });
  expect(resultDiff(view, { before: 1, after: 2 })).toMatchObject({ isSameCall: false, lines: [] });
  expect(resultDiff(view, { before: 3, after: 4 })).toBeNull();
});

test('timing counts ended calls, by nearest rank', () => {
  const { view, call, server, client, record } = script();
  const timings = (span = 'all') => toolTimings(view, { span });
  for (let id = 1; id <= 20; id++) call(id);
  expect(timings()).toEqual([]);
  // Answered in reverse, they take 10, 30, … 390 ms.
  for (let id = 20; id >= 1; id--) server({ id, result: { ...DONE, isError: id <= 3 } });
  call(21);
  client({ method: 'notifications/cancelled', params: { requestId: 21 } });
  expect(timings()).toEqual([{ name: 'work', calls: 20, errors: 3, p50: 190, p95: 370, max: 390 }]);
  record({ type: 'connect', transport: 'stdio' });
  call(1);
  server({ id: 1, result: DONE });
  expect(timings('latest')).toMatchObject([{ calls: 1, p95: 10 }]);
  expect(timings()).toMatchObject([{ calls: 21 }]);
});
