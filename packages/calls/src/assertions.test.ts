import fc from 'fast-check';
import { expect, test } from 'vitest';
import { composeCall } from './compose.ts';
import { addCall, EMPTY_FILE, parseCall } from './edit.ts';
import { checkReply } from './expect.ts';
import { checkAt } from './node/check-at.ts';
import { propose } from './propose.ts';
import { referencesOfCall } from './references.ts';

const DATA = `{"rows":[{"id":"o_1"},{"id":"o_2","email":null}],"none":[],"big":9007199254740993,"name":"茶😀","path":"a.b/c","byId":{"a.b/c":1},"slow":"${'a'.repeat(50)}!"}`;
const inText = (text) => JSON.stringify({ content: [{ type: 'text', text }] });
const RESULT = `{"content":[],"structuredContent":${DATA}}`;
const VALUES = new Map(Object.entries({ two: '2', path: '"a.b/c"', dots: '"..."', 'env:TWO': '"2"' }));

function failureOf(pointer, assertion, result = RESULT) {
  const { expect: expected } = parseCall(`{"name":"a","method":"m","expect":{"at":{"${pointer}":${assertion}}}}`);
  const checks = checkAt(expected.slice('{"at":'.length, -1), result, VALUES);
  expect(checks).not.toEqual([]);
  return checks.find(({ passed }) => !passed)?.actual.english;
}

test.each([
  ['/rows', '{"length":2.0}'],
  ['/rows', '{"length":"${two}"}'],
  ['/rows', '{"length":"${env:TWO}"}'],
  ['/none', '{"length":0,"equals":[]}'],
  ['/name', '{"length":2,"absent":false}'],
  ['/email', '{"absent":true}'],
  ['/rows/2', '{"absent":true}'],
  ['/rows/*/phone', '{"absent":true}'],
  ['/rows/1', '{"equals":{"email":null,"id":"o_\\u0032"}}'],
  ['/big', '{"equals":9007199254740993.0,"pattern":"993$"}'],
  ['/path', '{"equals":"${path}","pattern":"^${path}$"}'],
  ['/byId/${path}', '{"equals":1}'],
  ['/rows/*/id', '{"pattern":"^o_\\\\d{1}$"}'],
])('%s passes %s, also in a text block', (pointer, assertion) => {
  expect(failureOf(`/structuredContent${pointer}`, assertion)).toBeUndefined();
  expect(failureOf(`/content/0/text${pointer}`, assertion, inText(DATA))).toBeUndefined();
});

test.each([
  ['/rows', '{"length":1}', '2 items'],
  ['/rows', '{"length":"${path}"}', '2 items'],
  ['/byId', '{"length":1}', 'Only a list or a text has a length'],
  ['/row', '{"length":0}', '/structuredContent has no “row”. It has: rows, none,'],
  ['/row/0/email', '{"absent":true}', 'Not checked, because the pointer may be wrong. /structuredContent has no “row”'],
  ['/rows/email', '{"absent":true}', 'Write /structuredContent/rows/*/email for every item'],
  ['/rows/5/email', '{"absent":true}', 'has only 2 items'],
  ['/none/*/email', '{"absent":true}', 'is an empty list, so no item was checked'],
  ['/byId/*', '{"absent":true}', 'has no “*”'],
  ['/name/email', '{"absent":true}', 'is not an object or a list'],
  ['/rows/*/email', '{"absent":true}', '1 of 2 failed, first /structuredContent/rows/1/email: null'],
  ['/byId/${path}', '{"absent":true}', '1'],
  ['/email', '{"absent":false}', 'has no “email”'],
  ['/big', '{"equals":9007199254740992}', '9007199254740993'],
  ['/big', '{"equals":"9007199254740993"}', '9007199254740993'],
  ['/rows', '{"equals":[{"id":"o_1"},{"id":"o_2"}]}', 'different at /1/email'],
  ['/rows/0/id', '{"pattern":"^${dots}$"}', '"o_1"'],
  ['/rows', '{"pattern":"o_1"}', 'Only a text or a number'],
  ['/slow', '{"pattern":"^(a+)+$"}', 'Not checked: the pattern did not finish'],
])('%s fails %s: %s', (pointer, assertion, message) => {
  expect(failureOf(`/structuredContent${pointer}`, assertion)).toContain(message);
});

test('a pointer that starts in the wrong place is no silent pass', () => {
  for (const result of [RESULT, inText(DATA)])
    expect(failureOf('/email', '{"absent":true}', result)).toContain('is deeper in the reply');
  expect(failureOf('/structuredContent/email', '{"absent":true}', inText(DATA))).toContain('with /content/0/text');
  expect(failureOf('/structuredContent', '{"absent":true}', inText(DATA))).toBeUndefined();
  expect(referencesOfCall({ expect: '{"at":{"/a/${id}":{"absent":true}}}' })).toEqual(['id']);
  expect(referencesOfCall({ params: '{"a":"\\u0024{id}"}' })).toEqual(['id']);
});

