import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeEach, expect, test, vi } from 'vitest';
import { needsPosix } from '../../../../e2e/support/posix.ts';
import { Drafts, serverKey } from './drafts.ts';
import { Mutes } from './mutes.ts';
import { listRecents, rememberTarget } from './recents.ts';
import { StateFolder } from './state-folder.ts';

const TARGET = { command: 'node', args: ['faulty-server.mjs'], env: { API_KEY: 'another' }, cwd: '/project' };
const NAME = `${serverKey(TARGET)}-1`;
const folder = () => new StateFolder(process);
const environment = () => ({ stateFolder: folder(), cwd: process.cwd() });
const draftsPath = () => folder().path('drafts', `${NAME}.json`);

beforeEach(() => {
  const home = mkdtempSync(join(tmpdir(), 'state-'));
  cpSync(new URL('../../fixtures/state-v1', import.meta.url), home, { recursive: true });
  vi.stubEnv('MCP_INSPECT_HOME', home);
  return () => rmSync(home, { recursive: true });
});

test('a state folder of version 1 opens whole', () => {
  needsPosix('folders with no drive letter');
  const member = { key: 'ms', value: { kind: 'number', text: '9007199254740993' } };
  expect(new Drafts({ folder: folder(), name: NAME }).all()).toEqual({
    composer: '{"half": ',
    'entry tools 0 slow': {
      form: { version: 1, value: { kind: 'object', members: [member] } },
      meta: '{"trace":"备注"}',
    },
  });
  expect(listRecents(environment())).toMatchObject([
    { target: { ...TARGET, env: { API_KEY: '[masked]' } }, needsSecrets: true },
  ]);
});

test('a draft of each kind opens, and none is set aside', () => {
  const stored = JSON.parse(readFileSync(folder().path('drafts', 'every-kind.json'), 'utf8')).drafts;
  const drafts = new Drafts({ folder: folder(), name: 'every-kind' });
  expect([drafts.notice, drafts.problem]).toEqual([undefined, undefined]);
  expect(drafts.all()).toEqual(stored);
});

test("mutes of version 1 are found by the server's name and folder, also with other arguments", () => {
  needsPosix('folders with no drive letter');
  const mutesOf = (name: string) => {
    const view = { conversation: { connection: { server: { info: JSON.stringify({ name }) } } } };
    return new Mutes(folder()).of({ header: { target: TARGET, tap: true }, view, drafts: new Drafts() });
  };
  expect([mutesOf('pager'), mutesOf('other')]).toEqual([['invalid-schema'], []]);
});

test('a server is remembered once, the latest first', () => {
  rememberTarget(environment(), { url: 'http://localhost:8000/mcp', headers: [] });
  rememberTarget(environment(), TARGET);
  expect(listRecents(environment()).map(({ target }) => target.url ?? target.command)).toEqual([
    'node',
    'http://localhost:8000/mcp',
  ]);
});

test.each([
  ['is newer', (text) => text.replace('"version": 1', '"version": 2'), /format version 2.*Update/],
  ['is cut short', (text) => text.slice(0, 90), /damaged/],
])('a file that %s is reported and never overwritten', (_name, change, problem) => {
  needsPosix('folders with no drive letter');
  const text = change(readFileSync(draftsPath(), 'utf8'));
  writeFileSync(draftsPath(), text);
  const drafts = new Drafts({ folder: folder(), name: NAME });
  drafts.set('composer', 'typed');
  drafts.save();
  expect(drafts.problem?.english).toMatch(problem);
  expect(drafts.all()).toEqual({ composer: 'typed' });
  expect(readFileSync(draftsPath(), 'utf8')).toBe(text);
});
