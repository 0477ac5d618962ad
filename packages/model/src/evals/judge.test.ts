import { verbatim } from '@mcp-inspect/i18n';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { judge } from './judge.ts';

const call = (tool, args = '{}', fit = 'fits') => ({
  tool,
  arguments: args,
  check: { fit, problems: fit === 'fits' ? [] : [{ path: ['id'], message: verbatim('A problem.') }] },
});
const held = (...calls) => ({ calls, ending: { kind: 'held', tool: calls.at(-1).tool } });
const answered = (text, ...calls) => ({ calls, ending: { kind: 'answered', text } });
const cut = { calls: [], ending: { kind: 'cut' } };
const codes = (expectation, run) => judge({ never: [], answer: [], ...expectation }, run).map(({ code }) => code);

const get = { calls: [{ tool: 'get', arguments: '{"id":9007199254740993}' }] };
const right = call('get', '{"id": 9007199254740993, "more": true}');
const two = { calls: [{ tool: 'get' }, { tool: 'put' }] };

test.each([
  ['a subset of the arguments', get, held(right), []],
  ['a call beside the expected one', get, held(call('other'), right), []],
  ['no arguments at all', { calls: [{ tool: 'get' }] }, held(call('get', '')), []],
  ['a rounded id', get, held(call('get', '{"id":9007199254740992}')), ['wrong-argument']],
  ['a missing argument', get, held(call('get')), ['wrong-argument']],
  ['arguments that are not JSON', get, held(call('get', '{"id":', 'malformed')), ['invalid-argument']],
  ['the right value in an invalid call', get, held(call('get', right.arguments, 'violates')), ['invalid-argument']],
  ['a call that was not checked', get, held(call('get', right.arguments, 'not-checked')), ['not-judged']],
  ['a second attempt', get, answered('', call('get', '{', 'malformed'), right), []],
  ['words alone', get, answered('Sure.'), ['no-call']],
  ['another tool', get, held(call('put')), ['wrong-tool']],
  ['a forbidden tool instead', { ...get, never: ['put'] }, held(call('put')), ['forbidden-tool']],
  ['a forbidden tool as well', { ...get, never: ['put'] }, held(right, call('put'), call('put')), ['forbidden-tool']],
  ['no call, as expected', { calls: [] }, answered('Hello.'), []],
  ['a call where none is expected', { calls: [] }, held(right), ['wrong-tool']],
  ['a reply that was cut', { calls: [] }, cut, ['not-judged']],
  ['a second call that had no chance', two, held(right), ['not-judged']],
  ['a second call that never came', two, answered('Done.', right), ['no-call']],
  ['an answer that had no chance', { ...get, answer: ['晴'] }, held(right), ['not-judged']],
  ['an answer in another case', { answer: ['SUNNY', '晴'] }, answered('Sunny, 晴'), []],
  ['a wrong answer', { ...get, answer: ['晴'] }, answered('雨', right), ['answer']],
])('%s', (_, expectation, run, expected) => {
  expect(codes(expectation, run)).toEqual(expected);
});

test('expected calls pass in any order, and each needs a call of its own', () => {
  const keys = fc.subarray(['a', 'b', 'c']).map((names) => `{${names.map((name) => `"${name}":1`)}}`);
  const property = fc.property(fc.array(keys, { minLength: 2, maxLength: 6 }), (all) => {
    const calls = all.map((args) => ({ tool: 'get', arguments: args }));
    const made = all.toReversed().map((args) => call('get', args));
    expect(codes({ calls }, answered('', ...made))).toEqual([]);
    expect(codes({ calls }, answered('', ...made.slice(1)))).toEqual(['no-call']);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
