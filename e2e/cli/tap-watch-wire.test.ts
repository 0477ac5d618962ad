// The frames of `tap --watch`, with a host and a server that are played line by line.
import { expect, test } from 'vitest';
import { isRunning } from '../support/pids.ts';
import { readTap } from '../support/tap.ts';
import { INITIALIZE, MODERN, SERVER, STREAM, startHost } from '../support/tap-watch-wire.ts';
import { soon } from '../support/vitest.ts';

test('repeats the opening, the latest log level and the subscriptions before what it held, and marks them', async () => {
  const { open, ask, restart, heard, home, received } = startHost();
  expect((await open()).result.capabilities).toEqual({ tools: { listChanged: true } });
  for (const level of ['info', 'debug']) await ask('logging/setLevel', { level });
  for (const uri of ['a://kept', 'a://left']) await ask('resources/subscribe', { uri });
  await ask('resources/unsubscribe', { uri: 'a://left' });
  await restart();
  const repeated = [
    ['initialize', INITIALIZE],
    ['notifications/initialized', undefined],
    ['logging/setLevel', { level: 'debug' }],
    ['resources/subscribe', { uri: 'a://kept' }],
  ];
  expect((await heard()).map(({ method, params }) => [method, params])).toEqual([...repeated, ['heard', undefined]]);
  expect(received().map(({ id }) => id)).toEqual([1, 2, 3, 4, 5, 6, 7].map((id) => `host ${id}`));
  const ours = () => readTap(home).events.flatMap(({ byTap, text }) => (byTap ? JSON.parse(text).method : []));
  await soon(() => expect(ours()).toEqual(repeated.map(([method]) => method)));
});

test("cancels an old server's request, and keeps its late answer from the new one that uses the same id", async () => {
  const { open, ask, restart, heard, first, send, tap } = startHost();
  const question = (params) => ({ text: `{"jsonrpc":"2.0","id":0,"method":"roots/list","params":${params}}` });
  await open();
  await ask('say', question('{}'));
  await restart();
  expect((await first(({ method }) => method === 'notifications/cancelled')).params.requestId).toBe(0);
  await ask('say', question('{"big":9007199254740993}'));
  const { id } = await first(({ params }) => params?.big);
  expect(tap.output.stdout).toContain('9007199254740993');
  send({ id: 0, result: { roots: ['late'] } });
  send({ id, result: { roots: ['right'] } });
  expect((await heard()).filter(({ result }) => result)).toEqual([
    { jsonrpc: '2.0', id: 0, result: { roots: ['right'] } },
  ]);
});

test('announces a change on a later page or a list that is gone, and not a new cursor', async () => {
  const { open, ask, restart, notified, heard } = startHost();
  await open();
  await ask('tools/list', { cursor: (await ask('tools/list')).result.nextCursor });
  await ask('prompts/list');
  await restart();
  await soon(async () => expect((await heard()).some(({ params }) => params?.cursor)).toBe(true));
  await heard();
  expect(notified()).toEqual([]);
  await restart(['second', 'renamed'], ['prompts/list', 'prompts/gone']);
  await soon(() => expect(notified().map(({ method }) => method.split('/')[1])).toEqual(['tools', 'prompts']));
  expect((await ask('prompts/list')).result).toEqual({ prompts: [] });
});

test('in 2026-07-28, keeps streams open for a server without them, and announces only on those that asked', async () => {
  const { ask, send, restart, notified, heard, received } = startHost();
  const listen = (id, notifications) =>
    send({ id, method: 'subscriptions/listen', params: { _meta: MODERN, notifications } });
  listen('tools', { toolsListChanged: true });
  listen('prompts', { promptsListChanged: true });
  listen('cancelled', { toolsListChanged: true });
  await ask('tools/list', { _meta: MODERN });
  send({ method: 'notifications/cancelled', params: { requestId: 'cancelled' } });
  await heard();
  await restart(['first', 'renamed']);
  const [opening, ...others] = await heard();
  expect(opening).toMatchObject({ method: 'server/discover', params: { _meta: MODERN } });
  expect(others.filter(({ method }) => method === 'subscriptions/listen').map(({ id }) => id)).toEqual([
    'tools',
    'prompts',
  ]);
  await soon(() =>
    expect(notified().map(({ method, params }) => `${method.split('/').at(-1)} ${params._meta[STREAM]}`)).toEqual([
      ...['acknowledged tools', 'acknowledged prompts', 'acknowledged cancelled'],
      'list_changed tools',
    ]),
  );
  expect(received().filter(({ error }) => error)).toEqual([]);
});

test('after a crash, gives the cause without secrets or half a line, and still takes pings and settings', async () => {
  const { open, ask, restart, heard, tap } = startHost(SERVER, { API_TOKEN: 'hunter2-hunter2' });
  await open();
  const code = 'process.stdout.write("{half"); throw new Error("No luck with " + process.env.API_TOKEN)';
  for (const { error } of [await ask('run', { code }), await ask('tools/list')])
    expect(error.message).toContain('No luck with [masked]');
  expect(tap.output.stdout).not.toContain('{half');
  expect([(await ask('ping')).result, (await ask('logging/setLevel', { level: 'error' })).result]).toEqual([{}, {}]);
  await restart();
  expect(await heard()).toContainEqual(expect.objectContaining({ params: { level: 'error' } }));
});

