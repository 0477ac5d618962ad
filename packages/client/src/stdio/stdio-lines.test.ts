import { expect, test } from 'vitest';
import { MAX_FRAME_BYTES, OVERSIZE_PREVIEW_BYTES } from '../transport.ts';
import { StdioLines } from './stdio-lines.ts';

test('a line at the limit comes whole, and one past it is reported with its start', () => {
  const seen: unknown[] = [];
  const lines = new StdioLines(
    ({ text }, eol) => seen.push([text.length > 100 ? text.length : text, eol]),
    ({ text }) => seen.push(text),
  );
  const full = Buffer.alloc(MAX_FRAME_BYTES, 'x');
  for (const chunk of [full, Buffer.from('\n'), full, Buffer.from('rest\r\nnext\nlast')]) lines.push(chunk);
  lines.flush();
  expect(seen).toEqual([
    [MAX_FRAME_BYTES, undefined],
    'x'.repeat(OVERSIZE_PREVIEW_BYTES),
    ['rest', '\r\n'],
    ['next', undefined],
    ['last', ''],
  ]);
});
