import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { readExcerpt, serverFolders } from './source-file.ts';

const root = realpathSync(mkdtempSync(join(tmpdir(), 'source-')));
afterAll(() => rmSync(root, { recursive: true }));
const project = join(root, 'shop');
const FILES = ['shop/dist/server.js', 'shop/src/a.ts', 'shop/src/main/java/com/shop/Cart.java', 'shop/.env'];
for (const name of [...FILES, 'shop/keys.json', 'shop/.private/keys.py', 'shop-two/b.py', 'outside.py']) {
  mkdirSync(dirname(join(root, name)), { recursive: true });
  writeFileSync(join(root, name), '\ufeff1\r\n2\r\n3\r\n4\r\n5\r\n6\r\n');
}
symlinkSync(join(root, 'outside.py'), join(project, 'link.py'));
symlinkSync(join(root, 'shop-two'), join(project, 'linked'));
symlinkSync(join(project, '.env'), join(project, 'env.py'));
mkdirSync(join(project, 'folder.py'));

const folders = serverFolders({ command: 'node', args: ['dist/server.js'], cwd: project });
const read = (file: string, name?: string) => readExcerpt(folders, { file, name, line: 2, isOwn: true });

test('reads the lines around a frame, by a full path, a relative path or a Java package', () => {
  const path = join(project, 'src/a.ts');
  expect(read(path)).toMatchObject({ path, firstLine: 1, lines: ['1', '2', '3', '4'] });
  expect(read('./src/a.ts')?.path).toBe(path);
  expect(read('Cart.java', 'com.shop.Cart.add')?.path).toBe(join(project, 'src/main/java/com/shop/Cart.java'));
});

test.each([
  '../outside.py',
  join(root, 'shop-two/b.py'),
  'link.py',
  'linked/b.py',
  '.env',
  'env.py',
  'keys.json',
  '.private/keys.py',
  'folder.py',
  'missing.py',
  'nul\0.py',
])('does not read %j', (file) => expect(read(file)).toBeUndefined());

test('the working folder does not count if the script is somewhere else', () => {
  const args = [join(root, 'shop-two/b.py')];
  expect(serverFolders({ command: 'python', args, cwd: project })).toEqual([join(root, 'shop-two')]);
});

test('reads a file of 2 MB, and none that is larger', () => {
  writeFileSync(join(project, 'large.py'), '1\n2\n'.padEnd(2_000_000));
  writeFileSync(join(project, 'larger.py'), '1\n2\n'.padEnd(2_000_001));
  expect([read('large.py')?.lines[1], read('larger.py')]).toEqual(['2', undefined]);
});
