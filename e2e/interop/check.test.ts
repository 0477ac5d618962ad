import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { check } from '../support/check.ts';
import { catalogServer, inShared, pythonServer } from '../support/interop.ts';

async function errorsOf(server) {
  const { findings } = await check(['--', ...server]);
  return findings
    .filter(({ severity, rule }) => severity === 'error' || rule === 'not-checked')
    .flatMap(({ rule, evidence }) => evidence.map(({ subject, message }) => `${rule} ${subject?.id ?? message}`));
}

test.each(readdirSync(inShared('catalogs')))('%s has only its known errors', async (file) => {
  expect(await errorsOf(catalogServer(file))).toEqual(file === 'pydantic-sdk.json' ? ['invalid-schema recursive'] : []);
});

test('a Python server passes the probes, and the validation errors that they cause are left out', async () => {
  expect(await errorsOf(pythonServer('tasks_server.py'))).toEqual([]);
  expect((await check(['--', ...pythonServer('tasks_server.py')])).stderr).not.toContain('input_value');
});
