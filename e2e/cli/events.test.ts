import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import type { FeedItem, SubscriptionFacts } from '@mcp-inspect/trace';
import { expect, onTestFinished, test } from 'vitest';
import WebSocket from 'ws';
import { check, scripted } from '../support/check.ts';
import { listeningOn } from '../support/debuggers.ts';
import { freePort, startEventsOverHttp, trusting } from '../support/events.ts';
import { runCli, startCli, startInspector, targets, tempDir } from '../support/index.ts';
import { connectAsPage } from '../support/page-socket.ts';
import { owned, soon } from '../support/vitest.ts';

async function open(target: readonly string[], flags: string[] = []) {
  const inspector = await owned(startInspector([...flags, '--', ...target]));
  const page = await connectAsPage(inspector);
  await soon(() => expect(page.state().sessions[0]?.overview.counts.events).toBeGreaterThan(0));
  const { tracePath } = page.state().sessions[0];
  const facts = async (id: number): Promise<SubscriptionFacts> =>
    (await page.call('eventSubscriptions')).find((each) => each.id === id);
  const trace = () =>
    readFileSync(tracePath, 'utf8')
      .trim()
      .split('\n')
      .slice(1)
      .map((line) => JSON.parse(line));
  return {
    ...page,
    inspector,
    tracePath,
    trace,
    facts,
    subscribe: (name: string, mode: string, more = {}): Promise<number> =>
      page.call('subscribeToEvents', { name, mode, arguments: '{}', ...more }),
    reaches: (id: number, wanted: Partial<SubscriptionFacts>) =>
      soon(async () => expect(await facts(id)).toMatchObject(wanted)),
    feed: async (subscription: number): Promise<FeedItem[]> =>
      (await page.call('eventFeed', { subscription })).items.reverse(),
    tool: (name: string, args = {}) =>
      page.call('request', { method: 'tools/call', params: JSON.stringify({ name, arguments: args }) }),
    sent: (method: string) =>
      trace()
        .filter(({ type, from, text }) => type === 'frame' && from === 'client' && JSON.parse(text).method === method)
        .map(({ t, text }) => ({ t, ...JSON.parse(text).params })),
  };
}

test.each(['stdio', 'http'])(
  'the official SDK delivers in all three modes over %s, with no finding',
  async (transport) => {
    const port = await freePort();
    const argv = [...trusting(port), '--ttl', '3000'];
    const page = await open(transport === 'http' ? [(await owned(startEventsOverHttp(argv))).url] : argv);
    const options = { arguments: '{"severity":"P1","region":"北京"}', port };
    const ids = await Promise.all(
      ['poll', 'push', 'webhook', 'webhook'].map((mode) => page.subscribe('incident.created', mode, options)),
    );
    const [poll, push, webhook, again] = ids;
    expect(again).toBe(webhook);
    for (const id of ids) await page.reaches(id, { status: 'active' });

    // The event comes after the first grant has run out.
    await soon(() => expect(page.sent('events/subscribe').length).toBeGreaterThan(2));
    await page.tool('open_incident', { title: 'ignored', severity: 'P2' });
    await page.tool('open_incident', { title: '磁盘已满' });
    for (const id of ids) {
      await page.reaches(id, { events: 1 });
      expect((await page.feed(id)).at(-1)).toMatchObject({
        kind: 'event',
        data: '{"title":"磁盘已满","severity":"P1"}',
      });
    }
    expect((await page.feed(webhook))[0]).toMatchObject({
      kind: 'verification',
      signature: expect.stringMatching(/^v1,/),
    });
    expect((await page.facts(push)).heartbeats).toBeGreaterThan(0);
    expect(page.sent('events/poll').at(-1).cursor).toEqual(expect.any(String));

    for (const id of [poll, push, webhook]) {
      // On a busy machine a grant or a stream may lapse, and the server can end only what it holds.
      await soon(async () => {
        await page.tool('revoke');
        expect(await page.facts(id)).toMatchObject({ status: 'failed' });
      });
      expect((await page.facts(id)).note?.english).toContain('error -32024, “Access revoked”');
    }
    const { findings } = await check([page.tracePath]);
    expect(findings.filter(({ severity }) => severity !== 'hint')).toEqual([]);
  },
);

