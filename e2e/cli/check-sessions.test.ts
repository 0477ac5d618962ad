import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { check, scripted } from '../support/check.ts';
import { runCli, tempDir } from '../support/index.ts';
import { frame, notesSession, traceText, writeTrace } from '../support/traces.ts';

const tool = { name: 'work', description: 'Works.', inputSchema: { type: 'object' } };
const content = [{ type: 'text', text: 'x' }];

async function afterCall(script) {
  const trace = join(tempDir(), 'trace.jsonl');
  await runCli(['call', 'work', '--trace', trace, '--', ...scripted({ tools: [tool], ...script })]);
  return check([trace]);
}

test("the server's own ids and its tasks' states are followed", async () => {
  const status = (taskId, state) => ({ method: 'notifications/tasks/status', params: { taskId, status: state } });
  const before = [
    ...[1, '1', 2, 1].map((id) => ({ id, method: 'ping' })),
    ...['working', 'input_required', 'completed', 'completed'].map((state) => status('good', state)),
    ...['cancelled', 'completed', 'done'].map((state) => status('bad', state)),
    status(7, 'working'),
  ];
  const { said } = await afterCall({ methods: { 'tools/call': { before, result: { content } } } });
  expect(said('reused-id')).toMatch(/^error: The server's request "ping" has the id 1,[^\n]*$/);
  expect(said('invalid-task').split('\n')).toEqual([
    expect.stringContaining('"bad" was cancelled, and is now completed'),
    expect.stringContaining('"bad" has the status "done"'),
    expect.stringContaining('no `taskId`'),
  ]);
});

test('a task of 2026-07-28 that is completed must carry its result', async () => {
  const before = [{ method: 'notifications/tasks', params: { taskId: 'a', status: 'completed' } }];
  const methods = { 'tools/call': { before, result: { resultType: 'complete', content } } };
  const { said } = await afterCall({ revision: '2026-07-28', methods });
  expect(said('invalid-task')).toContain('"a" is completed, but has no `result`');
});

test('an HTML export checks every reply of a flood, even while a runaway pattern holds up the checks', async () => {
  const outputSchema = { type: 'object', properties: { word: { type: 'string', pattern: '^(a+)+$' } } };
  const stalling = [
    frame('client', { id: 'list', method: 'tools/list' }),
    frame('server', { id: 'list', result: { tools: [{ ...tool, outputSchema }] } }),
    frame('client', { id: 'call', method: 'tools/call', params: { name: 'work' } }),
    frame('server', { id: 'call', result: { content, structuredContent: { word: `${'a'.repeat(64)}!` } } }),
  ];
  const calls = Array.from({ length: 40_000 }, (_, index) => [
    frame('client', { id: index + 4, method: 'ping' }),
    frame('server', { id: index + 4, result: {}, ...(index === 39_999 && { extra: 1 }) }),
  ]);
  const output = join(tempDir(), 'out.html');
  const trace = writeTrace(traceText([...notesSession(), ...stalling, ...calls.flat()]));
  await runCli(['export', trace, '--output', output]);
  const text = readFileSync(output, 'utf8');
  expect([text.includes('is not allowed in a JSON-RPC'), text.includes('messages came at once')]).toEqual([
    true,
    false,
  ]);
});
