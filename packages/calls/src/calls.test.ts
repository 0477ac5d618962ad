import fc from 'fast-check';
import { expect, test } from 'vitest';
import { composeCall, valuesOf } from './compose.ts';
import { parseCall } from './edit.ts';
import { checkReply } from './expect.ts';
import { differences } from './match.ts';
import { propose } from './propose.ts';
import { resolveReferences } from './references.ts';
import { valueAtPointer } from './reply.ts';

const NO_NAMES = { calls: [], captures: [] };
const says = (text, rest = {}) => JSON.stringify({ content: [{ type: 'text', text }], ...rest });

function save(args, value, known = {}, status = 'ok') {
  const seen = { method: 'tools/call', params: `{"name":"t","arguments":${args}}`, reply: { status, value } };
  const proposal = propose(seen, new Map(Object.entries(known)), NO_NAMES);
  return { seen, proposal, call: parseCall(composeCall(proposal)) };
}

test.each([
  ['{"a":1.0,"b":0}', '{"a":1,"b":-0.0,"c":3}', true],
  ['[1e400,120]', '[10e399,1.2e2]', true],
  ['9007199254740993', '9007199254740992', false],
  ['"1"', '1', false],
  ['"\\u4e2d"', '"中"', true],
  ['[{"a":1},3]', '[0,{"a":1,"b":2},2,3]', true],
  ['[2,1]', '[1,2]', false],
  ['[]', '[1]', false],
  ['{"a":null}', '{}', false],
  ['{"id":7}', '"{\\"id\\": 7}"', true],
])('%s is a part of %s: %s', (expected, actual, matches) => {
  expect(differences(expected, actual).length === 0).toBe(matches);
});

test('proposes what stays the same, and captures a new id', () => {
  const structuredContent = { id: 7, title: 'Tea', done: false, createdAt: '2026-01-31T09:30:00Z', total: 3 };
  const { call } = save('{"title":"Tea"}', says('', { structuredContent }));
  expect(call.expect).toBe('{"isError":false,"matches":{"structuredContent":{"title":"Tea","done":false}}}');
  expect(call.capture).toEqual([['id', '/structuredContent/id']]);

  const inText = save('{}', says('{"task_id": 9007199254740993}'));
  expect(valueAtPointer(inText.seen.reply.value, inText.call.capture[0][1])).toBe('9007199254740993');
  expect(save('{}', says('Stored the order as #12 at 09:30:01')).call.expect).toContain(
    '"contains":"Stored the order as"',
  );
});

test('refers to captured values and to secrets, also where the reply repeats them', () => {
  const known = { id: '7', 'env:GH_TOKEN': '"ghp_0123456789"', 'env:USER': '"ada"' };
  const args =
    '{"id":7,"limit":7,"apiKey":"hunter2","header":"Bearer ghp_0123456789","user":"ada","url":"db://h?q=1&password=s3cret"}';
  const { call } = save(args, says('', { structuredContent: { id: 7, note: 'used hunter2' } }), known);
  expect(JSON.parse(call.params).arguments).toEqual({
    id: '${id}',
    limit: 7,
    apiKey: '${env:API_KEY}',
    header: 'Bearer ${env:GH_TOKEN}',
    user: 'ada',
    url: 'db://h?q=1&password=${env:PASSWORD}',
  });
  expect(JSON.parse(call.expect).matches.structuredContent).toEqual({ id: '${id}', note: 'used ${env:API_KEY}' });
});

test('a saved call sends what was sent, and passes against the reply that it was saved from', () => {
  const text = fc.string({ unit: fc.constantFrom('$', '{', '}', '${x}', '${env:A}', '"', '\\', '中', '\n', 'x') });
  const leaf = fc.oneof(
    text.map((each) => JSON.stringify(each)),
    fc.constantFrom('1.0', '9007199254740993', '1e400', 'null'),
  );
  const args = fc.tuple(leaf, leaf, leaf).map(([a, b, c]) => `{"a":${a},"\${k}":[${b},{"password":${c}}]}`);
  const property = fc.property(
    args,
    text,
    fc.constantFrom('ok', 'tool error'),
    fc.boolean(),
    (sent, said, status, echoes) => {
      const value = echoes ? `{"content":[],"structuredContent":${sent}}` : says(said);
      const { seen, proposal, call } = save(sent, value, {}, status);
      const values = new Map([['x', '"captured"'], ...valuesOf(proposal)]);
      expect(resolveReferences(call.params, values)).toBe(seen.params);
      expect(checkReply(resolveReferences(call.expect, values), seen.reply, 1).filter(({ passed }) => !passed)).toEqual(
        [],
      );
    },
  );
  fc.assert(property, { seed: 1, numRuns: 300 });
});
