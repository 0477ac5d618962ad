import { asObject, parsePlain } from '@mcp-inspect/json';
import type { TokenFacts } from '@mcp-inspect/trace';
import type { Grant } from './sign-in-host.ts';

/** A much longer lifetime would overflow a Date. */
const LONGEST_LIFE_S = 1e10;

export function expiryOf({ expires_in: seconds }: Grant['tokens']): string | undefined {
  return seconds && Math.abs(seconds) < LONGEST_LIFE_S
    ? new Date(Date.now() + seconds * 1000).toISOString()
    : undefined;
}

/** Reads a JWT's `aud` claim, for display only. The token's signature is not verified. */
function audienceOf(token: string): string | undefined {
  const { aud } = asObject(parsePlain(Buffer.from(token.split('.')[1] ?? '', 'base64url').toString()));
  return aud === undefined ? undefined : [aud].flat().join(' ');
}

/** The details of a grant that are safe to show. */
export const tokenFacts = ({ issuer, client, tokens, requestedScope, expiresAt }: Grant): TokenFacts => ({
  issuer,
  clientId: client.client_id,
  // An authorization server may leave out `scope` if it granted exactly the requested scope.
  scope: tokens.scope ?? requestedScope,
  requestedScope,
  expiresAt,
  audience: audienceOf(tokens.access_token),
  refreshable: tokens.refresh_token !== undefined,
});
