import { expect, test } from 'vitest';
import { splitAtDifference } from './diff.ts';
import { clip, pageOf } from './text.ts';

test('a shortened text has no half character', () => {
  expect([1, 2, 3, 4].map((length) => clip('a😀😀', length))).toEqual(['a…', 'a…', 'a😀…', 'a😀…']);
  const shared = `${'😀'.repeat(100)}a`;
  expect(splitAtDifference(`${shared}1`, `${shared}2`).join('')).not.toMatch(/\p{Cs}/u);
});

test('pages hold every character once, and whole', () => {
  const text = 'ab😀😀c😀';
  expect([0, 3, 6].map((at) => pageOf(text.slice(at, at + 4), 3))).toEqual(['ab😀', '😀', 'c😀']);
});
