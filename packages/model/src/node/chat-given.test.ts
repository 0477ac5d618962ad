import { expect, test } from 'vitest';
import { giveContent } from './chat-given.ts';

const image = (bytes: number) => ({
  type: 'image',
  mimeType: 'image/png',
  data: Buffer.alloc(bytes).toString('base64'),
});

test.each<[string, number, (size: number) => object[], string]>([
  ['characters', 50_000, (size) => [{ type: 'text', text: 'x'.repeat(size) }], 'chat.text-cut'],
  ['images', 8, (size) => Array(size).fill(image(3)), 'chat.images-left-out'],
  ['bytes of an image', 5_000_000, (size) => [image(size)], 'chat.images-left-out'],
])('a model is given a limited number of %s: %i', (_name, most, contentOf, code) => {
  const omitted = (size: number) => giveContent(JSON.stringify({ content: contentOf(size) })).omitted;
  expect(omitted(most)).toEqual([]);
  expect(omitted(most + 1)).toMatchObject([{ code }]);
});
