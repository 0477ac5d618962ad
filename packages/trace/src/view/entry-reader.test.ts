import { readFrame } from '@mcp-inspect/protocol';
import { expect, test, vi } from 'vitest';
import { MemoryStore } from '../store.ts';
import { EntryReader } from './entry-reader.ts';

const reply = (id: number, text: string) => JSON.stringify({ jsonrpc: '2.0', id, result: { text } });

function record(...frames: string[]) {
  const store = new MemoryStore();
  const reader = new EntryReader(store);
  for (const [index, text] of frames.entries()) {
    const event = { seq: index + 1, t: 0, type: 'frame', from: 'server', text } as const;
    store.append(event);
    reader.remember(event, readFrame(text));
  }
  return { store, reader };
}

test('the latest large frame is not read back, and loads as it would from the store', () => {
  const large = 'x'.repeat(200_000);
  const { store, reader } = record(reply(1, large), `[${reply(2, large)},${reply(3, 'short')}]`, reply(4, 'short'));
  const expected = new EntryReader(store).load({ seq: 2, member: 1 });
  const get = vi.spyOn(store, 'get');
  expect(reader.load({ seq: 2, member: 1 })).toEqual(expected);
  expect(get).not.toHaveBeenCalled();
  expect(reader.load({ seq: 1 }).text).toBe(reply(1, large));
});

test.each(['a', 'é', '中', '😀', 'a中😀'])('the size of a large frame of %s is its length in UTF-8', (unit) => {
  const text = reply(1, unit.repeat(200_001));
  expect(record(text).reader.summarize({ seq: 1 }).size).toBe(Buffer.byteLength(text));
});
