import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../support/folders.ts';
import { runCli } from '../support/index.ts';
import { inRepo } from '../support/paths.ts';

const SERVER = inRepo('e2e/servers/throwing-server.mjs');
const TARGET = ['--', process.execPath, SERVER];
const ERROR = "TypeError: Cannot read properties of undefined (reading 'city')";
const PLACE = `${SERVER}:12 (cityOf)`;

test('call prints the output once, and ends with the line that threw', async () => {
  const { code, stderr } = await runCli(['call', 'logs', 'name=Bob', ...TARGET]);
  expect(code).toBe(5);
  expect(stderr.match(/Looking for Bob|at cityOf/g)).toEqual(['Looking for Bob', 'at cityOf']);
  expect(stderr).toContain(`during the call:\n  ${ERROR}\n    ${PLACE}\n`);
});

test('test gives each call its own output in JUnit, masked, and names the line of a crash', async () => {
  const call = (tool: string, name: string) => ({
    name: `${tool} ${name}`,
    method: 'tools/call',
    params: { name: tool, arguments: { name } },
  });
  const calls = [call('logs', 'Ada'), call('logs', 'Bob'), call('crashes', 'Eve')];
  const cwd = folderWith({ 'mcp-inspect.json': JSON.stringify({ version: 1, calls }) });
  const key = 'k3y-0f-the-sh0p-5ecret';
  const { code, stdout } = await runCli(['test', '--junit', 'out.xml', '-e', `SHOP_API_KEY=${key}`, ...TARGET], {
    cwd,
  });
  expect(code).toBe(6);
  expect(stdout.split(PLACE)).toHaveLength(3);
  const report = readFileSync(join(cwd, 'out.xml'), 'utf8');
  const [passed, failed, crashed] = report.split('<testcase').slice(1);
  expect(passed).toContain('<system-out>Looking for Ada with the key [masked]</system-out>');
  expect(failed).toContain(`<system-out>Looking for Bob with the key [masked]\n${ERROR}\n    at cityOf`);
  expect(crashed).toContain(`${PLACE}</failure>`);
  expect(report).not.toContain(key);
});

test('exercise reports an exception on valid arguments, and fails on it only if asked', async () => {
  const exercise = (...args: string[]) => runCli(['exercise', ...args, ...TARGET]);
  const [all, failing, handled] = await Promise.all([
    exercise('logs', 'swallowed', 'handles', '--json'),
    exercise('logs', '--fail-on', 'exception'),
    exercise('handles', '--fail-on', 'exception'),
  ]);
  expect([all.code, failing.code, handled.code]).toEqual([0, 6, 0]);
  const cases: { label: string; violation?: string; exception?: object }[] = JSON.parse(all.stdout).cases;
  expect(cases.filter(({ label }) => label === 'name: an apostrophe').map(({ exception }) => exception)).toEqual([
    { error: ERROR, file: SERVER, line: 12, name: 'cityOf', evidence: 'stack' },
    { error: ERROR.replace('TypeError: ', ''), evidence: 'wording' },
    undefined,
  ]);
  expect(cases.filter(({ violation, exception }) => violation && exception)).toEqual([]);
  expect(failing.stdout).toMatch(/FAULT +unhandled exception +boundary +name: an apostrophe/);
  expect(failing.stdout).toContain(PLACE);
});
