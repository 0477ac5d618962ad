import { createPublicKey, generateKeyPairSync, verify } from 'node:crypto';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { runCli, targets, tempDir } from '../support/index.ts';
import { allow, CLIENT, startOAuth } from '../support/oauth.ts';
import { startOnTerminal } from '../support/terminal.ts';
import { owned } from '../support/vitest.ts';

const ROBOT = ['--client-credentials', '--client-id', CLIENT.id, '--client-secret', CLIENT.secret];

async function signIn(url: string, home: string, ...flags: string[]) {
  const terminal = startOnTerminal(['call', 'read', '--callback-port', '0', ...flags, '--', url], { home });
  onTestFinished(() => terminal.stop());
  const [link] = await terminal.waitFor('stdout', /http:\S+\/authorize\S+(?=\s)/);
  const page = await (await allow(link)).text();
  return { link: new URL(link), page, ...(await terminal.finished) };
}

test('a terminal gets the link; later runs use, refresh and forget its token; no trace holds a secret', async () => {
  const oauth = await owned(startOAuth());
  const [home, traces] = [tempDir(), tempDir()];
  const traced = (name: string) => ['--trace', join(traces, name)];
  const call = (...flags: string[]) => runCli(['call', 'read', ...flags, '--', oauth.url], { home });

  expect(await call()).toMatchObject({ code: 3, stderr: expect.stringMatching(/no terminal.*--client-credentials/s) });
  const signedIn = await signIn(oauth.url, home, ...traced('first'), '-H', 'X-Api-Key: the-gateways-key');
  expect(signedIn).toMatchObject({ code: 0, stdout: expect.stringContaining('read done') });
  expect(Object.fromEntries(signedIn.link.searchParams)).toMatchObject({ resource: oauth.url, scope: 'read' });
  expect(oauth.server.seen.findLast(({ path }) => path === '/about').headers['x-api-key']).toBe('the-gateways-key');
  expect(oauth.issuer.seen.filter(({ headers }) => headers['x-api-key'])).toEqual([]);
  const [file] = readdirSync(join(home, 'tokens'));
  expect(statSync(join(home, 'tokens', file)).mode & 0o777).toBe(0o600);

  const asked = oauth.issuer.seen.length;
  expect((await call()).code).toBe(0);
  expect(oauth.issuer.seen).toHaveLength(asked);

  // A refresh token works once, so only one of them may spend it.
  oauth.expireTokens();
  const together = await Promise.all(['a', 'b', 'c'].map((name) => call(...traced(name))));
  expect(together.map(({ code }) => code)).toEqual([0, 0, 0]);
  expect(oauth.tokenRequests().map((form) => form.get('grant_type'))).toEqual(['authorization_code', 'refresh_token']);

  // A server in development restarts with an empty memory.
  oauth.forgetEverything();
  expect((await signIn(oauth.url, home, ...traced('again'))).code).toBe(0);

  expect((await runCli(['sign-out', oauth.url], { home })).stdout).toContain('Signed out of');
  expect((await call()).code).toBe(3);
  expect((await runCli(['sign-out', '--all'], { home })).stdout).toContain('not signed in');

  const refused = await call('--bearer', 'a-stale-bearer-token', ...traced('bearer'));
  expect(refused).toMatchObject({ code: 3, stderr: expect.stringContaining('did not accept the credentials') });
  await runCli(['list', '-e', 'SETTING=a-private-value', ...traced('stdio'), '--', ...targets.demo]);
  const recorded = readdirSync(traces)
    .map((name) => readFileSync(join(traces, name), 'utf8'))
    .join('');
  for (const kept of ['code_verifier=[masked]', 'Cannot use [masked]', '"SETTING":"[masked]"'])
    expect(recorded).toContain(kept);
  for (const secret of [...oauth.secrets, 'the-gateways-key', 'a-stale-bearer-token', 'a-private-value']) {
    expect(recorded).not.toContain(secret);
  }
});

