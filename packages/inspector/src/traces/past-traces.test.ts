import { appendFileSync, rmSync, utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { folderWith } from '../../../../e2e/support/folders.ts';
import { StateFolder } from '../state/state-folder.ts';
import { listTraces } from './past-traces.ts';

test('a second listing looks only at traces that are being written, until one comes or goes', async () => {
  const home = folderWith({
    'traces/live.jsonl': 'a',
    'traces/live.jsonl.lock': String(process.pid),
    'traces/old.jsonl': 'a',
  });
  const folder = new StateFolder({ env: { MCP_INSPECT_HOME: home }, pid: process.pid, kill: process.kill });
  const sizes = async () => (await listTraces(folder)).map(({ bytes }) => bytes).sort();
  utimesSync(folder.path('traces'), 1, 1);
  expect(await sizes()).toEqual([1, 1]);
  for (const name of ['live.jsonl', 'old.jsonl']) appendFileSync(folder.path('traces', name), 'b');
  expect(await sizes()).toEqual([1, 2]);
  rmSync(folder.path('traces', 'live.jsonl'));
  expect(await sizes()).toEqual([2]);
});
