import { createHmac } from 'node:crypto';
import type { OAuthSettings } from '@mcp-inspect/protocol';
import { readPemBlocks } from '../http/pem-file.ts';
import type { Grant, GrantStore } from './sign-in-host.ts';

/** A digest that shows which client secret or key obtained a token, so that the secret or key need not be stored. */
export function credentialDigest({ clientSecret, clientKey }: OAuthSettings, token: string): string | undefined {
  const credential = clientKey ? readPemBlocks(clientKey, 'PRIVATE KEY').join('') : clientSecret;
  return credential ? createHmac('sha256', credential).update(token).digest('hex') : undefined;
}

/**
 * The latest grant, unless it was obtained with a different secret or key. Reusing such a grant would hide a mistake in
 * the current credentials.
 */
export function usableGrant(store: GrantStore, settings: OAuthSettings = {}): Grant | undefined {
  const [grant] = store.read();
  // Older files have no digest. Keep such a grant if a new one would need the user to sign in again.
  if (!grant || (grant.credentialDigest === undefined && !settings.clientCredentials)) return grant;
  const given = credentialDigest(settings, grant.tokens.access_token);
  return given === undefined || given === grant.credentialDigest ? grant : undefined;
}
