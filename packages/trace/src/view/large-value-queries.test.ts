import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Conversation } from '../conversation.ts';
import { MemoryStore } from '../store.ts';
import { searchValue, valuePiece } from './large-value-queries.ts';
import { TraceView } from './trace-view.ts';

function viewOf(resultText: string) {
  const store = new MemoryStore();
  store.append({
    seq: 1,
    t: 0,
    type: 'frame',
    from: 'server',
    text: `{"jsonrpc":"2.0","id":1,"result":${resultText}}`,
  });
  return new TraceView(new Conversation(), store);
}

test('pieces add up to the string, and split no character', () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'a中😀\n"') }), fc.integer({ min: 1, max: 5 }), (text, length) => {
      const view = viewOf(JSON.stringify(text));
      const pieces: Buffer[] = [];
      for (let offset = 0; offset < text.length; ) {
        const piece = valuePiece(view, { seq: 1, path: ['result'], offset, length });
        pieces.push(Buffer.from(piece.text));
        offset = piece.end;
      }
      expect(Buffer.concat(pieces).toString()).toBe(text);
    }),
    { seed: 1 },
  );
});

test('any other value comes as its exact JSON', () => {
  const view = viewOf('{"n": 1.0,"n":1e400}');
  expect(valuePiece(view, { seq: 1, path: ['result'], offset: 0, length: 99 }).text).toBe('{"n": 1.0,"n":1e400}');
  expect(() => valuePiece(view, { seq: 1, path: ['error'], offset: 0, length: 99 })).toThrow('not in the trace');
});

test('a search takes its text literally, in any case, and sees through escapes', () => {
  const view = viewOf(`"İ a.c abc A.C \\u4e2d ${'x'.repeat(1500)}"`);
  const search = (text: string) => searchValue(view, { seq: 1, path: ['result'], text });
  expect(search('a.c')).toEqual({ offsets: [2, 10], count: 2 });
  expect(search('中').offsets).toEqual([14]);
  expect(search('(').count).toBe(0);
  expect([search('x').count, search('x').offsets.length]).toEqual([1500, 1000]);
});
