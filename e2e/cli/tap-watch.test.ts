import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { Client as ClientV1 } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as StdioV1 } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished, test, vi } from 'vitest';
import { check } from '../support/check.ts';
import { runCli, startInspector, tempDir } from '../support/index.ts';
import { connectAsPage } from '../support/page-socket.ts';
import { isRunning } from '../support/pids.ts';
import { readTap } from '../support/tap.ts';
import { ADD_TOOL, BREAK, RELOADED_SERVER, watchedServer } from '../support/tap-watch.ts';
import { owned, soon } from '../support/vitest.ts';

// Each test starts an SDK's server several times.
vi.setConfig({ testTimeout: 120_000 });

const NOTE = 'note://today';

/** A real client that lists again when it is told to. `mode` is the negotiation of 2.x; without it, 1.x is used. */
async function connect(entry, mode) {
  const heard = { changed: [], updated: 0, errors: [] };
  const follow = (kind) => [kind, { autoRefresh: false, debounceMs: 0, onChanged: () => heard.changed.push(kind) }];
  const listChanged = Object.fromEntries(['tools', 'prompts', 'resources'].map(follow));
  const info = { name: 'test-host', version: '1' };
  const host = mode
    ? new Client(info, { listChanged, versionNegotiation: { mode } })
    : new ClientV1(info, { listChanged });
  host.onerror = (error) => heard.errors.push(error.message);
  host.fallbackNotificationHandler = async ({ method }) => {
    if (method === 'notifications/resources/updated') heard.updated++;
  };
  onTestFinished(() => host.close());
  await host.connect(new (mode ? StdioClientTransport : StdioV1)({ ...entry, stderr: 'ignore' }));
  const call = async (name) => (await host.callTool({ name, arguments: {} })).content[0].text;
  const toolNames = async () => (await host.listTools()).tools.map(({ name }) => name);
  return { host, heard, call, toolNames };
}

const untilRecorded = (home, matches) => soon(() => expect(readTap(home).events.some(matches)).toBe(true));

test.each([
  ['1.x', undefined, '2025-11-25'],
  ['2.x', { pin: '2026-07-28' }, '2026-07-28'],
])('a %s client keeps working across an edit, a broken save and a recovery', async (_, mode, revision) => {
  const { entry, home, save } = watchedServer(RELOADED_SERVER);
  const { host, heard, call, toolNames } = await connect(entry, mode);
  await Promise.all([toolNames(), host.listPrompts(), host.listResources()]);
  await (mode ? host.listen({ resourceSubscriptions: [NOTE] }) : host.subscribeResource({ uri: NOTE }));
  expect(await call('greet')).toBe('Hello');

  const inFlight = call('hang').catch(({ message }) => message);
  await untilRecorded(home, ({ text }) => text === 'hanging');
  save(ADD_TOOL, ['Hello', '你好']);
  expect(await inFlight).toContain('restarted the server before it answered');
  expect(await call('greet')).toBe('你好');
  await soon(() => expect(heard.changed).toEqual(['tools']));
  expect(await toolNames()).toContain('wave');

  save(BREAK);
  await soon(() => expect(call('greet')).rejects.toThrow(/SyntaxError.*server\.mjs, line \d+.*next save/s));
  await expect(toolNames()).rejects.toThrow('SyntaxError');

  save(ADD_TOOL, ['Hello', 'Back']);
  await soon(async () => expect(await call('greet')).toBe('Back'));
  await soon(() => expect(heard.changed).toEqual(['tools', 'tools']));
  await call('touch');
  await soon(() => expect(heard.updated).toBe(1));
  expect(heard.errors).toEqual([]);

  await host.close();
  await soon(() =>
    expect(readTap(home).conversation.connection).toMatchObject({ phase: 'closed', count: 4, revision }),
  );
  const { events, path } = readTap(home);
  const pids = events.filter(({ type }) => type === 'process-start').map(({ pid }) => pid);
  await soon(() => expect(pids.filter(isRunning)).toEqual([]));
  const { findings, said } = await check([path]);
  expect(findings.filter(({ severity }) => severity !== 'hint').map(({ rule }) => rule)).toEqual(['server-exited']);
  expect(said('server-exited')).toContain('SyntaxError');
});

test.each([
  ['1.x', undefined],
  ['2.x', 'auto'],
])('a %s client stays with a server that is broken at its first start', async (_, mode) => {
  const { entry, save } = watchedServer(RELOADED_SERVER.replace(...BREAK));
  const { heard, call, toolNames } = await connect(entry, mode);
  await expect(toolNames()).rejects.toThrow('SyntaxError');
  save([BREAK[1], '']);
  await soon(() => expect(heard.changed).toEqual(['tools']));
  expect([await toolNames(), await call('greet')]).toEqual([['greet', 'hang', 'touch'], 'Hello']);
});

test.each([
  ['client', { pin: '2026-07-28' }, 'serve'],
  ['server', 'auto', 'reject'],
])('with --protocol, a %s that has only 2026-07-28 outlasts a broken first start', async (_, mode, legacy) => {
  const { entry, save } = watchedServer(RELOADED_SERVER.replace("'serve'", `'${legacy}'`).replace(...BREAK));
  entry.args.splice(2, 0, '--protocol', '2026-07-28');
  const { heard, call, toolNames } = await connect(entry, mode);
  await expect(toolNames()).rejects.toThrow('SyntaxError');
  save([BREAK[1], '']);
  await soon(() => expect(heard.changed).toEqual(['tools']));
  expect(await call('greet')).toBe('Hello');
});

test('without --protocol, such a server has the host told to reconnect', async () => {
  const { entry, save } = watchedServer(RELOADED_SERVER.replace("'serve'", "'reject'").replace(...BREAK));
  const { call } = await connect(entry);
  save([BREAK[1], '']);
  await soon(() => expect(call('greet')).rejects.toThrow('reconnect the host'));
});

test('breakpoints last across a restart, which answers the call that they hold', async () => {
  const { entry, home, save } = watchedServer(RELOADED_SERVER);
  const { call } = await connect(entry);
  const page = await connectAsPage(await owned(startInspector([], { home })));
  const session = () => page.state().sessions.at(-1);
  await soon(() => expect(session().breakpoints).toBeDefined());
  const ask = (method, params) => page.call(method, { session: session().id, ...params });
  const held = (after = 0) => soon(() => session().breakpoints.held.find(({ hold }) => hold > after).hold);
  await ask('setBreakpoints', { filters: ['tool:greet from:server'] });

  const lost = call('greet').catch(({ message }) => message);
  const first = await held();
  save(['Hello', 'Again']);
  expect(await lost).toContain('restarted the server');

  const edited = call('greet');
  const hold = await held(first);
  const text = (await ask('heldText', { hold })).replace('Again', 'Again, edited');
  await ask('decideHeld', { hold, decision: { action: 'edit', text } });
  expect(await edited).toBe('Again, edited');
});

test('refuses a URL, and says when there is nothing to watch', async () => {
  const refused = await runCli(['tap', '--watch', '--', 'http://localhost/mcp']);
  expect(refused).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining('cannot restart the server at a URL'),
  });
  const idle = await runCli(['tap', '--watch', '--', process.execPath, '-e', 'process.stdin.resume()'], {
    input: '',
    cwd: tempDir(),
  });
  expect(idle).toMatchObject({ code: 0, stdout: '', stderr: expect.stringContaining('nothing is watched') });
});
