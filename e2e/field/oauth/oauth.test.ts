import { generateKeyPairSync } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { newerNode } from '../../../scripts/newer-node.mjs';
import { folderWith } from '../../support/folders.ts';
import { runCli, startProcess, tempDir } from '../../support/index.ts';
import { whenReady } from '../../support/process.ts';
import { startOnTerminal } from '../../support/terminal.ts';
import { owned } from '../../support/vitest.ts';
import { signInAt } from './browser.ts';

const SECRET = 'the-robots-own-secret';
const LINK = /http:\S+\/auth\?\S+(?=\s)/g;
const CLIENT_KEY = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({
  type: 'pkcs8',
  format: 'pem',
});

async function startProtected(setup: string) {
  const running = startProcess([newerNode(), join(import.meta.dirname, 'server.mjs'), setup], { env: { CLIENT_KEY } });
  const [, url] = await whenReady(running, 'stdout', /serving (\S+)\n/);
  const grants = () => running.output.stdout.match(/(?<=^granted )\w+/gm);
  return { ...running, url, grants, expireTokens: () => fetch(new URL('/expire', url), { method: 'POST' }) };
}

/** Calls a tool on a terminal, and signs in at every link that is printed. */
function callSigningIn(url: string, args: string[], home?: string) {
  const terminal = startOnTerminal(['call', ...args, '--callback-port', '0', '--', url], { home });
  onTestFinished(() => terminal.stop());
  const pages = new Map<string, Promise<string>>();
  terminal.process.stdout.on('data', () => {
    for (const link of terminal.output.stdout.match(LINK) ?? []) pages.set(link, pages.get(link) ?? signInAt(link));
  });
  return { ...terminal, pages };
}

const asRobot = (url: string, id: string, ...flags: string[]) =>
  runCli(['call', 'write', '--client-credentials', '--client-id', id, ...flags, '--', url]);

test('registers, signs in with PKCE, steps up and refreshes twice, and the trace holds no token', async () => {
  const { url, grants, expireTokens } = await owned(startProtected('healthy'));
  const [home, trace] = [tempDir(), join(tempDir(), 'trace.jsonl')];
  const done = { code: 0, stdout: expect.stringContaining('write done with notes:read notes:write') };
  const { finished, pages } = callSigningIn(url, ['write', '--trace', trace], home);
  expect(await finished).toMatchObject(done);
  expect([...pages.keys()].map((link) => Object.fromEntries(new URL(link).searchParams))).toMatchObject(
    ['notes:read', 'notes:read notes:write'].map((scope) => ({
      scope: `${scope} offline_access`,
      resource: url,
      code_challenge_method: 'S256',
    })),
  );
  expect(readFileSync(trace, 'utf8')).toContain('registration_access_token\\":\\"[masked]');
  expect(readFileSync(trace, 'utf8')).not.toMatch(/eyJ[\w-]+\.eyJ/);

  // A public client's refresh token works once, so the second refresh needs the token that the first one brought.
  for (const _ of [1, 2]) {
    await expireTokens();
    expect(await runCli(['call', 'write', '--', url], { home })).toMatchObject(done);
  }
  expect(grants()).toEqual(['authorization_code', 'authorization_code', 'refresh_token', 'refresh_token']);
  expect(JSON.parse((await runCli(['check', '--json', '--', url], { home })).stdout).findings).toEqual([]);
});

test.each(['issuer-with-path', 'trailing-slash'])('signs in with the setup %s', async (setup) => {
  const { url } = await owned(startProtected(setup));
  expect(await callSigningIn(url, ['read']).finished).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('read done'),
  });
});

describe('a pre-registered client', () => {
  let server: Awaited<ReturnType<typeof startProtected>>;
  beforeAll(async () => {
    server = await startProtected('healthy');
  });
  afterAll(() => server.stop());

  test.each([
    ['robot', '--client-secret', SECRET],
    ['post-robot', '--client-secret', SECRET],
    ['key-robot', '--client-key', join(folderWith({ 'key.pem': CLIENT_KEY }), 'key.pem')],
  ])('%s gets a token with %s', async (...client) => {
    expect(await asRobot(server.url, ...client)).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('write done'),
    });
  });

  test('gets a token with a secret that HTTP Basic must encode, and is told that some hosts will not', async () => {
    const outcome = await asRobot(server.url, 'odd-robot', '--client-secret', 'a+b/c=%41:d e');
    expect(outcome).toMatchObject({ code: 0, stderr: expect.stringContaining('only when they were URL-encoded') });
  });

  test.each([
    ['robot', 'a+wrong+secret', /invalid_client.*Fix: Check the client's ID and its secret/s],
    ['website', SECRET, /unauthorized_client.*Fix: Allow this grant type/s],
  ])('%s is told why it gets no token', async (id, secret, cause) => {
    expect(await asRobot(server.url, id, '--client-secret', secret)).toMatchObject({
      code: 3,
      stderr: expect.stringMatching(cause),
    });
  });

  test('signs in on any port of a loopback redirect URI', async () => {
    expect((await callSigningIn(server.url, ['read', '--client-id', 'desktop']).finished).code).toBe(0);
  });

  test('is told the redirect URI, since the browser never comes back from a wrong one', async () => {
    const { waitFor, pages } = callSigningIn(server.url, ['read', '--client-id', 'website', '--client-secret', SECRET]);
    await waitFor('stdout', /must allow the redirect URI http:\/\/localhost:\d+\/oauth\/callback/);
    expect(await [...pages.values()][0]).toContain('invalid_redirect_uri');
  });
});

test.each([
  ['no-registration', /does not let clients register themselves.*Fix: Register a client there/s],
  ['closed-registration', /Registering as a client failed.*answered 401.*Fix: Use a pre-registered client/s],
  ['path-left-out', /has no metadata at any well-known address.*including its path/s],
  ['other-issuer-name', /fetched for http:\/\/127.0.0.1:\d+ names another issuer, http:\/\/localhost/],
  ['unknown-resource', /invalid_target.*Add http:\S+\/mcp there/s],
  ['resource-ignored', /refused the token.*Fix: The token is not a signed JWT/s],
  ['opaque-token', /refused the token.*Fix: The token is not a signed JWT/s],
  ['wrong-audience', /for the audience notes-api.*audience, which should be http:\S+\/mcp/s],
  ['no-expiry', /It said: "Token has no expiration time".*Fix: The token's audience is this server's address/s],
  ['unknown-scope', /invalid_client_metadata.*does not list notes:read in scopes_supported/s],
  ['no-scope', /access_denied.*No scope was requested/s],
  ['scope-withheld', /still needs notes:read notes:write.*Granted scope: notes:read\./s],
])('the setup %s gets its cause', async (setup, cause) => {
  const { url } = await owned(startProtected(setup));
  expect(await callSigningIn(url, ['write']).finished).toMatchObject({ code: 3, stdout: expect.stringMatching(cause) });
});

test("a verifier that lets its library's error through gets its cause", async () => {
  const { url } = await owned(startProtected('verifier-throws'));
  const { stdout } = await callSigningIn(url, ['read']).finished;
  expect(stdout).toMatch(/with 500 Internal Server Error.*Fix: The server probably failed while it checked the token/s);
});
