// fixtures/session-v1 is what version 0.1.0 left after a session on the page with e2e/servers/forms-server.mjs.
// Its trace holds what each form sent then, which is what the form's draft must still mean.
// Its tokens are from e2e/support/oauth.ts.
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { itemsOf, sliceAt, stringAt } from '@mcp-inspect/json';
import { draftToJson, expandTemplate, schemaOfTemplate } from '@mcp-inspect/schema';
import { traceQueries } from '@mcp-inspect/trace';
import { beforeEach, expect, test, vi } from 'vitest';
import { needsPosix } from '../../../../e2e/support/posix.ts';
import { NO_CHECKS, withTrace } from '../traces/trace-file.ts';
import { Drafts, serverKey } from './drafts.ts';
import { GrantFile } from './grants.ts';
import { Mutes } from './mutes.ts';
import { listRecents } from './recents.ts';
import { StateFolder } from './state-folder.ts';

const ARGS = ['forms-server.mjs', 'received.jsonl', '--config', '{"apiKey":"sample"}'];
const TARGET = { command: 'node', args: ARGS, env: {}, cwd: '/tmp/project' };
const TEMPLATE = 'docs://{name}{?q,lang}';
const folder = () => new StateFolder(process);
const openDrafts = () => new Drafts({ folder: folder(), name: `${serverKey(TARGET)}-1` });
const onlyFileIn = (name: string) => folder().path(name, readdirSync(folder().path(name))[0]);

beforeEach(() => {
  const home = mkdtempSync(join(tmpdir(), 'state-'));
  cpSync(new URL('../../fixtures/session-v1', import.meta.url), home, { recursive: true });
  vi.stubEnv('MCP_INSPECT_HOME', home);
  return () => rmSync(home, { recursive: true });
});

test('every draft is kept, and each form sends what it sent then', () => {
  needsPosix('folders with no drive letter');
  const stored = JSON.parse(readFileSync(onlyFileIn('drafts'), 'utf8')).drafts;
  const drafts = openDrafts().all();
  expect(drafts).toEqual(stored);

  const lines = readFileSync(onlyFileIn('traces'), 'utf8').trimEnd().split('\n');
  const frames = lines.flatMap((line) => JSON.parse(line).text ?? []).filter((text) => text.startsWith('{'));
  const tools = frames.flatMap((text) => itemsOf(sliceAt(text, ['result', 'tools'])));
  function sends(name: string) {
    const tool = tools.find((each) => stringAt(each, ['name']) === name);
    return draftToJson(sliceAt(tool, ['inputSchema']), drafts[`entry tools 0 ${name}`].form);
  }
  const calls = frames.filter((text) => stringAt(text, ['method']) === 'tools/call');
  expect(calls).toHaveLength(9);
  for (const call of calls)
    expect(sends(stringAt(call, ['params', 'name']))).toEqual({ text: sliceAt(call, ['params', 'arguments']) });
  expect(sends('limits')).toMatchObject({ problem: { code: 'draft.not-json' } });

  const [[uri, expanded]] = drafts[`expansions ${TEMPLATE}`];
  for (const form of [expanded, drafts[`entry templates 0 ${TEMPLATE}`].form])
    expect(expandTemplate(TEMPLATE, draftToJson(schemaOfTemplate(TEMPLATE), form).text)).toBe(uri);
});

test('the trace, the muted rule and the recent server are kept', async () => {
  needsPosix('folders with no drive letter');
  await withTrace(onlyFileIn('traces'), NO_CHECKS, ({ header, view, problem }) => {
    expect(problem).toBeUndefined();
    const log = traceQueries.rows(view, { filter: 'method:tools/call,resources/read', start: 0, count: 100 }).rows;
    expect(log.map(({ status }) => status)).toEqual(Array(10).fill('ok'));
    expect(new Mutes(folder()).of({ header, view, drafts: openDrafts() })).toEqual(['invalid-schema']);
  });
  expect(listRecents({ stateFolder: folder() })).toMatchObject([
    { target: { ...TARGET, env: { API_KEY: '[masked]', LOG_LEVEL: '[masked]' } }, needsSecrets: true },
  ]);
});

test.each([
  ['in the browser', undefined, '6cfebf804e787d7f'],
  ['with client credentials', { clientId: 'robot', clientCredentials: true }, 'd99ca2d4d233745d'],
])('a sign-in %s is found again', (_how, oauth, name) => {
  const { server, grants } = JSON.parse(readFileSync(folder().path('tokens', `6011747cf26df50d-${name}.json`), 'utf8'));
  expect(grants).toHaveLength(1);
  expect(new GrantFile(folder(), { url: server, headers: [], oauth }).read()).toEqual(grants);
});

const command = (...args: string[]) => ({ command: 'node', args, env: {}, cwd: '/project' });

// The name comes from the masked target, so masking more would leave the stored drafts behind.
test.each([
  [command('--api-key', 'abc'), 'd06a432d1b298dd7'],
  [command('--tokens=9'), 'a95d4cf0fd4f7967'],
  [command('postgres://u:p@h/db'), 'e350c605486ba5fa'],
  [command('Server=x;Password=y'), '136419d48fc51772'],
  [command('--header', 'Authorization: Bot x'), 'd0acbb6fb2f8fd21'],
  [{ url: 'https://h.example/mcp', headers: [] }, '41b2504708fb89ab'],
  [{ url: 'https://TOKEN@h.example/mcp?key=1&tenant=2', headers: [] }, '74557337acbfb766'],
])('the drafts of %j keep their file name', (target, name) => {
  if ('cwd' in target) needsPosix('folders with no drive letter');
  expect(serverKey(target)).toBe(name);
});