test('a refused opening is the cause, and a save ends a start that hangs', async () => {
  const { open, ask, restart } = startHost();
  await open();
  await restart(['initialize:', 'other:']);
  expect((await ask('heard')).error.message).toContain('The server refused initialize');
  await restart(['const heard', 'await new Promise(() => setInterval(() => {}, 1000)); const heard']);
  const held = ask('heard');
  await restart(["'one'", "'two'"]);
  expect((await held).result.version).toBe('two');
});

test('an opening that a save interrupts is answered by the next server', async () => {
  const stall = 'console.error("stalled"); await new Promise(() => setInterval(() => {}, 1000));';
  const { open, restart, tap } = startHost(stall + SERVER);
  const opened = open();
  await tap.waitFor('stderr', /stalled/);
  await restart([stall, '']);
  expect((await opened).result.serverInfo.name).toBe('s');
});

test('a server that exits on server/discover is started again for initialize', async () => {
  const { ask, open } = startHost(SERVER.replace("'server/discover': () =>", '$& process.exit(1) ||'));
  expect((await ask('server/discover', { _meta: MODERN })).error.code).toBe(-32603);
  expect((await open()).result.serverInfo.name).toBe('s');
});

test.each(['stdin', 'SIGTERM', 'SIGKILL'])(
  'ending the host by %s leaves no process of a stubborn server',
  async (how) => {
    const { open, ask, restart, tap } = startHost();
    await open();
    await restart();
    await ask('run', {
      code: 'process.on("SIGTERM", () => {}); setInterval(() => {}, 1000); console.error("pid " + process.pid)',
    });
    const [, pid] = await tap.waitFor('stderr', /pid (\d+)\n/);
    expect(isRunning(Number(pid))).toBe(true);
    if (how === 'stdin') tap.process.stdin.end();
    else tap.process.kill(how);
    await tap.finished;
    await soon(() => expect(isRunning(Number(pid))).toBe(false));
  },
);

test('a server that writes its own source comes to rest', async () => {
  const touch = "import { appendFileSync } from 'node:fs'; appendFileSync(new URL(import.meta.url), ' ');";
  const { open, ask, tap } = startHost(touch + SERVER);
  await open();
  await tap.waitFor('stderr', /No restart for .*server\.mjs/);
  expect((await ask('heard')).result.version).toBe('one');
});

test('passes stray output and odd spacing as they are, and renumbers only the request in a batch', async () => {
  const { open, ask, restart, tap } = startHost();
  await open();
  await restart();
  const odd = '{ "jsonrpc" : "2.0", "method":"notifications/message", "params":{"data":1.0} }';
  for (const text of ['打印 by mistake', `${odd}\r`, `[${odd},{"jsonrpc":"2.0","id":0,"method":"ping"}]`])
    await ask('say', { text });
  const lines = tap.output.stdout.split('\n').filter((line) => !line.includes('"host '));
  expect(lines.map((line) => line.replace(/"id":\d{10}/, '"id":OURS'))).toEqual([
    '打印 by mistake',
    `${odd}\r`,
    `[${odd},{"jsonrpc":"2.0","id":OURS,"method":"ping"}]`,
    '',
  ]);
});

test('does not pile up stderr that the host leaves unread', async () => {
  const { ask, tap } = startHost();
  tap.process.stderr.pause();
  await ask('run', {
    code: 'process.stderr.write("x".repeat(1e5).concat("\\n").repeat(160), () => console.log("written"))',
  });
  await tap.waitFor('stdout', /written/);
  tap.process.stderr.resume();
  tap.process.stdin.end();
  await tap.finished;
  expect(tap.output.stderr.length).toBeGreaterThan(8_000_000);
  expect(tap.output.stderr.length).toBeLessThan(12_000_000);
});

test('a line above 128 MB from the host is dropped, and the next one passes', async () => {
  const { tap, open, heard } = startHost();
  await open();
  tap.process.stdin.write(`${'x'.repeat(128_000_001)}\n`);
  expect((await heard()).map(({ method }) => method)).toEqual(['initialize', 'notifications/initialized', 'heard']);
  await tap.waitFor('stderr', /A line of more than 128 MB was dropped/);
});

test('a line above 128 MB ends the server, so that its request gets the cause, and a save starts it again', async () => {
  const { open, ask, restart } = startHost();
  await open();
  const { error } = await ask('run', { code: "process.stdout.write('x'.repeat(129e6))" });
  expect(error.message).toContain('more than 128 MB in one message');
  await restart(["'one'", "'two'"]);
  expect((await ask('heard')).result.version).toBe('two');
});
