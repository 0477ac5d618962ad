import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DONE, script, seeded } from '../../test/script.ts';
import { activity, rowPosition, rows } from '../view/log-queries.ts';

function sample() {
  const made = script();
  const { call, client, server, record } = made;
  call(1, { name: 'create_task', arguments: { title: 'Write Docs' } });
  call(2, { name: 'delete_task' });
  server({ id: 2, result: { ...DONE, isError: true } });
  record({ type: 'stderr', text: 'GET http://db/tasks failed' });
  server(String.raw`{"jsonrpc":"2.0","id":1,"result":{"content":[{"type":"text","text":"\u4e2d\u6587"}]}}`);
  client({ id: 3, method: 'prompts/list' });
  server({ id: 3, error: { code: -32601, message: 'Method not found' } });
  server({ method: 'notifications/tools/list_changed' });
  return { ...made, ids: (filter: string) => made.log(filter).map((row) => row.id) };
}

test.each([
  ['method:tools', [1, 2, 5]],
  ['method:call,prompts', [1, 2, 4]],
  ['tool:CREATE', [1, 3]],
  ['status:error', [2, 4]],
  ['status：error', [2, 4]],
  ['status:tool-error', [2]],
  ['status:"tool error"', [2]],
  ['status:timeout', []],
  ['kind:stderr', [3]],
  ['-kind:request', [3, 5]],
  ['from:server', [3, 5]],
  ['duration:>10', [1]],
  ['duration:<=0.01s', [2, 4]],
  ['"write docs"', [1]],
  ['"docs write"', []],
  ['docs write', [1]],
  ['中文', [1]],
  ['_task -docs', [2]],
  ['-32601', [4]],
  ['http://db', [3]],
  ['constructor:x', []],
  ['status: duration:>', [1, 2, 3, 4, 5]],
])('%s', (filter, expected) => {
  expect(sample().ids(filter)).toEqual(expected);
});

test.each([
  ['status:fine', /status: write one of pending, ok, tool-error/],
  ['duration:long', /such as >100/],
  ['a b c d e f g h i', /at most 8 words/],
])('%s is refused with what it takes', (filter, problem) => {
  const { view } = sample();
  expect(rows(view, { filter, start: 0, count: 10 }).problem.english).toMatch(problem);
  expect(rowPosition(view, { filter, row: 1 })).toBe(-1);
});

test('a window is clamped to the matching rows', () => {
  const { view } = sample();
  const window = (start: number | 'end') => rows(view, { filter: 'kind:request', start, count: 2 });
  expect(window('end')).toMatchObject({ start: 1, matching: 3, total: 5, rows: [{ id: 2 }, { id: 4 }] });
  expect([window(-20).start, window(20).start]).toEqual([0, 1]);
  expect([4, 3, 9].map((row) => rowPosition(view, { filter: 'kind:request', row }))).toEqual([2, -1, -1]);
  expect(rowPosition(view, { filter: '', row: 9 })).toBe(-1);
});

test('activity counts every row once', () => {
  expect(activity(sample().view, { bins: 2 })).toEqual([3, 2]);
});

const term = fc.constantFrom('status:ok', 'status:pending', 'kind:stderr', 'tool:work', 'duration:>15', 'done', 'note');

test('any text is a filter or a problem, never a crash', () => {
  const { view } = sample();
  const unit = fc.oneof(term, fc.constantFrom('-', '"', ':', ',', ' ', '>', 'status:', '__proto__'), fc.string());
  const property = fc.property(fc.string({ unit }), (filter) => {
    const window = rows(view, { filter, start: 0, count: 10 });
    expect(window.rows).toHaveLength(window.problem ? 0 : window.matching);
  });
  fc.assert(property, seeded);
});

test('a filter kept while the trace grows equals a fresh one, and its negation has the other rows', () => {
  const step = fc.tuple(fc.constantFrom('call', 'reply', 'stderr'), fc.nat(3));
  const property = fc.property(term, fc.array(step, { size: 'medium' }), (filter, steps) => {
    const { call, server, record, log, view } = script();
    const ids = (source: string) => log(source).map((row) => row.id);
    for (const [kind, id] of steps) {
      if (kind === 'call') call(id);
      else if (kind === 'reply') server({ id, result: DONE });
      else record({ type: 'stderr', text: 'a note' });
      view.search(filter).advance();
    }
    expect(ids(filter)).toEqual(ids(` ${filter}`));
    expect([...ids(filter), ...ids(`-${filter}`)].sort((a, b) => a - b)).toEqual(ids(''));
  });
  fc.assert(property, { ...seeded, numRuns: 60 });
});
