import { createParser } from 'eventsource-parser';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { EventLines } from './event-lines.ts';

const event = fc.record({ id: fc.stringMatching(/^[a-z]{1,3}$/), data: fc.array(fc.stringMatching(/^[a-z:]{0,8}$/)) });

test('every id arrives with its data, wherever the stream is cut', () => {
  const property = fc.property(
    fc.array(event),
    fc.constantFrom('\n', '\r\n'),
    fc.integer({ min: 1, max: 30 }),
    (events, eol, size) => {
      const text = events
        .flatMap(({ id, data }) => [`id: ${id}`, ...data.map((line) => `data: ${line}`), '', ':'])
        .join(eol);
      const seen: object[] = [];
      const lines = new EventLines(createParser({ onEvent: ({ id, data }) => seen.push({ id, data }) }).feed);
      for (let at = 0; at < text.length; at += size) lines.push(text.slice(at, at + size));
      expect(seen).toEqual(events.map(({ id, data }) => ({ id, data: data.join('\n') })));
    },
  );
  fc.assert(property, { seed: 1 });
});

test('an event of endless short lines is refused', () => {
  expect(() => new EventLines(() => {}).push('data:\n'.repeat(1_000_001))).toThrow('lines in one event');
});
