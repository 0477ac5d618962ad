import fc from 'fast-check';
import { expect, test } from 'vitest';
import { chosenValues, composeCall } from './compose.ts';
import { parseCall } from './edit.ts';
import { checkReply } from './expect.ts';
import { differences } from './match.ts';
import { propose } from './propose.ts';
import { resolveReferences } from './references.ts';
import { valueAtPointer } from './reply.ts';

const says = (text, rest = {}) => JSON.stringify({ content: [{ type: 'text', text }], ...rest });

function save(args, value, known = {}, status = 'ok', tool = 't') {
  const seen = { method: 'tools/call', params: `{"name":"${tool}","arguments":${args}}`, reply: { status, value } };
  const isGiven = ([name]) => /^(env:|cwd$)/.test(name);
  const captured = Object.entries(known)
    .filter((entry) => !isGiven(entry))
    .map(([name, each]) => ({ name, call: name, tool: '', pointer: `/${name}`, values: [each] }));
  const proposal = propose(seen, { environment: new Map(Object.entries(known).filter(isGiven)), names: [], captured });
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

const UUID = '0b1f6c52-7d3e-4a58-9c21-5e8f0a7b6d43';

test.each([
  ['add_note', { structuredContent: { result: UUID } }, [['note_id', '/structuredContent/result']]],
  ['add_row', { structuredContent: { result: 1 } }, [['row_id', '/structuredContent/result']]],
  ['add_note', { content: [{ type: 'text', text: UUID }] }, [['note_id', '/content/0/text']]],
  ['order', { structuredContent: { order: 'ord_hz1949l0ece' } }, [['order', '/structuredContent/order']]],
])('captures the id that %s returns, and does not expect it again: %j', (tool, result, capture) => {
  const { call } = save('{"title":"Tea"}', JSON.stringify(result), {}, 'ok', tool);
  expect(call).toMatchObject({ capture, expect: '{"isError":false}' });
});

test.each(['add', 'add_numbers'])('the sum that %s returns is no id', (tool) => {
  const { call } = save('{"a":1,"b":2}', '{"structuredContent":{"result":3}}', {}, 'ok', tool);
  expect(call).toMatchObject({ capture: [], expect: expect.stringContaining('"result":3') });
});

test.each(['count_open_issues', 'get_new_messages'])('the count that %s returns is expected, and is no id', (tool) => {
  const { call } = save('{}', '{"structuredContent":{"result":3}}', {}, 'ok', tool);
  expect(call).toMatchObject({ capture: [], expect: expect.stringContaining('"result":3') });
});

test('finds an id or the working folder inside a text, and takes no folder for a secret', () => {
  const known = { id: `"${UUID}"`, cwd: '"/srv/app"', 'env:PWD': '"/srv/app"', 'env:OLDPWD': '"/srv/other"' };
  const args = { uri: `notes://${UUID}`, a: 'file:///srv/app/a.md', b: '/srv/apple', c: '/srv/other/x' };
  const { call } = save(JSON.stringify(args), says('Done'), known);
  expect(JSON.parse(call.params).arguments).toEqual({ ...args, uri: 'notes://${id}', a: 'file://${cwd}/a.md' });
});

test('a secret in an answer is not saved', () => {
  const seen = { method: 'tools/call', params: '{"name":"t"}', answers: ['{"password":"hunter2","user":"${me}"}'] };
  const { answers } = parseCall(composeCall(propose(seen, { environment: new Map(), names: [], captured: [] })));
  expect(answers).toBe('[{"password":"${env:PASSWORD}","user":"$${me}"}]');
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
      const values = new Map([['x', '"captured"'], ...chosenValues(proposal)]);
      expect(resolveReferences(call.params, values)).toBe(seen.params);
      expect(checkReply(resolveReferences(call.expect, values), seen.reply, 1).filter(({ passed }) => !passed)).toEqual(
        [],
      );
    },
  );
  fc.assert(property, { seed: 1, numRuns: 300 });
});
