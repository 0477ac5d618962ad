import { expect, test } from 'vitest';
import { modelTexts } from './model-text.ts';

const BLOCKS = [
  { type: 'text', text: 'one' },
  { type: 'image', data: 'AA==', mimeType: 'image/png' },
  { type: 'resource', resource: { uri: 'a://text', text: 'two' } },
  { type: 'resource', resource: { uri: 'a://blob', blob: 'AA==' } },
  { type: 'resource_link', uri: 'a://link', name: 'link' },
];
const EXPECTED = ['one', 'two'];

test('reads the blocks of a tool result and of a prompt alike', () => {
  expect(modelTexts({ content: BLOCKS })).toEqual(EXPECTED);
  expect(modelTexts({ messages: BLOCKS.map((content) => ({ role: 'user', content })) })).toEqual(EXPECTED);
});

test('reads the contents of a resource', () => {
  const contents = [BLOCKS[2].resource, BLOCKS[3].resource];
  expect(modelTexts({ contents })).toEqual(['two']);
});

test.each([[undefined], ['text'], [{ content: 'text' }], [{ content: [null, 1, { text: 2 }] }]])(
  'finds nothing in %j',
  (result) => {
    expect(modelTexts(result)).toEqual([]);
  },
);
