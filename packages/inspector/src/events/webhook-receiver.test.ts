import { once } from 'node:events';
import { connect } from 'node:net';
import type { Recorder } from '@mcp-inspect/trace';
import { Webhook } from 'standardwebhooks';
import { expect, onTestFinished, test, vi } from 'vitest';
import { type Hook, newHookPath, WebhookReceiver } from './webhook-receiver.ts';
import { newSecret } from './webhook-signature.ts';

async function openReceiver() {
  const recorded: { status?: number; textCoded?: { code: string } }[] = [];
  const recorder = { record: (fields: object) => recorded.push(fields) } as unknown as Recorder;
  const receiver = await WebhookReceiver.open(recorder, 0);
  onTestFinished(() => receiver.close());
  const [path, onBody] = [newHookPath(), vi.fn()];
  const hook: Hook = { subscription: 1, secret: newSecret(), onBody };
  receiver.hooks.set(path, hook);

  async function post(body = Buffer.from('{}'), port = receiver.port) {
    const now = new Date();
    const headers = {
      'webhook-id': '1',
      'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
      'webhook-signature': new Webhook(hook.secret).sign('1', now, body),
      'x-mcp-subscription-id': 'sub',
    };
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method: 'POST', headers, body });
    return `${response.status} ${await response.text()}`;
  }
  return { port: receiver.port, hook, onBody, recorded, post };
}

test('takes nothing for a subscription that has ended, or that is another session’s', async () => {
  const [ours, theirs] = [await openReceiver(), await openReceiver()];
  expect(await ours.post(undefined, theirs.port)).toMatch(/^404/);
  expect(await ours.post()).toMatch(/^200/);
  ours.hook.hasEnded = true;
  expect(await ours.post()).toMatch(/^410/);
  expect(ours.recorded.map(({ status }) => status)).toEqual([200, 410]);
  expect([ours.onBody.mock.calls.length, theirs.onBody.mock.calls.length]).toEqual([1, 0]);
});

test('takes a body of 256 KiB, but none that is larger or in GBK', async () => {
  const { post } = await openReceiver();
  expect(await post(Buffer.from('{}'.padEnd(262_144)))).toMatch(/^200/);
  expect(await post(Buffer.from('{}'.padEnd(262_145)))).toMatch(/^413/);
  expect(await post(Buffer.from('{"city":"\xb1\xb1\xbe\xa9"}', 'latin1'))).toMatch(/^400 The body is not UTF-8/);
});

test('takes 500 deliveries in each second', async () => {
  const clock = vi.spyOn(performance, 'now').mockReturnValue(5000);
  onTestFinished(() => clock.mockRestore());
  const { post, onBody } = await openReceiver();
  for (let round = 0; round < 25; round++) await Promise.all(Array.from({ length: 20 }, () => post()));
  expect(await post()).toMatch(/^429/);
  expect(onBody).toHaveBeenCalledTimes(500);
  clock.mockReturnValue(6000);
  expect(await post()).toMatch(/^200/);
});

test('says that it closed a connection past the hundredth', async () => {
  const { port, recorded } = await openReceiver();
  const open = () => connect(port, '127.0.0.1').on('error', () => {});
  await Promise.all(Array.from({ length: 100 }, () => once(open(), 'connect')));
  await once(open(), 'close');
  expect(recorded.map(({ textCoded }) => textCoded?.code)).toEqual(['webhook.many-connections']);
});
