import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openForSaving, STORE, storeFolder } from '../support/saving.ts';
import { soon } from '../support/vitest.ts';

const traceOf = (page) => readFileSync(page.session().tracePath, 'utf8');
const greets = (page, greeting) =>
  soon(async () => expect((await page.resultOf(await page.send('greet'))).structuredContent).toEqual({ greeting }));

test('a save during a slow start or a hanging call restarts the server, and so does the next', async () => {
  const cwd = storeFolder({ 'greeting.md': 'one', '.hold': '' });
  const save = (text) => writeFileSync(join(cwd, 'greeting.md'), text);
  const page = await openForSaving(['--watch=.', ...STORE], cwd);
  await soon(() => expect(traceOf(page)).toContain('Loaded.'));
  save('two');
  rmSync(join(cwd, '.hold'));
  await greets(page, 'two');
  await page.send('hang');
  save('three');
  await greets(page, 'three');
  save('four');
  await greets(page, 'four');
  expect(page.session().live.watch.looping).toEqual([]);
});

test('a server that writes a watched file comes to rest, and a save still restarts it', async () => {
  const cwd = storeFolder({ 'greeting.md': 'one', 'state.json': '0' });
  const write = `data:text/javascript,import{writeFileSync}from'fs';writeFileSync('state.json',String(process.pid))`;
  const page = await openForSaving(['--watch=.', process.execPath, '--import', write, 'server.mjs'], cwd);
  const isStopped = () => soon(() => expect(page.session().live.watch.looping).toEqual(['state.json']));
  const restarts = () => traceOf(page).match(/"watch\.restarting"/g).length;
  await isStopped();
  expect(restarts()).toBe(3);
  writeFileSync(join(cwd, 'greeting.md'), 'two');
  await greets(page, 'two');
  await isStopped();
  expect(restarts()).toBe(4);
});
