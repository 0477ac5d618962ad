import { expect, test } from 'vitest';
import { runCli } from '../support/index.ts';
import { pythonServer } from '../support/interop.ts';

async function exercise(server, tools) {
  const { code, stdout } = await runCli([
    'exercise',
    ...tools,
    '--cases',
    '12',
    '--json',
    '--',
    ...pythonServer(server),
  ]);
  return { code, ...JSON.parse(stdout) };
}

test('finds no fault in tools that pydantic guards', async () => {
  const { code, cases } = await exercise('pydantic_server.py', ['nested', 'formats', 'chinese']);
  expect(cases.filter(({ fault }) => fault)).toEqual([]);
  expect(cases.filter(({ label }) => label === 'usual arguments').map(({ verdict }) => verdict)).toEqual(
    Array(3).fill('answered'),
  );
  expect(code).toBe(0);
});

test('finds the crash and the uncaught exception in a first server', async () => {
  const { code, cases } = await exercise('tasks_server.py', ['crashes', 'complete_task']);
  expect(cases[0]).toMatchObject({ verdict: 'crashed', detail: expect.stringContaining('database is gone') });
  expect(cases.find(({ label }) => label === 'id: huge').verdict).toBe('refused-unclearly');
  expect(code).toBe(6);
});
