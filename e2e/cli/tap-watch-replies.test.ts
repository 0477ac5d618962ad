// Behind `tap --watch`, each request of the host gets one reply, and a cancelled one gets none.
import { expect, test } from 'vitest';
import { readTap } from '../support/tap.ts';
import { INITIALIZE, MODERN, SERVER, STREAM, startHost } from '../support/tap-watch-wire.ts';
import { soon } from '../support/vitest.ts';

const STALL = 'console.error("stalled"); await new Promise(() => setInterval(() => {}, 1000));';
/** An edit after which the server leaves requests of this method unanswered. */
const ignoring = (method): [string, string] => ['id === undefined ||', `$& method === '${method}' ||`];
const cancel = (requestId) => ({ method: 'notifications/cancelled', params: { requestId } });
const LISTEN = { method: 'subscriptions/listen', params: { _meta: MODERN, notifications: { toolsListChanged: true } } };

test('a request that is cancelled during a restart is neither run nor answered', async () => {
  const { open, ask, send, restart, heard, received, home, tap } = startHost(SERVER.replace(...ignoring('hang')));
  await open();
  send({ id: 'under way', method: 'hang' });
  // This keeps the server running for all the time that it has to stop.
  await ask('run', { code: 'process.on("SIGTERM", () => {}); setInterval(() => {}, 1000)' });
  await restart(['const heard', `${STALL} const heard`]);
  send(cancel('under way'));
  send({ id: 'held', method: 'tools/call' });
  send(cancel('held'));
  await tap.waitFor('stderr', /stalled/);
  await restart();
  expect((await heard()).map(({ method }) => method)).toEqual(['initialize', 'notifications/initialized', 'heard']);
  expect(received().filter(({ id }) => !id.startsWith('host '))).toEqual([]);
  await soon(() => expect(readTap(home).events.filter(({ text }) => text?.includes('"held"'))).toHaveLength(2));
});

test("a reply with Python's NaN ends its request, and stays with the tap if the tap asked", async () => {
  const source = SERVER.replace(/console\.log\((JSON.*)\);\n\}$/, `console.log($1.replace('"plan"', 'NaN'));\n}`);
  const { open, send, restart, heard, tap } = startHost(source);
  await open();
  send({ id: 'list', method: 'prompts/list' });
  await heard();
  await restart();
  expect((await heard()).map(({ method }) => method)).toContain('prompts/list');
  expect(tap.output.stdout.split('\n').filter((line) => /NaN|"id":"list"/.test(line))).toEqual([
    '{"jsonrpc":"2.0","id":"list","result":{"prompts":[{"name":NaN}]}}',
  ]);
});

test('a server/discover that the host gave up on is not sent to later servers', async () => {
  const { open, send, restart, heard } = startHost(SERVER.replace(...ignoring('server/discover')));
  send({ id: 'probe', method: 'server/discover', params: { _meta: MODERN } });
  await open();
  await restart();
  expect((await heard()).map(({ method }) => method)).toEqual(['initialize', 'notifications/initialized', 'heard']);
});

test.each([
  ['initialize', INITIALIZE, { serverInfo: { name: 's' } }],
  ['logging/setLevel', { level: 'debug' }, {}],
])('%s succeeds even if the server fails it while stopping', async (method, params, result) => {
  const failAtEnd = `console.log('{"jsonrpc":"2.0","id":"last","error":{"code":-32000,"message":"Closed"}}');`;
  const { send, restart, heard, first } = startHost(SERVER.replace(...ignoring(method)) + failAtEnd);
  send({ id: 'last', method, params });
  await heard();
  await restart([`method === '${method}' ||`, 'false ||'], [failAtEnd, '']);
  expect(await first(({ id }) => id === 'last')).toMatchObject({ result });
});

test('tells 1 from "1", matches an id however it is escaped, and rounds no id', async () => {
  const edits = [ignoring('subscriptions/listen'), ignoring('hang')];
  const { ask, send, restart, heard, first, notified, tap } = startHost(
    edits.reduce((text, edit) => text.replace(...edit), SERVER),
  );
  send({ id: '1', ...LISTEN });
  send({ id: 1, method: 'prompts/list', params: { _meta: MODERN } });
  send({ id: '流', ...LISTEN });
  send({ id: '问', method: 'hang' });
  tap.process.stdin.write('{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":"\\u95ee"}}\n');
  tap.process.stdin.write('{"jsonrpc":"2.0","id":9007199254740993,"method":"hang"}\n');
  const text = `{"jsonrpc":"2.0","method":"notifications/subscriptions/acknowledged","params":{"_meta":{"${STREAM}":"\\u6d41"},"notifications":null}}`;
  await ask('say', { text });
  await restart();
  await heard();
  expect((await first(({ id }) => id === 1)).result).toEqual({ prompts: [{ name: 'plan' }] });
  expect(notified().map(({ params }) => [params._meta[STREAM], params.notifications])).toEqual([
    ['流', { toolsListChanged: true }],
    ['1', { toolsListChanged: true }],
  ]);
  expect(tap.output.stdout.match(/"id":[^,]+(?=,"error")/g)).toEqual(['"id":9007199254740993']);
});

test('a broken answer reaches a restarted server under its own id', async () => {
  const { open, ask, restart, first, tap } = startHost(
    SERVER.replace('heard.push(line);', '$& if (line.includes("oops")) continue;'),
  );
  await open();
  await restart();
  await ask('say', { text: '{"jsonrpc":"2.0","id":0,"method":"roots/list"}' });
  const { id } = await first(({ method }) => method === 'roots/list');
  tap.process.stdin.write(`{"id":${id},oops:1}\n`);
  expect((await ask('heard')).result.heard).toContain('{"id":0,oops:1}');
});
