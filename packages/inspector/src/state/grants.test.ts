import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { forgetGrants, GrantFile } from './grants.ts';
import { StateFolder } from './state-folder.ts';

const folder = () => new StateFolder(process);
const target = { url: 'https://notes.example/mcp', headers: [] };
const grant = (issuer, token) => ({ issuer, client: { client_id: 'c' }, tokens: { access_token: token } });
const tokensOf = (store) => store.read().map(({ tokens }) => tokens.access_token);
let home: string;
let path: string;

beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), 'mcp-inspect-'));
  cpSync(new URL('../../fixtures/tokens-v1', import.meta.url), home, { recursive: true });
  path = join(home, 'tokens', readdirSync(join(home, 'tokens'))[0]);
  vi.stubEnv('MCP_INSPECT_HOME', home);
});

afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(home, { recursive: true });
});

test('opens version 1, for that server, client and scope only', () => {
  expect(new GrantFile(folder(), { ...target, url: 'HTTPS://Notes.example:443/mcp' }).read()).toMatchObject([
    { issuer: 'https://login.example', tokens: { refresh_token: 'sample-refresh' }, requestedScope: 'read write' },
  ]);
  for (const other of [
    { url: 'https://notes.example/other' },
    { url: 'http://notes.example/mcp' },
    { url: 'https://notes.example/mcp?tenant=2' },
    { oauth: { clientId: 'mine' } },
    { oauth: { scope: 'read' } },
  ]) {
    expect(new GrantFile(folder(), { ...target, ...other }).read()).toEqual([]);
  }
});

test('keeps one grant for each issuer, private, and shared between instances', () => {
  const [one, two] = [new GrantFile(folder(), target), new GrantFile(folder(), target)];
  one.save(grant('https://new.example', 'first'));
  two.save(grant('https://new.example', 'second'));
  expect(tokensOf(one)).toEqual(['second', 'sample-access']);
  if (process.platform !== 'win32') expect(statSync(path).mode & 0o777).toBe(0o600);

  new GrantFile(folder(), { ...target, oauth: { scope: 'read' } }).save(grant('https://new.example', 'scoped'));
  new GrantFile(folder(), { ...target, url: 'https://other.example' }).save(grant('https://new.example', 'other'));
  expect(forgetGrants(folder(), target.url)).toBe(2);
  expect(one.read()).toEqual([]);
  expect(forgetGrants(folder())).toBe(1);
});

test.each([
  ['newer', '{"format":"mcp-inspect-tokens","version":2}', /format version 2.*Update/],
  ['damaged', '{"format":"mcp-insp', /damaged/],
])('leaves a %s file alone, and keeps the token in memory', (_, text, problem) => {
  writeFileSync(path, text);
  const store = new GrantFile(folder(), target);
  store.save(grant('https://login.example', 'fresh'));
  expect([tokensOf(store), store.problem?.english, readFileSync(path, 'utf8')]).toEqual([
    ['fresh'],
    expect.stringMatching(problem),
    text,
  ]);
});

test('a save during a refresh leaves no lock behind', async () => {
  const store = new GrantFile(folder(), target);
  await store.locked(async () => store.save(grant('https://login.example', 'fresh')));
  expect(readdirSync(join(home, 'tokens')).map((name) => join(home, 'tokens', name))).toEqual([path]);
});
