import { expect, test } from 'vitest';
import { WrappedSecrets } from './wrapped-lines.ts';

function piecesOf(first: string, ...rest: string[]): string[] {
  const secrets = new WrappedSecrets();
  return [first, ...rest.map((line) => ' '.repeat(29) + line)].flatMap((line) => secrets.pieceIn(line) ?? []);
}

test('finds a secret that is wrapped after its name, or cut in two', () => {
  const header = "[12/30/26 01:02:24] WARNING  headers {'Authorization': 'Bearer      server.py:16";
  expect(piecesOf(header, "abcDEF1234567890xyz'}")).toEqual(['abcDEF1234567890xyz']);
  const url = ["'http://127.0.0.1/v1?api_key=a1b2c3d4", "234567890abcdefghijklmnop'", 'order12345'];
  expect(piecesOf('[12/30/26 01:02:24] ERROR    401 for url x234567890abcdefghijklmnop', ...url)).toEqual([
    '234567890abcdefghijklmnop',
  ]);
});

test('leaves other wrapped words', () => {
  expect(piecesOf('[12/30/26 01:02:24] INFO     Saved the order', 'order12345 for the token', 'shop2026')).toEqual([]);
});