test('a pre-registered client or a metadata document needs no registration', async () => {
  const oauth = await owned(startOAuth({ metadata: { client_id_metadata_document_supported: true } }));
  const home = tempDir();
  const flags = [...ROBOT.slice(1), '--scope', 'read write'];
  expect(Object.fromEntries((await signIn(oauth.url, home, ...flags)).link.searchParams)).toMatchObject({
    client_id: CLIENT.id,
    scope: 'read write',
  });
  expect(readFileSync(join(home, 'tokens', readdirSync(join(home, 'tokens'))[0]), 'utf8')).not.toContain(CLIENT.secret);

  const document = 'https://client.example/mcp.json';
  const terminal = startOnTerminal([
    'list',
    '--callback-port',
    '0',
    '--client-metadata-url',
    document,
    '--',
    oauth.url,
  ]);
  onTestFinished(() => terminal.stop());
  await terminal.waitFor('stdout', new RegExp(`client_id=${encodeURIComponent(document)}`));
  expect(oauth.issuer.seen.map(({ path }) => path)).not.toContain('/register');
});

test('client credentials need no terminal, step up, and stay with their issuer', async () => {
  const [oauth, other] = [await owned(startOAuth()), await owned(startOAuth())];
  const home = tempDir();
  const call = () => runCli(['call', 'write', ...ROBOT, '--', oauth.url], { home });
  expect((await call()).stdout).toContain('write done');
  expect(oauth.tokenRequests().map((form) => form.get('scope'))).toEqual(['read', 'read write']);

  oauth.expireTokens();
  oauth.behaviour.resource = { authorization_servers: [other.issuer.origin] };
  expect(await call()).toMatchObject({ code: 3, stderr: expect.stringContaining('not sent to another issuer') });
  expect(other.tokenRequests()).toEqual([]);
});

test('a client key signs an assertion for the issuer', async () => {
  const oauth = await owned(startOAuth());
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const [path, trace] = ['key.pem', 'trace'].map((name) => join(tempDir(), name));
  writeFileSync(path, `\ufeff${privateKey.export({ type: 'sec1', format: 'pem' })}`.replaceAll('\n', '\r\n'));
  expect(
    (await runCli(['list', ...ROBOT.slice(0, 3), '--client-key', path, '--trace', trace, '--', oauth.url])).code,
  ).toBe(0);
  const [head, claims, signature] = oauth.tokenRequests()[0].get('client_assertion').split('.');
  expect(JSON.parse(Buffer.from(claims, 'base64url'))).toMatchObject({ iss: CLIENT.id, aud: oauth.issuer.origin });
  const key = { key: createPublicKey(privateKey), dsaEncoding: 'ieee-p1363' };
  expect(verify('sha256', Buffer.from(`${head}.${claims}`), key, Buffer.from(signature, 'base64url'))).toBe(true);
  expect(readFileSync(trace, 'utf8')).not.toContain(signature);
});

test.each([
  [['--client-secret', 's'], /need a client ID/],
  [['--client-credentials', '--client-id', 'c'], /need a client secret or key/],
  [['--client-metadata-url', 'http://client.example/a'], /must use https/],
  [['--callback-port', 'x'], /callback port/],
  [['--bearer', ''], /--bearer is empty/],
  [['--ca', 'missing.pem'], /Cannot read .*missing.pem/],
  [['--ca', import.meta.filename], /has no "-----BEGIN CERTIFICATE-----" block/],
])('%j is refused before anything is sent', async (flags, message) => {
  const { url, server } = await owned(startOAuth());
  expect(await runCli(['list', ...flags, '--', url])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(message),
  });
  expect(server.seen).toEqual([]);
});

test('a refresh that the authorization server fails is named, and the token is kept', async () => {
  const behaviour = { tokenOutage: undefined };
  const oauth = await owned(startOAuth(behaviour));
  const home = tempDir();
  const call = () => runCli(['call', 'read', '--timeout', '3000', '--', oauth.url], { home });
  await signIn(oauth.url, home);
  oauth.expireTokens();
  for (const [outage, expected] of [
    [503, /token answered 503/],
    ['hangs', /token did not answer/],
  ]) {
    behaviour.tokenOutage = outage;
    const { code, stderr } = await call();
    expect([code, stderr]).toEqual([
      3,
      expect.stringContaining('could not be refreshed, because the authorization server failed'),
    ]);
    expect(stderr).toMatch(expected);
  }
  behaviour.tokenOutage = undefined;
  expect((await call()).code).toBe(0);
});
