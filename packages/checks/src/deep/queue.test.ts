import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { folderWith } from '../../../../e2e/support/folders.ts';
import { DeepQueue } from './queue.ts';

const WORKER = `import { parentPort } from 'node:worker_threads';
parentPort.on('message', (jobs) => {
  if (jobs.some(({ text }) => text === 'crash')) throw new Error('out of order');
  parentPort.postMessage(jobs.map(() => []));
});`;

test('a worker that crashes gives up its batch, and a new one takes what waits', async () => {
  const queue = new DeepQueue(pathToFileURL(join(folderWith({ 'worker.mjs': WORKER }), 'worker.mjs')));
  const ask = (text) => new Promise((done) => queue.add({ kind: 'schema', text }, done));
  const outcomes = await Promise.all(['crash', ...Array(600).fill('{}')].map(ask));
  expect(outcomes[0]).toMatchObject({ code: 'check.not-checked.worker-failed', params: { error: 'out of order' } });
  expect(outcomes.at(-1)).toEqual([]);
  expect(await ask('{}')).toEqual([]);
});
