import { expect, test } from 'vitest';
import { digestOf } from './eval-digest.ts';

const digest = (args, more = {}) =>
  digestOf({ name: 'a', prompt: 'p', calls: [{ tool: 't', arguments: args }], never: [], answer: [], ...more });

test('a case stays the same when a program rewrites its file, and changes with any digit', () => {
  const original = digest('{"city":["北京"],"id":9007199254740993}');
  expect(digest('{"id":9007199254740993,"city":["\\u5317\\u4eac"]}', { runs: 9, isDraft: true })).toBe(original);
  expect(digest('{"city":["北京"],"id":9007199254740992}')).not.toBe(original);
});
