import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, runCli, targets, tempDir, test } from '../support/page.ts';
import { choose, expectAccessible, field, openTab, runButton, runEntry, statusOf } from '../support/page-steps.ts';
import { connectHost, tapEntry } from '../support/tap.ts';

const SERVER = `
import { createInterface } from 'node:readline';
const string = { type: 'string' };
const tools = [
  { name: 'add_note', inputSchema: { type: 'object', properties: { text: string, size: { type: 'integer' }, api_key: string } } },
  { name: 'pin_note', inputSchema: { type: 'object', properties: { id: string } } },
];
const notes = new Map();
const result = (structuredContent) => ({ content: [], structuredContent });
function call({ name, arguments: { text, api_key, id = crypto.randomUUID() } }, line) {
  if (name === 'pin_note') return result({ id, text: notes.get(id), pinned: true });
  notes.set(id, text);
  return result({ id, text, allowed: api_key === 'hunter2', exact: line.includes(':9007199254740993') });
}
for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  const opening = { protocolVersion: '2025-11-25', capabilities: { tools: {} }, serverInfo: { name: 'notes', version: '1' } };
  const answer = { initialize: () => opening, 'tools/list': () => ({ tools }), 'tools/call': () => call(params, line) }[method];
  const reply = answer ? { result: answer() } : { error: { code: -32601, message: 'Method not found' } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...reply }));
}`;

const saveButton = (page, region) =>
  page.getByRole('region', { name: region, exact: true }).getByRole('button', { name: 'Save call' });

async function saveAs(page, region, name) {
  await saveButton(page, region).click();
  await field(page, 'Name').fill(name);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toBeHidden();
}

test('calls saved in the page pass under `test`, then fail clearly once the server is broken', async ({
  page,
  inspect,
}) => {
  const cwd = tempDir();
  const [server, file] = [join(cwd, 'server.mjs'), join(cwd, 'mcp-inspect.json')];
  writeFileSync(server, SERVER);
  await inspect([process.execPath, server], { cwd });

  await runEntry(page, 'add_note', { text: '茶 ${x}', size: '9007199254740993', api_key: 'hunter2' });
  await expect(statusOf(page)).toHaveText(/^ok/);
  const [id] = /[\da-f-]{36}/.exec(await page.getByRole('region', { name: 'Result', exact: true }).innerText());
  await saveAs(page, 'Selected tool', 'adds a note');
  writeFileSync(file, readFileSync(file, 'utf8').replace('"calls": [', '"calls": [ // by hand'));

  await runEntry(page, 'pin_note', { id });
  await expect(statusOf(page)).toHaveText(/^ok/);
  await page.getByRole('button', { name: 'Show in the log' }).click();
  await saveAs(page, 'Log', 'pins it');
  const text = readFileSync(file, 'utf8');
  for (const part of ['// by hand', '"茶 $${x}"', '9007199254740993', '"${env:API_KEY}"', '"id": "${id}"'])
    expect(text).toContain(part);
  expect(text).not.toMatch(new RegExp(`hunter2|${id}`));

  const runTest = () => runCli(['test', '--', process.execPath, server], { cwd, env: { API_KEY: 'hunter2' } });
  expect(await runTest()).toMatchObject({ code: 0, stdout: expect.stringContaining('2 passed') });
  await openTab(page, 'Saved');
  await page.getByRole('option', { name: /^pins it/ }).click();
  await runButton(page).click();
  await expect(page.getByRole('option', { name: /^pins it passed/ })).toBeVisible();
  await page.getByRole('button', { name: 'Run all' }).click();
  await expect(page.getByText('2 passed')).toBeVisible();

  writeFileSync(server, SERVER.replace('pinned: true', 'pinned: false'));
  const broken = await runTest();
  expect(broken.stdout).toMatch(/FAIL {2}pins it.*\n +structuredContent.pinned\n +expected {2}true\n +actual {4}false/);
  expect(broken.code).toBe(6);
  await page.getByRole('button', { name: 'Restart', exact: true }).click();
  await expect(page.getByRole('region', { name: 'Log', exact: true })).toContainText(/exit/i);
  await page.getByRole('button', { name: 'Run all' }).click();
  await expect(page.getByText('1 passed, 1 failed')).toBeVisible();
  await page.reload();
  await expect(page.getByRole('list', { name: 'Expected against actual' })).toContainText(
    /structuredContent.pinned\s*Expected\s*true\s*Actual\s*false/,
  );
  await expectAccessible(page);

  await page.getByRole('button', { name: 'Edit call' }).click();
  await page.getByRole('textbox', { name: 'The call as JSON' }).fill('{ "name": "pings", "method": "ping" }');
  await page.keyboard.press('Control+Enter');
  await page.getByRole('option', { name: /^pings/ }).click();
  await page.getByRole('button', { name: 'Remove call' }).click();
  await page.getByRole('button', { name: 'Remove', exact: true }).click();
  await expect(page.getByRole('listbox', { name: 'Saved calls' }).getByRole('option')).toHaveText([/^adds a note/]);
  expect(readFileSync(file, 'utf8')).toContain('// by hand');
});

