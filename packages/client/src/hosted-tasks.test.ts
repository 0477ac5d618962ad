import type { Answer } from '@mcp-inspect/protocol';
import { type Message, readFrame } from '@mcp-inspect/protocol';
import { expect, test } from 'vitest';
import { HostedTasks } from './hosted-tasks.ts';
import { defer } from './waiting.ts';

function start() {
  const tasks = new HostedTasks();
  const { promise, resolve } = defer<Answer | undefined>();
  const { taskId } = JSON.parse(Object.values(tasks.create(promise, () => resolve(undefined))).join()).task;
  const ask = async (method: string, params = { taskId }) =>
    tasks.serve(readFrame(JSON.stringify({ jsonrpc: '2.0', id: 1, method, params }))[0] as Message);
  return { taskId, ask, resolve };
}

const holding = (key: string, text: string) => ({ [key]: expect.stringContaining(text) });

test('the result waits for the answer, keeps its digits and names its task', async () => {
  const { taskId, ask, resolve } = start();
  const result = ask('tasks/result');
  expect(await ask('tasks/get')).toEqual(holding('result', '"status":"working"'));
  resolve({ result: '{"n":9007199254740993}' });
  expect(await result).toEqual({
    result: `{"n":9007199254740993,"_meta":{"io.modelcontextprotocol/related-task":{"taskId":"${taskId}"}}}`,
  });
  expect(await ask('tasks/cancel')).toEqual(holding('error', 'already completed'));
});

test('cancelling withdraws the question, and an unknown task is refused', async () => {
  const { ask } = start();
  expect(await ask('tasks/cancel')).toEqual(holding('result', '"status":"cancelled"'));
  expect(await ask('tasks/result')).toEqual(holding('error', 'cancelled'));
  expect(await ask('tasks/get', { taskId: 'other' })).toEqual(holding('error', '-32602'));
});