test.each([
  ['/structuredContent/email', '{"structuredContent":{"result":{"email":"a@b"}}}', '/structuredContent/result/email'],
  [
    '/structuredContent/email',
    '{"structuredContent":{"result":[{"email":"a@b"}]}}',
    '/structuredContent/result/*/email',
  ],
  ['/content/0/email', inText('{"email":"a@b"}'), '/content/0/text/email'],
  ['/content/*/email', inText('{"email":"a@b"}'), '/content/0/text/email'],
])('%s does not hide a leak inside a wrapper', (pointer, result, example) => {
  expect(failureOf(pointer, '{"absent":true}', result)).toContain(`as in ${example}.`);
  expect(failureOf(pointer, '{"absent":true}', result.replace('email', 'name'))).toBeUndefined();
});

test.each([
  ['"expect":{"at":{"rows":{"length":1}}}', 'not a JSON Pointer'],
  ['"expect":{"at":{"/a":{}}}', 'This checks nothing'],
  ['"expect":{"at":{"/a":{"size":1}}}', 'Use one of length, absent, equals, pattern'],
  ['"expect":{"at":{"/a":{"length":"2"}}}', 'a number without quotes'],
  ['"expect":{"at":{"/a":{"length":-1}}}', 'length'],
  ['"expect":{"at":{"/a":{"absent":true,"length":1}}}', 'Remove "absent"'],
  ['"expect":{"at":{"/a":{"pattern":"(?P<a>b)"}}}', 'JavaScript regular expression'],
  ['"expect":{"at":{"/a":{"length":1},"/a":{"pattern":"b"}}}', 'given twice'],
  ['"expect":{"notContains":[]}', 'notContains'],
  ['"session":"../x"', 'A name may have only'],
])('refuses %s', (members, message) => {
  expect(() => parseCall(`{"name":"a","method":"m",${members}}`)).toThrow(message);
});

const holds = (value, text, status = 'ok') => {
  const expected = JSON.stringify({ notContains: text, error: status === 'error' ? {} : undefined });
  return !checkReply(expected, { status, value }, 0).at(-1).passed;
};

test('notContains searches all of the server’s data, and none of the protocol’s words', () => {
  for (const result of [
    { content: [{ type: 'resource', resource: { uri: 'a:b', text: 'li@x' } }] },
    { content: [{ type: 'resource_link', uri: 'mailto:li@x' }] },
    { content: [{ type: 'text', text: 'fine' }], structuredContent: { 'li@x': 1 } },
    { content: [], structuredContent: { data: { type: 'li@x' } } },
    { content: [], _meta: { user: 'li@x' } },
    { messages: [{ role: 'user', content: { type: 'text', text: 'li@x' } }] },
  ])
    expect(holds(JSON.stringify(result), '@'), JSON.stringify(result)).toBe(true);
  expect(holds('{"code":1,"message":"No.","data":"li@x"}', '@', 'error')).toBe(true);
  expect(holds(inText('{"name":"\\u8336"}'), '茶')).toBe(true);
  const _meta = { 'io.modelcontextprotocol/serverInfo': { name: '@shop/orders' } };
  const clean = JSON.stringify({ content: [{ type: 'text', text: 'Fine.' }], isError: false, _meta });
  for (const word of ['@', 'text', 'Error', 'false']) expect(holds(clean, word), word).toBe(false);
});

test('any value equals itself, and any text is found however it is wrapped', () => {
  const property = fc.property(fc.json({ maxDepth: 3 }), fc.string({ unit: 'binary', minLength: 1 }), (json, text) => {
    const [check] = checkAt('{"/a":{"equals":"${it}"}}', `{"a":${json}}`, new Map([['it', json]]));
    expect(check.passed).toBe(true);
    const nested = JSON.stringify({ text });
    for (const result of [inText(text), inText(nested), JSON.stringify({ structuredContent: { nested } })])
      expect(holds(result, text)).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test('proposes the length that a limit asked for, and writes what the user adds', () => {
  const seen = { method: 'tools/call', params: '{"name":"t","arguments":{"limit":2}}' };
  const context = { environment: new Map(), names: [], captured: [] };
  const proposal = propose({ ...seen, reply: { status: 'ok', value: inText(DATA) } }, context);
  expect(proposal.pointers).toContainEqual({ pointer: '/content/0/text/rows/*/id' });
  const assertions = [
    ...proposal.assertions,
    { pointer: '/a', kind: 'equals', value: ' 1.0' },
    { pointer: '/a', kind: 'pattern', value: '1' },
    { pointer: '/b', kind: 'equals', value: 'tea' },
    { pointer: '/c', kind: 'absent', value: '' },
  ];
  const source = composeCall({ ...proposal, fields: [], assertions, notContains: '${id}', session: 'second' });
  expect(parseCall(source)).toMatchObject({
    session: 'second',
    expect:
      '{"isError":false,"notContains":"${id}","at":{"/content/0/text/rows":{"length":2},"/a":{"equals":1.0,"pattern":"1"},"/b":{"equals":"tea"},"/c":{"absent":true}}}',
  });
  expect(addCall(EMPTY_FILE, source)).toContain('"version": 2');
});