test('subscriptions wait through a crash, go on from their cursor, and end with the session', async () => {
  const port = await freePort();
  const page = await open(trusting(port));
  const ids = await Promise.all(
    ['poll', 'push', 'webhook'].map((mode) => page.subscribe('clock.ticked', mode, { port })),
  );
  for (const id of ids) await soon(async () => expect((await page.facts(id)).events).toBeGreaterThan(0));
  await page.tool('crash');
  for (const id of ids) await page.reaches(id, { status: 'waiting' });
  const before = await Promise.all(ids.map(page.facts));
  await page.call('restart');
  for (const { id, events } of before)
    await soon(async () => expect((await page.facts(id)).events).toBeGreaterThan(events));
  expect(page.sent('events/stream').map(({ cursor }) => cursor)).toEqual([null, before[1].cursor]);

  await page.call('stopEvents', { subscription: ids[1] });
  await page.reaches(ids[1], { status: 'stopped' });
  expect(page.sent('notifications/cancelled')).toHaveLength(1);
  await page.inspector.stop();
  expect(page.sent('events/unsubscribe')).toMatchObject([{ delivery: { url: before[2].url } }]);
  expect(page.trace().filter(({ step }) => step === 'stopped')).toHaveLength(3);
});

test('two sessions take webhooks at once, and a closed one frees its port', async () => {
  const [port, otherPort] = await Promise.all([freePort(), freePort()]);
  const page = await open(trusting(port));
  const first = await page.subscribe('incident.created', 'webhook', { port });
  const [command, ...args] = [...trusting(port), '--trust', `http://127.0.0.1:${otherPort}`];
  await page.call('connect', { target: { command, args, env: {} } });
  await soon(() => expect(page.state().sessions[1].overview.counts.events).toBeGreaterThan(0));
  const session = page.state().sessions[1].id;
  const subscribe = (port: number) => page.subscribe('incident.created', 'webhook', { session, port });
  const newestIs = (wanted: Partial<SubscriptionFacts>) =>
    soon(async () => expect((await page.call('eventSubscriptions', { session }))[0]).toMatchObject(wanted));

  await expect(subscribe(port)).rejects.toThrow(`Port ${port} is taken`);
  await subscribe(otherPort);
  await newestIs({ status: 'active' });
  const params = '{"name":"open_incident","arguments":{"title":"second"}}';
  await page.call('request', { session, method: 'tools/call', params });
  await newestIs({ events: 1 });
  await page.reaches(first, { status: 'active', events: 0 });

  await page.call('closeSession');
  await newestIs({ id: await subscribe(port), status: 'active' });
});

test('names the SDK’s refusal of a loopback callback, and refuses bad input', async () => {
  const [page, port] = await Promise.all([open(targets.events), freePort()]);
  const id = await page.subscribe('incident.created', 'webhook', { port });
  await page.reaches(id, { status: 'failed' });
  expect((await page.facts(id)).note?.english).toContain(`trustedOrigins: ["http://127.0.0.1:${port}"]`);
  const taken = Number(new URL(page.inspector.origin).port);
  await expect(page.subscribe('a', 'webhook', { port: taken })).rejects.toThrow(`Port ${taken} is taken`);
  await expect(page.subscribe('a', 'webhook', { publicUrl: 'tunnel' })).rejects.toThrow('Write the public address');
  await expect(page.subscribe('a', 'poll', { arguments: '[]' })).rejects.toThrow('must be a JSON object');
});

