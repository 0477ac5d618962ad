import { StateFolder } from '@mcp-inspect/inspector';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { listenForCallback } from '../../packages/inspector/src/auth/own-callback.ts';
import { GrantFile } from '../../packages/inspector/src/state/grants.ts';
import { tempDir } from '../support/index.ts';
import { olderTransport } from '../support/mock-http.ts';
import { allow, startOAuth } from '../support/oauth.ts';
import { openSession } from '../support/session.ts';
import { owned } from '../support/vitest.ts';

beforeEach(() => void vi.stubEnv('MCP_INSPECT_HOME', tempDir()));

/** `user` is what happens with each sign-in link. */
async function signingIn(behaviour = {}, target = {}, user = allow) {
  const oauth = await owned(startOAuth(behaviour));
  const links: URL[] = [];
  const show = (link: URL) => links.push(link) && void user(link.href);
  const host = {
    store: (each) => new GrantFile(new StateFolder(process), each),
    ask: () => listenForCallback(0, show, { language: 'en', translate: (text) => text.english }),
  };
  return { oauth, links, ...openSession({ url: oauth.url, ...target }, host) };
}

test('parallel refusals share one flow, and a step-up keeps the earlier scope and client', async () => {
  const { oauth, links, session, callTool } = await signingIn({ isPublic: ({ json }) => json.method !== 'tools/call' });
  const callAll = async (tool: string) =>
    (await Promise.all([1, 2, 3, 4].map(() => callTool(tool).done))).map(({ verdict }) => verdict?.status);
  await session.connect();
  expect(await callAll('read')).toEqual(['ok', 'ok', 'ok', 'ok']);
  expect(await callAll('write')).toEqual(['ok', 'ok', 'ok', 'ok']);
  expect(links.map(({ searchParams }) => searchParams.get('scope'))).toEqual(['read', 'read write']);
  expect(oauth.tokenRequests().map((form) => form.get('grant_type'))).toEqual([
    'authorization_code',
    'authorization_code',
  ]);
});

test.each(['http', 'sse'])('no clock runs while the user signs in over %s', async (transport) => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  const slowly = (link: string) => {
    vi.advanceTimersByTime(600_000);
    return allow(link);
  };
  const serve = transport === 'sse' ? olderTransport() : undefined;
  const { session, callTool } = await signingIn({ serve }, { transport }, slowly);
  expect(await session.connect()).toBeUndefined();
  expect((await callTool('write').done).verdict.status).toBe('ok');
});

test('a call that is cancelled during its sign-in is never sent again', async () => {
  let user = allow;
  const { oauth, links, session, events, callTool } = await signingIn({}, {}, (link) => user(link));
  await session.connect();
  user = () => call.cancel();
  const call = callTool('write');
  expect((await call.done).failure.kind).toBe('cancelled');
  await expect
    .poll(() => events.findLast(({ type }) => type === 'auth').text, { timeout: 30_000 })
    .toMatch(/cancelled/);
  await expect(allow(links[1].href)).rejects.toThrow();
  expect((await callTool('read').done).verdict.status).toBe('ok');
  expect(oauth.server.calls('tools/call').map(({ json }) => json.params.name)).toEqual(['write', 'read']);
});

test('a callback with another state is turned away, and the real one still counts', async () => {
  const statuses: number[] = [];
  const { session } = await signingIn({}, {}, async (link) => {
    statuses.push((await fetch(`${new URL(link).searchParams.get('redirect_uri')}?code=x&state=guess`)).status);
    return allow(link);
  });
  expect([await session.connect(), statuses]).toEqual([undefined, [400]]);
});

test('a scope that is never granted is asked for once', async () => {
  const { links, session, callTool } = await signingIn({ grants: ['read'] });
  await session.connect();
  expect((await callTool('write').done).failure.message).toMatch(
    /still needs write. Requested scope: read write. Granted scope: read/,
  );
  expect(links).toHaveLength(2);
});

test.each([
  [
    { resource: { resource: 'https://notes.example/mcp' } },
    /metadata is for https:\/\/notes.example\/mcp, but the connection is to/,
    0,
  ],
  [{ hidesResource: true }, /WWW-Authenticate header names resource metadata at .*, which answered 401/, 0],
  [{ resource: { resource: undefined } }, /resource metadata at .*\/about is not valid/, 0],
  [{ metadata: { issuer: 'https://login.example' } }, /names another issuer, https:\/\/login.example/, 0],
  [{ metadata: { token_endpoint: undefined } }, /missing or wrong fields: token_endpoint/, 0],
  [{ metadata: { token_endpoint: 'http://login.example/token' } }, /is not https/, 0],
  [{ metadata: { code_challenge_methods_supported: undefined } }, /does not list S256/, 0],
  [{ metadata: { registration_endpoint: undefined } }, /does not let clients register.*--client-id/, 0],
  [{ callback: { code: '', error: 'access_denied' } }, /answered access_denied. Access was not granted/, 0],
  [
    { callback: { iss: 'https://other.example', error: 'their_words' } },
    /came back from the issuer https:\/\/other.example/,
    0,
  ],
  [{ callback: { code: 'not-the-code' } }, /answered 400, invalid_grant/, 1],
  [{ refusesAll: true }, /refused the token that .* has just issued/, 1],
])('%j is explained', async (behaviour, message, tokenRequests) => {
  const { oauth, session, events } = await signingIn(behaviour);
  expect(await session.connect()).toMatchObject({ kind: 'auth', message: expect.stringMatching(message) });
  expect(oauth.tokenRequests()).toHaveLength(tokenRequests);
  expect(JSON.stringify(events)).not.toContain('their_words');
});

test("we register for client_secret_post over Basic, which the Python SDK's token endpoint offers and refuses", async () => {
  const metadata = { token_endpoint_auth_methods_supported: ['client_secret_basic', 'client_secret_post'] };
  expect(await (await signingIn({ metadata })).session.connect()).toBeUndefined();
});

test('a revision from before 2025-11-25 signs in where PKCE is not announced', async () => {
  const metadata = { code_challenge_methods_supported: undefined };
  const { session } = await signingIn({ metadata }, { protocol: '2025-06-18' });
  await session.connect();
  expect(session.conversation.auth.token.scope).toBe('read');
});