test('saves from an opened trace, and waits for a broken file to be mended', async ({ page, inspect }) => {
  const cwd = tempDir();
  const file = join(cwd, 'mcp-inspect.json');
  await runCli(['call', 'big_numbers', '--trace', 'trace.jsonl', '--', ...targets.faulty], { cwd });
  writeFileSync(file, '{ "version": 1,\n  "calls": [ oops');
  await inspect(['open', 'trace.jsonl'], { cwd });
  await openTab(page, 'Saved');
  await expect(page.getByRole('tabpanel')).toContainText('mcp-inspect.json:2:14: This is not JSON');

  await page.getByRole('region', { name: 'Log', exact: true }).getByText('big_numbers', { exact: true }).click();
  await saveButton(page, 'Log').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('checkbox', { name: /^big/ }).check();
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(dialog.getByRole('alert')).toContainText('not JSON');
  await expect(dialog.getByRole('textbox', { name: 'The call as JSON' })).toBeVisible();
  await expectAccessible(page);
  expect(readFileSync(file, 'utf8')).toBe('{ "version": 1,\n  "calls": [ oops');

  writeFileSync(file, '{ "version": 1, "calls": [] }');
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('button', { name: 'Run all' })).toBeDisabled();
  expect(readFileSync(file, 'utf8')).toMatch(/"big": 9007199254740993,\s+"float": 1.0,\s+"huge": 1e400/);
  expect((await runCli(['test', '--', ...targets.faulty], { cwd })).code).toBe(0);
});

test('saves a call that a host made through a tap', async ({ page, inspect, own }) => {
  const [home, cwd] = [tempDir(), tempDir()];
  const host = await own(connectHost('2026-07-28', tapEntry(targets.demo, home)));
  await host.callTool({ name: 'create_task', arguments: { title: 'Tea' } });
  await inspect([], { home, cwd });
  await page.getByRole('region', { name: 'Log', exact: true }).getByText('create_task', { exact: true }).click();
  await saveAs(page, 'Log', 'as the host did');
  const [{ params, expect: expected }] = JSON.parse(readFileSync(join(cwd, 'mcp-inspect.json'), 'utf8')).calls;
  expect(params).toEqual({ name: 'create_task', arguments: { title: 'Tea' } });
  expect(expected.matches.structuredContent.title).toBe('Tea');
  expect((await runCli(['test', '--', ...targets.demo], { cwd })).code).toBe(0);
});

test('exercise shows its cases first, goes on after a crash, and saves a row', async ({ page, inspect }) => {
  const cwd = tempDir();
  await inspect(targets.careless, { cwd });
  await choose(page, 'crashes');
  await page.getByRole('button', { name: 'Exercise this tool' }).click();
  const cases = page.getByRole('listbox', { name: 'Cases' });
  await expect(cases.getByRole('option', { name: /count: the minimum.*not sent/ })).toBeVisible();
  await expect(page.getByRole('region', { name: 'Log', exact: true })).not.toContainText('tools/call');

  await page.getByRole('button', { name: /^Send \d+ cases/ }).click();
  await expect(page.getByText(/^1 fault and \d+ warnings? in \d+ cases\. .*1 crashed\.$/)).toBeVisible();
  await page.reload();
  await expect(cases.getByRole('option', { name: /count: the maximum.*answered/ })).toBeVisible();
  await expect(page.getByRole('region', { name: 'Selected case' })).toContainText('fatal: division by zero');
  await expectAccessible(page);
  await saveAs(page, 'Selected case', 'survives zero');
  await cases.getByRole('option', { name: /count: above the maximum/ }).click();
  await saveAs(page, 'Selected case', 'refuses ten');
  const { stdout } = await runCli(['test', '--', ...targets.careless], { cwd });
  expect(stdout).toMatch(/FAIL {2}survives zero.*pass {2}refuses ten/s);

  await choose(page, 'blocks');
  await page.getByRole('button', { name: /^Send \d+ cases/ }).click();
  await expect(cases.getByRole('option', { name: /usual arguments.*answered/ })).toBeVisible();
  await page.getByRole('button', { name: 'Stop', exact: true }).click();
  await expect(page.getByText(/\d+ not judged\.$/)).toBeVisible();
});