test('a poll drains a backlog, never loops, and has its events checked', async () => {
  const page = await open(targets.faultyEvents);
  const [backlog, , mismatch] = await Promise.all(
    ['backlog', 'stuck', 'mismatch'].map((name) => page.subscribe(name, 'poll')),
  );
  const polls = (name: string) => page.sent('events/poll').filter((each) => each.name === name);
  await soon(() => expect(Math.min(polls('backlog').length, polls('stuck').length)).toBeGreaterThan(4));
  expect(
    polls('backlog')
      .slice(0, 5)
      .map(({ cursor }) => cursor),
  ).toEqual([null, '1', '2', '3', '3']);
  for (const name of ['backlog', 'stuck']) expect(polls(name)[4].t - polls(name)[3].t).toBeGreaterThan(990);
  expect(polls('mismatch')).toHaveLength(1);
  await page.reaches(backlog, { events: 3, cursor: '3' });
  expect((await page.feed(mismatch)).map(({ kind, isRepeat }) => (isRepeat ? 'repeat' : kind))).toEqual([
    'gap',
    'event',
    'event',
    'repeat',
  ]);

  const { said } = await check([page.tracePath]);
  expect(said('event-payload-mismatch')).toMatch(
    /^error: An event "mismatch" does not match its `payloadSchema` at `data.count`.*\nwarning: An event has the name "other".*$/,
  );
  expect(said('invalid-event')).toContain('Its `timestamp` is missing or has a wrong value.');
  expect(said('invalid-event-type')).toMatch(/"shapeless".*`delivery`/);
});

test('a silent stream is given up and opened again from its cursor', async () => {
  const page = await open(targets.faultyEvents);
  const id = await page.subscribe('silent', 'push');
  await page.subscribe('unnamed', 'push');
  await page.reaches(id, { events: 2 });
  expect((await page.feed(id))[1].note?.english).toMatch(/^The stream is dead.*Trying again/);
  expect(page.sent('events/stream').filter(({ name }) => name === 'silent')[1].cursor).toBe('2');
  const { said, rules } = await check([page.tracePath]);
  expect(said('broken-event-stream')).toContain('three heartbeats');
  expect(said('broken-event-stream')).toContain('for no stream that the client opened');
  expect(rules).not.toContain('slow-call');
});

async function openUnderDebugger() {
  const port = await freePort();
  const page = await open(targets.faultyEvents.toSpliced(1, 0, `--inspect=127.0.0.1:${port}`));
  const printed = () => readFileSync(page.tracePath, 'utf8');
  await soon(() => expect(printed()).toMatch(listeningOn(port)));
  const socket = new WebSocket(listeningOn(port).exec(printed())[0]);
  onTestFinished(() => socket.terminate());
  await soon(() => expect(printed()).toContain('Debugger attached.'));
  return page;
}

test.each([
  ['with no timeout', () => open(targets.faultyEvents, ['--timeout', '0'])],
  ['while a debugger is attached', openUnderDebugger],
])('a silent stream stays open %s', async (_, start) => {
  const page = await start();
  const id = await page.subscribe('silent', 'push');
  await page.reaches(id, { events: 1 });
  // Two polls are a second apart, and the stream's three heartbeats take 300 ms.
  await page.subscribe('stuck', 'poll');
  await soon(() => expect(page.sent('events/poll').length).toBeGreaterThan(3));
  expect(await page.facts(id)).toMatchObject({ status: 'active', events: 1 });
  expect(page.sent('notifications/cancelled')).toEqual([]);
});

test('the receiver takes only signed deliveries, records the others, and an export hides the secret', async () => {
  const page = await open(targets.faultyEvents);
  const id = await page.subscribe('forged', 'webhook', { port: await freePort() });
  await page.reaches(id, { events: 1, cursor: '2' });
  const deliveries = page.trace().filter(({ type }) => type === 'webhook');
  expect(deliveries.map(({ status, reasonCoded }) => `${status} ${reasonCoded?.code ?? ''}`)).toEqual([
    '401 webhook.unsigned',
    '401 webhook.wrong-signature',
    '401 webhook.undecoded-key',
    '401 webhook.other-bytes',
    '401 webhook.stale',
    '400 webhook.wrong-id',
    '404 webhook.unknown-path',
    '400 webhook.not-json',
    '413 webhook.too-large',
    '200 ',
  ]);
  const { rows } = await page.call('rows', { filter: 'kind:webhook status:error', start: 0, count: 20 });
  expect(rows).toHaveLength(9);

  const { secret } = page.sent('events/subscribe')[0].delivery;
  const output = join(tempDir(), 'trace.jsonl');
  await runCli(['export', page.tracePath, '--format', 'jsonl', '--output', output]);
  expect(readFileSync(output, 'utf8')).not.toContain(secret.slice('whsec_'.length));
  const { said, findings } = await check([output]);
  expect(findings.filter(({ rule }) => rule === 'refused-webhook')).toHaveLength(8);
  expect(said('event-payload-mismatch')).toContain('"forged"');
});

