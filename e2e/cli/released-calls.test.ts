import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { sliceAt } from '@mcp-inspect/json';
import { expect, test } from 'vitest';
import { inRepo, tempDir } from '../support/index.ts';
import { readEvents, runTraced } from '../support/traced.ts';

const FOLDER = inRepo('packages/inspector/fixtures/session-v1');

const requestsIn = (events) =>
  events
    .filter(({ from, text }) => from === 'client' && /"(tools\/call|resources\/read)"/.test(text))
    .map(({ text }) => ['name', 'uri', 'arguments'].map((key) => sliceAt(text, ['params', key])).join(' '));

test('calls that version 0.1.0 saved from the page pass, and send what the page sent then', async () => {
  const server = [process.execPath, inRepo('e2e/servers/forms-server.mjs'), join(tempDir(), 'received.jsonl')];
  const { code, events } = await runTraced(['test', join(FOLDER, 'mcp-inspect.json'), '--', ...server], {
    env: { SECRET: 'hunter2' },
  });
  const [trace] = readdirSync(join(FOLDER, 'traces'));
  const sentThen = requestsIn(readEvents(join(FOLDER, 'traces', trace)));
  expect(code).toBe(0);
  expect(requestsIn(events)).toEqual(sentThen.filter((each) => /^"(required|containers|special)"|docs:/.test(each)));
});
