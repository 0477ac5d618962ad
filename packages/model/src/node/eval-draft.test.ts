import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readDrafts } from './eval-draft.ts';

const schema = '{"type":"object","required":["id","why"],"properties":{"id":{"type":"integer"},"why":{}}}';
const tools = [{ tool: 'get', definition: `{"name":"get","inputSchema":${schema}}` }];
const draft = (name, calls) => `{"name": "${name}", "prompt": "Say {${name}}", "calls": ${calls}}`;
const answer = `Here you are:\n\`\`\`json\n[${[
  draft('long id', '[{"tool":"get","arguments":{"id":9007199254740993}}]'),
  draft('made-up tool', '[{"tool":"put"}]'),
  draft('made-up argument', '[{"tool":"get","arguments":{"key":1}}]'),
  draft('wrong type', '[{"tool":"get","arguments":{"id":"7"}}]'),
  draft('no list', '"get"'),
  draft('no tool', '[]'),
]}, {"name": "cut", "prompt": "Sa`;

test('keeps the drafts that fit the catalog, and says why not the others', () => {
  const { cases, rejected } = readDrafts(answer, tools, 8);
  expect(cases).toMatchObject([
    { name: 'long id', isDraft: true, calls: [{ tool: 'get', arguments: '{"id":9007199254740993}' }] },
    { name: 'no tool', isDraft: true, calls: [] },
  ]);
  expect(rejected.map(({ english }) => english)).toEqual([
    expect.stringContaining('no tool named put'),
    expect.stringContaining('no argument named key'),
    expect.stringContaining('The expected id does not fit'),
    expect.stringContaining('expects nothing'),
  ]);
  expect(readDrafts(answer, tools, 1).cases).toHaveLength(1);
});

test('damage to one draft loses no more than its neighbour', () => {
  const property = fc.property(fc.nat(answer.length), fc.nat(5), fc.string({ maxLength: 2 }), (at, cut, put) => {
    const { cases, rejected } = readDrafts(answer.slice(0, at) + put + answer.slice(at + cut), tools, 8);
    expect(cases.length + rejected.length).toBeGreaterThan(3);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});