test('a webhook comes through a public address, and the receiver records only so many refusals', async () => {
  const port = await freePort();
  const tunnel = createServer((from, to) => {
    const { method, headers, url: path } = from;
    from.pipe(
      request({ host: '127.0.0.1', port, method, headers, path }, (answer) =>
        answer.pipe(to.writeHead(answer.statusCode ?? 502)),
      ),
    );
  });
  await once(tunnel.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void tunnel.close());
  const outer = (tunnel.address() as AddressInfo).port;
  const page = await open(trusting(outer));
  const id = await page.subscribe('incident.created', 'webhook', {
    port,
    publicUrl: `http://127.0.0.1:${outer}/mine/`,
  });
  await page.reaches(id, { status: 'active', url: expect.stringContaining(`:${outer}/mine/hooks/`) });

  const url = `http://127.0.0.1:${port}${new URL((await page.facts(id)).url ?? '').pathname}`;
  await soon(async () => {
    const answers = await Promise.all(Array.from({ length: 50 }, () => fetch(url)));
    expect(new Set(answers.map(({ status }) => status))).toEqual(new Set([405]));
    await page.facts(id);
    expect(page.trace().some(({ textCoded }) => textCoded?.code === 'webhook.many-refused')).toBe(true);
  });
});

test('lists again when the event types change, shows a poll sent by hand, and limits subscriptions', async () => {
  const complete = { resultType: 'complete', ttlMs: 0, cacheScope: 'private' };
  const page = await open(
    scripted({
      revision: '2026-07-28',
      capabilities: { extensions: { 'io.modelcontextprotocol/events': { listChanged: true } } },
      methods: {
        'events/list': { result: { ...complete, events: [{ name: 'rang' }] } },
        'events/poll': { result: { ...complete, events: [{ eventId: '1' }], cursor: '1' } },
        'subscriptions/listen': { silent: true, before: [{ method: 'notifications/events/list_changed' }] },
      },
    }),
  );
  await soon(() => expect(page.sent('events/list')).toHaveLength(2));
  expect(page.sent('subscriptions/listen')[0].notifications).toEqual({ eventsListChanged: true });
  await page.call('request', { method: 'events/poll', params: '{"name":"rang"}' });
  await soon(async () =>
    expect(await page.call('eventSubscriptions')).toMatchObject([{ isOwn: false, status: 'seen', events: 1 }]),
  );
  for (let count = 0; count < 20; count++) await page.subscribe(`type ${count}`, 'poll');
  await expect(page.subscribe('rang', 'poll')).rejects.toThrow('20 subscriptions are running');
});

test('send prints a stream’s events as they come, past the timeout', async () => {
  const { url } = await owned(startEventsOverHttp());
  const running = await owned(
    Promise.resolve(startCli(['send', 'events/stream', '{"name":"clock.ticked"}', '--timeout', '3000', '--', url])),
  );
  await running.waitFor('stdout', /clock\.ticked {2}tick-5 {2}\{"tick":5\}/);
  await running.stop('SIGINT');
  expect(running.output.stderr).not.toContain('slow-call');
});

test('send says how a stream ended', async () => {
  const send = (name: string) =>
    runCli(['send', 'events/stream', JSON.stringify({ name }), '--json', '--', ...targets.faultyEvents]);
  const [revoked, silent] = await Promise.all([send('revoked'), send('silent')]);
  expect(revoked).toMatchObject({
    code: 5,
    stdout: expect.stringContaining('"data":{"count":9007199254740993}'),
    stderr: expect.stringContaining('Access revoked'),
  });
  expect(silent).toMatchObject({ code: 4, stderr: expect.stringContaining('The stream is dead') });
});
