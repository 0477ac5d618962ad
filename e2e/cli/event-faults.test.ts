import { join } from 'node:path';
import { expect, test } from 'vitest';
import { check, scripted } from '../support/check.ts';
import { runCli, tempDir } from '../support/index.ts';

const complete = { resultType: 'complete', ttlMs: 0, cacheScope: 'private' };
const serving = (methods: object) => scripted({ revision: '2026-07-28', capabilities: { events: {} }, methods });

test('an event type’s schemas must be valid', async () => {
  const payloadSchema = { type: 'object', properties: { count: { type: 'int' } } };
  const events = [
    { name: 'wrong', delivery: ['poll'], payloadSchema, inputSchema: { required: true } },
    { name: 'right', delivery: ['poll'], payloadSchema: { type: 'object' } },
  ];
  const { said } = await check(['--', ...serving({ 'events/list': { result: { ...complete, events } } })]);
  expect(said('invalid-event-type')).toMatch(/"wrong".*payloadSchema.properties.count.type.* is "int"/);
  expect(said('invalid-event-type')).toMatch(/"wrong".*inputSchema.required.*in one array/);
  expect(said('invalid-event-type')).not.toContain('"right"');
});

test.each([
  ['2030-01-01T08:00:00.123456', ['invalid-event']],
  ['2030-01-01T08:00:00+08:00', []],
])('refreshBefore needs a time zone: %s', async (refreshBefore, rules) => {
  const server = serving({ 'events/subscribe': { result: { ...complete, id: '1', refreshBefore } } });
  const trace = join(tempDir(), 'trace.jsonl');
  await runCli(['send', 'events/subscribe', '{"name":"rang"}', '--trace', trace, '--', ...server]);
  expect((await check([trace])).rules).toEqual(rules);
});
