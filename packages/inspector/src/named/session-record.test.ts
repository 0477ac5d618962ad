import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isSessionName, parseRecord } from './session-record.ts';

const text = readFileSync(new URL('../../fixtures/named-session-v1.json', import.meta.url), 'utf8');
const changed = (members: object) => parseRecord(JSON.stringify({ ...JSON.parse(text), ...members }));

test('reads a record of version 1', () => {
  const { format: _, version: __, ...record } = JSON.parse(text);
  expect(parseRecord(text)).toEqual({ record });
});

test('tells another version from a damaged record', () => {
  expect(changed({ version: 2, port: 'a pipe' })).toEqual({ problem: 'other-format' });
  // A signal to process 0 or -1 would go to a whole group.
  for (const members of [{ pid: 0 }, { pid: -1 }, { port: 65_536 }, { token: '' }, { proof: 1 }, { format: 'other' }])
    expect(changed(members)).toEqual({ problem: 'damaged' });
  const cut = fc.nat(text.trim().length - 1).map((length) => text.slice(0, length));
  fc.assert(
    fc.property(fc.oneof(cut, fc.json()), (other) => parseRecord(other).problem === 'damaged'),
    { seed: 17 },
  );
});

test('a name is one word in any script, and never a path or an option', () => {
  expect(['shop', 'shop-2.b_c', '购物车', 'con', '7'].filter((name) => !isSessionName(name))).toEqual([]);
  expect(['', '..', '../a', 'a/b', 'a\\b', 'a:b', '-a', 'a b', 'a\n', 'a'.repeat(41)].filter(isSessionName)).toEqual(
    [],
  );
});
