import { expect, test } from 'vitest';
import { cutAround } from './diff.ts';
import { clip } from './text.ts';

test('a shortened text has no half character', () => {
  expect([1, 2, 3, 4].map((length) => clip('a😀😀', length))).toEqual(['a…', 'a…', 'a😀…', 'a😀…']);
  const shared = `${'😀'.repeat(100)}a`;
  expect(cutAround(`${shared}1`, `${shared}2`).join('')).not.toMatch(/\p{Cs}/u);
});
