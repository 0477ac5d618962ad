import { findStacks, type OutputItem } from '@mcp-inspect/trace';
import { expect, test } from 'vitest';
import { outputText, thrownIn } from './server-output.ts';

const asGiven = (text: string) => text;
const KEY = `sk-${'proj1234567890'}abcdefghijklmnop`;
const wrapped = (text: string) => ' '.repeat(29) + text;
const TRACEBACK = [
  'Traceback (most recent call last):',
  '  File "/shop/server.py", line 12, in fetch',
  `    return get(url, api_key="${KEY}")`,
  `RuntimeError: 401 for https://example.com/?token=${KEY}`,
];

function report(...rows: string[][]) {
  const items = rows.map(
    (lines, row): OutputItem => ({ row, source: 'stderr', lines, stack: findStacks(lines)[0]?.stack }),
  );
  return outputText({ items, omitted: 0, isShared: false }, asGiven);
}

test('a secret that only the server knows is masked, with its repeats', () => {
  expect(report(['Using Hunter2pass99'], ['Connecting to postgres://app:Hunter2pass99@db/shop'])).toBe(
    'Using [masked]\nConnecting to postgres://app:[masked]@db/shop',
  );
  expect(report(TRACEBACK)).toBe(TRACEBACK.join('\n').replaceAll(KEY, '[masked]'));
  expect(findStacks(TRACEBACK).map(({ stack }) => thrownIn(stack, asGiven))).toMatchObject([
    { error: 'RuntimeError: 401 for https://example.com/?token=[masked]', code: 'return get(url, api_key="[masked]")' },
  ]);
});

test('so is one that Rich wraps, and other records keep their lines', () => {
  const first = "[12/30/26 01:02:24] WARNING  headers {'Authorization': 'Bearer      server.py:16";
  expect(report([first], [wrapped('abcDEF1234567890abcDEF1234567890abcDEF')], [wrapped("1234567890xyz'}")])).toBe(
    "[12/30/26 01:02:24] WARNING  headers {'Authorization': 'Bearer [masked]'}",
  );
  const harmless = ['[12/30/26 01:02:24] INFO     Processing request of type            server.py:16', wrapped('Call')];
  expect(report(...harmless.map((line) => [line]))).toBe(harmless.join('\n'));
});
