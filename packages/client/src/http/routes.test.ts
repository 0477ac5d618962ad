import { expect, test } from 'vitest';
import { staysOnOrigin } from './routes.ts';

test.each([
  ['http://a.test/mcp', 'https://a.test/mcp', true],
  ['https://a.test/mcp', 'http://a.test/mcp', false],
  ['http://a.test/mcp', 'https://b.test/mcp', false],
  ['http://a.test:8000/mcp', 'https://a.test/mcp', false],
  ['http://a.test/mcp', 'https://a.test:8443/mcp', false],
])('credentials for %s go to %s: %s', (from, to, expected) => {
  expect(staysOnOrigin(new URL(from), new URL(to))).toBe(expected);
});
