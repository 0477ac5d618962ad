import type { CommandTarget, UrlTarget } from '@mcp-inspect/protocol';
import { maskTarget } from '@mcp-inspect/protocol';
import { expect, test } from 'vitest';
import { unmaskTarget } from './unmask.ts';

const command: CommandTarget = {
  command: 'node',
  args: ['--token', 'one', '--api-key=two', '--token', 'three'],
  env: { A: '$&', B: '' },
};
const remote: UrlTarget = { url: 'https://me:pw@a.test/sse?key=$1&x=1', headers: [['Authorization', 'Bearer four']] };

test.each([command, remote])('an unchanged target comes back whole', (target) => {
  expect(unmaskTarget(maskTarget(target), target)).toEqual(target);
});

test('secrets follow their flags and names through an edit', () => {
  const edited = {
    command: 'bun',
    args: ['--api-key=[masked]', 'a.js', '--token', '[masked]'],
    env: { A: 'new', B: '[masked]' },
  };
  expect(unmaskTarget(edited, command)).toEqual({
    command: 'bun',
    args: ['--api-key=two', 'a.js', '--token', 'one'],
    env: { A: 'new', B: '' },
  });
  expect(unmaskTarget({ url: 'https://a.test/mcp?key=[masked]', headers: [] }, remote)).toHaveProperty(
    'url',
    'https://a.test/mcp?key=$1',
  );
});

test('a renamed secret, or one for another origin, must be typed again', () => {
  expect(() => unmaskTarget({ ...command, env: { C: '[masked]' } }, command)).toThrow('Replace [masked]');
  expect(() => unmaskTarget({ ...maskTarget(remote), url: 'https://b.test/sse' }, remote)).toThrow('same host');
});
