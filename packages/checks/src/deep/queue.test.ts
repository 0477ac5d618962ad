import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';
import { expect, onTestFinished, test, vi } from 'vitest';
import { folderWith } from '../../../../e2e/support/folders.ts';
import { DeepQueue } from './queue.ts';

const WORKER = `import { parentPort } from 'node:worker_threads';
parentPort.on('message', (jobs) => {
  if (jobs.some(({ text }) => text === 'crash')) throw new Error('out of order');
  parentPort.postMessage(jobs.map(() => []));
});`;

function startQueue() {
  const queue = new DeepQueue(pathToFileURL(join(folderWith({ 'worker.mjs': WORKER }), 'worker.mjs')));
  const ask = (text) => new Promise((done) => queue.add({ kind: 'schema', text }, done));
  return { queue, ask };
}

test('a worker that crashes gives up its batch, and a new one takes what waits', async () => {
  const { ask } = startQueue();
  const outcomes = await Promise.all(['crash', ...Array(600).fill('{}')].map(ask));
  expect(outcomes[0]).toMatchObject({ code: 'check.not-checked.worker-failed', params: { error: 'out of order' } });
  expect(outcomes.at(-1)).toEqual([]);
  expect(await ask('{}')).toEqual([]);
});

test.each<[string, (paused: ReturnType<typeof startQueue>) => unknown]>([
  ['its time is up', () => vi.advanceTimersByTime(1000)],
  ['it is resumed', ({ queue }) => queue.resume()],
  ['many jobs wait', ({ ask }) => Array(500).fill('{}').map(ask)],
  ['a large job waits', ({ ask }) => ask('x'.repeat(1_000_000))],
])('a pause holds jobs back until %s', async (_when, end) => {
  const paused = startQueue();
  await paused.ask('{}');
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const post = vi.spyOn(Worker.prototype, 'postMessage');
  onTestFinished(() => void vi.useRealTimers().restoreAllMocks());
  paused.queue.pause(1000);
  const outcome = paused.ask('{}');
  await new Promise(setImmediate);
  expect(post).not.toHaveBeenCalled();
  end(paused);
  expect(await outcome).toEqual([]);
});
