// The Events extension written by hand over stdio, with one mistake for each event type.
import { createHmac } from 'node:crypto';
import { createInterface } from 'node:readline';

const complete = { resultType: 'complete' };
const cached = { ...complete, ttlMs: 0, cacheScope: 'private' };
const payloadSchema = { type: 'object', properties: { count: { type: 'integer' } }, required: ['count'] };
const write = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
const event = (name, count, more) => ({
  eventId: `e${count}`,
  name,
  timestamp: new Date().toISOString(),
  data: { count },
  ...more,
});

/** From the cursor of a poll to its result. */
const POLLS = {
  backlog: (at) => ({
    events: at < 3 ? [event('backlog', at)] : [],
    cursor: String(Math.min(at + 1, 3)),
    hasMore: at < 2,
    nextPollMs: 0,
  }),
  encoded: () => ({ events: [event('encoded', 1, { data: '{"count":1}' })], cursor: '1', nextPollMs: 60_000 }),
  stuck: () => ({ events: [], cursor: '0', hasMore: true }),
  mismatch: (at) => ({
    events:
      at > 0
        ? []
        : [
            event('mismatch', 1),
            event('mismatch', 'many'),
            event('mismatch', 1, { timestamp: 'today', name: 'other' }),
          ],
    cursor: '1',
    truncated: at === 0,
    nextPollMs: 60_000,
  }),
};

const STREAMS = {
  silent(notify) {
    notify('active', { cursor: '1', heartbeatMs: 100 });
    notify('event', event('silent', 2, { cursor: '2' }));
  },
  unnamed(notify) {
    notify('active', { cursor: null, heartbeatMs: 100 });
    notify('event', { ...event('unnamed', 1), _meta: {} });
  },
  revoked(notify) {
    notify('active', { cursor: null, heartbeatMs: 30_000 });
    // Written by hand, since JSON.stringify would round the number.
    notify('event', event('revoked', 'BIG'), (text) => text.replace('"count":"BIG"', '"count":9007199254740993'));
    notify('terminated', { error: { code: -32024, message: 'Access revoked' } });
  },
};

async function post(
  { url, secret },
  body,
  { key = Buffer.from(secret.slice(6), 'base64'), sent = body, headers, path = '', ageS = 0 } = {},
) {
  // This server posts only to the receiver of the test that started it.
  if (!/^http:\/\/127\.0\.0\.1:\d+\//.test(url)) throw new Error(`Not a loopback address: ${url}`);
  const [id, time] = [`msg_${Math.random().toString(36).slice(2)}`, Math.floor(Date.now() / 1000) - ageS];
  const signature = createHmac('sha256', key).update(`${id}.${time}.${body}`).digest('base64');
  const signed = { 'webhook-id': id, 'webhook-timestamp': String(time), 'webhook-signature': `v1,${signature}` };
  await fetch(url + path, {
    method: 'POST',
    body: sent,
    headers: { ...signed, 'x-mcp-subscription-id': 'sub_1', ...headers },
  });
}

async function postBadly(delivery) {
  const value = event('forged', 1, { cursor: 'never' });
  const body = JSON.stringify(value);
  await post(delivery, body, { headers: { 'webhook-signature': '' } });
  await post(delivery, body, { key: 'another secret' });
  await post(delivery, body, { key: delivery.secret });
  await post(delivery, body, { sent: JSON.stringify(value, null, 1) });
  await post(delivery, body, { ageS: 600 });
  await post(delivery, body, { headers: { 'x-mcp-subscription-id': '' } });
  await post(delivery, body, { path: '/other' });
  await post(delivery, 'not JSON');
  await post(delivery, JSON.stringify({ ...value, padding: 'x'.repeat(270_000) }));
  await post(delivery, JSON.stringify(event('forged', '二', { cursor: '2' }), null, 1));
}

const types = [
  ...Object.keys(POLLS).map((name) => ({ name, delivery: ['poll'], payloadSchema })),
  ...Object.keys(STREAMS).map((name) => ({ name, delivery: ['push'], payloadSchema })),
  { name: 'forged', delivery: ['webhook'], payloadSchema },
  { name: 'shapeless', delivery: ['sse'] },
];

const METHODS = {
  'server/discover': () => ({ ...cached, supportedVersions: ['2026-07-28'], capabilities: { events: {} } }),
  'events/list': ({ cursor }) =>
    cursor ? { ...cached, events: types.slice(2) } : { ...cached, events: types.slice(0, 2), nextCursor: 'rest' },
  'events/poll': ({ name, cursor }) => ({ ...complete, ...POLLS[name](Number(cursor)) }),
  'events/stream'({ name }, id) {
    STREAMS[name]((step, params, edit = (text) => text) => {
      const _meta = { 'io.modelcontextprotocol/subscriptionId': id };
      console.log(
        edit(JSON.stringify({ jsonrpc: '2.0', method: `notifications/events/${step}`, params: { _meta, ...params } })),
      );
    });
  },
  'events/subscribe'({ delivery }) {
    console.error(`Subscribed with ${delivery.secret}`);
    setTimeout(() => postBadly(delivery), 50);
    return { ...complete, id: 'sub_1', refreshBefore: new Date(Date.now() + 600_000).toISOString(), cursor: '0' };
  },
  'events/unsubscribe': () => complete,
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;
  const result = METHODS[method]?.(params, id);
  if (result) write({ id, result });
  else if (!METHODS[method]) write({ id, error: { code: -32601, message: 'Method not found' } });
}
