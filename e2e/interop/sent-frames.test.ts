import { readFileSync } from 'node:fs';
import Ajv from 'ajv';
import Ajv2020 from 'ajv/dist/2020.js';
import { expect, onTestFinished, test } from 'vitest';
import { startInspector, targets } from '../support/index.ts';
import { inShared } from '../support/interop.ts';
import { connectAsPage } from '../support/page-socket.ts';
import { readEvents, runTraced } from '../support/traced.ts';

const MODERN = '2026-07-28';
const POLL = { timeout: 30_000 };
const RESULT_OF = {
  'elicitation/create': 'ElicitResult',
  'sampling/createMessage': 'CreateMessageResult',
  'roots/list': 'ListRootsResult',
};

/** Returns why a value breaks one definition of a revision's published schema. */
function judgeOf(revision) {
  const schema = JSON.parse(readFileSync(inShared('spec', `${revision}.json`), 'utf8'));
  const ajv = new (schema.$defs ? Ajv2020 : Ajv)({ strict: false, validateFormats: false }).addSchema(schema, 'spec');
  return (name, value) => {
    const validate = ajv.getSchema(`spec#/${schema.$defs ? '$defs' : 'definitions'}/${name}`);
    return validate(value) ? [] : [`${name}: ${JSON.stringify(value)}: ${ajv.errorsText(validate.errors)}`];
  };
}

/** Judges each frame that we sent, and returns their methods. */
function expectValid(events, revision) {
  const judge = judgeOf(revision);
  const frames = events.filter(({ type }) => type === 'frame').map(({ from, text }) => [from, JSON.parse(text)]);
  const sent = frames.filter(([from]) => from === 'client').map(([, frame]) => frame);
  const asked = (id) => frames.find(([from, frame]) => from === 'server' && frame.method && frame.id === id)[1].method;
  const faults = sent.flatMap((frame) => [
    ...judge('JSONRPCMessage', frame),
    ...(frame.method
      ? judge('id' in frame ? 'ClientRequest' : 'ClientNotification', frame)
      : judge(RESULT_OF[asked(frame.id)], frame.result)),
  ]);
  expect(faults).toEqual([]);
  return sent.map(({ method }) => method ?? 'answer');
}

test('the judge refuses a bad frame', () => {
  expect(judgeOf(MODERN)('ClientRequest', { jsonrpc: '2.0', id: 1, method: 'tools/list', params: {} })).toHaveLength(1);
});

test.each(['2024-11-05', '2025-03-26', '2025-06-18', '2025-11-25', MODERN])(
  'what a session sends in %s fits its schema',
  async (revision) => {
    const inspector = await startInspector(['--protocol', revision, '--log-level', 'debug', ...targets.demo]);
    onTestFinished(() => inspector.stop());
    const page = await connectAsPage(inspector);
    await expect.poll(() => page.state().sessions[0].overview.counts.prompts, POLL).toBe(3);
    const request = (method, params) => page.call('request', { method, params: JSON.stringify(params) });
    await request('resources/read', { uri: 'board://summary' });
    await request('prompts/get', { name: 'review_task', arguments: { id: '1' } });
    await page.call('subscribe', { uri: 'board://clock', subscribed: true });
    await page.call('subscribe', { uri: 'board://clock', subscribed: false });
    await page.call('cancel', await request('tools/call', { name: 'focus_timer', arguments: {} }));
    const completing = { ref: { type: 'ref/prompt', name: 'review_task' }, argument: { name: 'id', value: '' } };
    await page.call('complete', { params: JSON.stringify(completing) });
    const [{ tracePath, live }] = page.state().sessions;
    await page.call('configure', { settings: { ...live.settings, roots: [{ uri: 'file:///project' }] } });
    await inspector.stop();

    const subscribing = revision === MODERN ? 'subscriptions/listen' : 'resources/subscribe';
    expect(expectValid(readEvents(tracePath), revision)).toEqual(
      expect.arrayContaining(['tools/list', 'prompts/get', 'notifications/cancelled', subscribing]),
    );
  },
);

test.each(['2025-06-18', '2025-11-25', MODERN])("answers to a server's questions fit %s", async (revision) => {
  for (const args of [
    ['assign_task', 'id=1', '--answer', '{"team":"design"}'],
    ['suggest_steps', 'id=1', '--answer', 'Begin.'],
    ['show_workspace', '--root', '.'],
  ]) {
    const { code, events } = await runTraced(['call', ...args, '--protocol', revision, '--', ...targets.demo]);
    expect(code).toBe(0);
    expect(expectValid(events, revision).slice(-2)).toEqual([
      'tools/call',
      revision === MODERN ? 'tools/call' : 'answer',
    ]);
  }
});
