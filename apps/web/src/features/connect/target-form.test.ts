import type { Target } from '@mcp-inspect/protocol';
import { expect, test } from 'vitest';
import { EMPTY_FORM, fillForm, readTarget, type TargetForm } from './target-form.ts';

const read = (form: Partial<TargetForm>) => readTarget({ ...EMPTY_FORM, ...form }, 'linux');

test('leading assignments become environment, later ones stay arguments', () => {
  expect(read({ line: 'A=b=c B="x y" node a.js C=d', env: 'A=old' })).toEqual({
    command: 'node',
    args: ['a.js', 'C=d'],
    env: { A: 'b=c', B: 'x y' },
  });
});

test('a pasted .env file reads like clean lines', () => {
  const env = '\uFEFF# keys\r\nexport A="b c"\r\n\r\nB = 值=1\r\nC=\r\n';
  expect(read({ line: 'node', env })).toHaveProperty('env', { A: 'b c', B: '值=1', C: '' });
});

test('a loopback address needs no scheme, and repeated headers are kept', () => {
  expect(read({ line: ' localhost:8000/mcp ', headers: 'X-A: 1\nX-A: b: c' })).toEqual({
    url: 'http://localhost:8000/mcp',
    headers: [
      ['X-A', '1'],
      ['X-A', 'b: c'],
    ],
  });
});

test.each([
  [{ line: '' }, 'line', 'Type the command'],
  [{ line: 'A=b' }, 'line', 'Type the command'],
  [{ line: 'ws://localhost:1' }, 'line', 'http://'],
  [{ line: 'http://localhost:port' }, 'line', 'not a valid URL'],
  [{ line: 'node', env: 'A=1\nB' }, 'env', 'Line 2'],
  [{ line: 'http://localhost', headers: 'Bearer abc' }, 'headers', 'Name: value'],
  [{ line: 'node', timeout: 'soon' }, 'timeout', 'seconds'],
  [{ line: 'node', timeout: '-1' }, 'timeout', 'seconds'],
])('%o is refused at its field', (form, field, message) => {
  expect(() => read(form)).toThrow(expect.objectContaining({ field, message: expect.stringContaining(message) }));
});

test.each<Target>([
  { command: 'my python', args: ['a b.py', ''], env: { A: '[masked]' }, cwd: '/srv/项目', timeoutMs: 1500 },
  { url: 'https://[masked]@a.test/sse', headers: [['A', 'b']], transport: 'sse', protocol: '2024-11-05' },
])('editing %o and changing nothing gives it back', (target) => {
  expect(readTarget(fillForm(target, 'linux'), 'linux')).toEqual(target);
});
