import { readdirSync, readFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { CLIENT, startOAuth } from '../support/oauth.ts';
import { expect, runCli, startInspector, test } from '../support/page.ts';
import { chips, expectAccessible } from '../support/page-steps.ts';

/** Follows the page's link, allows access, and resolves with the text of the callback's page. */
async function signIn(page: Page): Promise<string> {
  const opened = page.context().waitForEvent('page');
  await page.getByRole('link', { name: 'Sign in' }).click();
  const tab = await opened;
  await tab.getByRole('link', { name: 'Allow' }).click();
  const said = await tab.getByRole('main').innerText();
  await tab.close();
  return said;
}

async function run(page: Page, tool: string): Promise<void> {
  await page.getByRole('option', { name: tool }).click();
  await page.getByRole('button', { name: /^Run/ }).click();
}

/** Stands in for `ssh -L` or a container's port map. */
async function startTunnel(to: number) {
  const server = createServer((near) => {
    const far = connect(to, '127.0.0.1');
    for (const socket of [near, far]) socket.on('error', () => [near.destroy(), far.destroy()]);
    near.pipe(far).pipe(near);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  return { origin: `http://localhost:${server.address().port}`, stop: async () => server.close() };
}

test('signs in through a tunnel, calls a tool, steps up, refreshes and signs out', async ({ page, own }) => {
  const oauth = await own(startOAuth());
  const inspector = await own(startInspector([oauth.url]));
  const tunnel = await own(startTunnel(Number(new URL(inspector.origin).port)));
  await page.goto(inspector.link.replace(inspector.origin, tunnel.origin));
  const result = page.getByRole('region', { name: 'Result' });

  await expect(page.getByRole('region', { name: 'Sign in' })).toContainText(oauth.issuer.origin);
  await expect(chips(page)).toHaveText(/^needs sign-in/);
  expect(oauth.issuer.seen.map(({ path }) => path)).not.toContain('/register');
  expect(await signIn(page)).toContain('Signed in');
  expect(oauth.tokenRequests()[0]?.get('redirect_uri')).toBe(`${tunnel.origin}/oauth/callback`);
  await run(page, 'read');
  await expect(result).toContainText('read done');

  await run(page, 'write');
  await page.getByRole('button', { name: 'Cancel sign-in' }).click();
  await expect(result).toContainText('The sign-in was cancelled');
  await run(page, 'write');
  await expect(page.getByText('This request needs more access')).toBeVisible();
  await signIn(page);
  await expect(result).toContainText('write done');

  oauth.expireTokens();
  await run(page, 'read');
  await page.getByRole('button', { name: 'Signed in' }).click();
  const steps = page.getByRole('list', { name: 'Sign-in steps' }).getByRole('button');
  await expect(steps).toContainText([
    /Challenge.*needs a token.*401/,
    /GET \/about.*200/,
    /oauth-authorization-server.*404/,
    /openid-configuration.*200/,
    /POST \/register.*201/,
    /GET \/authorize/,
    /GET \/oauth\/callback/,
    /POST \/token.*200/,
    /more scope: write.*403/,
    /Refreshed the token/,
  ]);
  const side = page.getByRole('region', { name: 'Authorization' });
  await expect(side).toContainText(/Scopes\s*read\s*write\s*Expires\s*in \d+ minutes/);
  await steps.filter({ hasText: 'POST /token' }).first().click();
  await expect(side).toContainText('code_verifier=[masked]');
  await side.getByRole('button', { name: 'Summary' }).click();

  // The command line shares the page's sign-in.
  const { home } = inspector;
  expect((await runCli(['call', 'write', '--', oauth.url], { home })).stdout).toContain('write done');
  await page.getByRole('button', { name: 'Sign out' }).click();
  await expect(page.getByRole('link', { name: 'Sign in' })).toBeVisible();
  await expect(side).toContainText('No token');

  await inspector.stop();
  const files = readdirSync(home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const stored = files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'utf8')).join('');
  expect(stored).toContain('Refreshed the token');
  for (const secret of [...oauth.secrets, inspector.token]) expect(stored).not.toContain(secret);
});

test('takes a client from the connect screen, and explains the step that fails', async ({ page, inspect, own }) => {
  const oauth = await own(startOAuth());
  await inspect();
  await page.getByLabel('Command or URL').fill(oauth.url);
  await page.getByText('Sign-in and certificates').click();
  await page.getByLabel('Client ID').fill(CLIENT.id);
  await page.getByLabel('Client secret').fill('a-mistyped-secret');
  await page.getByLabel("Do not check this server's certificate").check();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Connect', exact: true }).click();

  await expect(page.getByText('Certificate not checked')).toBeVisible();
  expect(await signIn(page)).toMatch(/Could not sign in.*invalid_client/s);
  await page.getByRole('button', { name: 'Show the sign-in steps' }).click();
  const side = page.getByRole('region', { name: 'Authorization' });
  await expect(side).toContainText(
    /Getting a token failed.*401, invalid_client \(\[masked\] is wrong\).*Check the client/,
  );

  await page.getByRole('button', { name: 'Edit and retry' }).click();
  await expect(page.getByLabel('Client secret')).toHaveValue('[masked]');
  await page.getByLabel('Client secret').fill(CLIENT.secret);
  await page.getByLabel('Use client credentials').check();
  await page.getByRole('button', { name: 'Connect', exact: true }).click();
  await expect(side).toContainText(/Access token.*Scopes\s*read/);
});
