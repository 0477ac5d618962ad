import { expect, test, vi } from 'vitest';
import { isTooBroad } from './source-tree.ts';

vi.mock('node:path', async (original) => (await original<typeof import('node:path')>()).win32);
vi.mock('node:os', () => ({ homedir: () => 'C:\\Users\\Ming', tmpdir: () => 'C:\\Temp' }));

test("on Windows, the home folder, its parents and the temporary folder are too broad in any letters' case", () => {
  const broad = ['C:\\Users\\Ming', 'c:\\users\\ming', 'c:\\Users', 'c:\\', 'c:\\temp'];
  const narrow = ['c:\\Users\\Ming\\notes', 'C:\\Users\\Min', 'C:\\Temp\\notes', 'D:\\Users\\Ming'];
  expect([...broad, ...narrow].filter(isTooBroad)).toEqual(broad);
});
