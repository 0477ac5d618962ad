import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { type CliOptions, startInspector } from '../support/cli.ts';
import { cliPath, targets, tempDir } from '../support/index.ts';
import { connectAsPage } from '../support/page-socket.ts';
import { readEvents } from '../support/traced.ts';

const PATIENT = { timeout: 30_000 };

async function inspect(args: readonly string[], options?: CliOptions) {
  const inspector = await startInspector(args, options);
  onTestFinished(() => inspector.stop().then(() => {}));
  const page = await connectAsPage(inspector);
  const session = () => page.state().sessions[0];
  const isLoaded = ({ recording, overview } = session()) =>
    recording ? recording.loaded === 1 : overview.counts.tools > 0;
  await expect.poll(isLoaded, PATIENT).toBe(true);
  const start = (name: string, args: object) =>
    page.call('request', { method: 'tools/call', params: JSON.stringify({ name, arguments: args }) });
  async function run(name: string, args: object) {
    const row = await start(name, args);
    await expect.poll(async () => (await page.call('exchange', row)).row.status, PATIENT).toBe('ok');
    return (await page.call('exchange', row)).reply.value.text;
  }
  return { inspector, page, session, start, run };
}

test('killed in a flood, the proxy leaves a trace with all that it had shown', async () => {
  const { inspector, page, session, start } = await inspect(targets.load);
  await start('flood', { count: 5_000_000 });
  await expect.poll(() => session().overview.lastSeq, PATIENT).toBeGreaterThan(5000);
  const shown = await page.call('rows', { filter: '', start: 'end', count: 50 });
  await inspector.stop('SIGKILL');

  const reopened = await inspect(['open', session().tracePath], { home: inspector.home });
  expect(reopened.session().overview.lastSeq).toBeGreaterThanOrEqual(session().overview.lastSeq);
  expect((await reopened.page.call('rows', { filter: '', start: shown.start, count: 50 })).rows).toEqual(shown.rows);
  expect(reopened.session().recording.following).toBe(false);
});

test('with no state folder to be had, a session works, and is saved once there is one', async () => {
  const home = join(tempDir(), 'state');
  writeFileSync(home, 'a file in its place');
  const { inspector, page, session, run } = await inspect(targets.load, { home });
  await page.call('saveDraft', { key: 'typed', value: 'kept' });
  expect(await run('echo', { text: 'works' })).toContain('echo: works');
  expect(session().problem.english).toMatch(/^Cannot write .*Events wait in memory/);
  expect(await page.call('pastTraces', { limit: 5 })).toMatchObject({ count: 0 });

  rmSync(home);
  await expect.poll(() => session().problem, PATIENT).toBeUndefined();
  await inspector.stop();
  expect(readFileSync(session().tracePath, 'utf8')).toContain('echo: works');
  expect(readFileSync(join(home, 'drafts', readdirSync(join(home, 'drafts'))[0] ?? ''), 'utf8')).toContain('kept');
});

test.runIf(process.platform !== 'win32')('on a full disk a session goes on, and what fitted opens', async () => {
  const limited = join(tempDir(), 'limited.mjs');
  const script = `ulimit -f 100; exec "$0" "$@"`;
  writeFileSync(
    limited,
    `import { spawn } from 'node:child_process';
    const child = spawn('sh', ['-c', '${script}', process.execPath, ${JSON.stringify(cliPath)}, ...process.argv.slice(2)], { stdio: 'inherit' });
    process.on('SIGTERM', () => child.kill());`,
  );
  const { inspector, page, session, run } = await inspect(targets.load, { cli: limited });
  await run('flood', { count: 5000 });
  await page.call('saveDraft', { key: 'typed', value: 'x'.repeat(200_000) });
  expect(await run('echo', { text: 'works' })).toContain('echo: works');
  expect(session().problem.english).toMatch(/^Cannot write .*EFBIG/);
  expect((await inspector.stop()).stderr).toMatch(/The trace lacks its last [\d,]+ events/);

  const reopened = await inspect(['open', session().tracePath]);
  expect(reopened.session().overview.lastSeq).toBeGreaterThan(100);
});

test('a stalled tab is owed one state and no backlog, holds up no other, and catches up', async () => {
  const { inspector, session, run } = await inspect(targets.load);
  const stalled = await connectAsPage(inspector);
  let bytes = 0;
  stalled.socket.pause();
  stalled.socket.on('message', (data: Buffer) => {
    bytes += data.length;
  });
  await run('flood', { count: 100_000 });
  stalled.socket.resume();
  await expect.poll(() => stalled.state().sessions[0].overview.lastSeq, PATIENT).toBeGreaterThan(100_000);
  const { rows } = await stalled.call('rows', { filter: '', start: 'end', count: 1 });
  expect(rows[0].summary.english).toContain('flood line 100000');
  expect(bytes).toBeLessThan(readFileSync(session().tracePath).length / 10);
});

test("two instances share a state folder, and neither loses or deletes the other's work", async () => {
  const home = tempDir();
  const both = await Promise.all([inspect(targets.load, { home }), inspect(targets.load, { home })]);
  const [first, second] = both;
  await Promise.all(
    both.map(async ({ page, run }, index) => {
      await page.call('saveDraft', { key: `typed in ${index}`, value: index });
      await run('echo', { text: `from ${index}` });
    }),
  );
  await expect(first.page.call('deleteTrace', { path: second.session().tracePath })).rejects.toThrow(/being written/);
  await expect(first.page.call('deleteTrace', { path: join(home, 'recents.json') })).rejects.toThrow(/^Only a trace/);
  await Promise.all(both.map(({ inspector }) => inspector.stop()));

  const echoes = both.map(({ session }) => JSON.stringify(readEvents(session().tracePath)).match(/echo: from \d/g));
  expect(echoes).toEqual([['echo: from 0'], ['echo: from 1']]);
  const { page } = await inspect(targets.load, { home });
  expect(await page.call('drafts')).toEqual({ 'typed in 0': 0, 'typed in 1': 1 });
});
