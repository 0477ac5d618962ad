import { clip } from '@mcp-inspect/json/text';
import { computeScopeUnion, extractWWWAuthenticateParams, isStrictScopeSuperset } from '@modelcontextprotocol/client';
import type { HttpResponse } from '../http/http-client.ts';
import { bearerChallenge, type Refusal } from './refusal.ts';
import { type Grant, SignInError } from './sign-in-host.ts';
import { factsOf } from './token-facts.ts';

export type Challenge = ReturnType<typeof extractWWWAuthenticateParams> & { isStepUp: boolean };

export function readChallenge({ headers, status, scrub }: HttpResponse): Challenge {
  const response = new Response(null, { headers: { 'WWW-Authenticate': scrub(bearerChallenge(headers) ?? '') } });
  return { ...extractWWWAuthenticateParams(response), isStepUp: status === 403 };
}

export function describeChallenge({ scope, errorDescription, isStepUp }: Challenge, { token }: Refusal): string {
  const why = errorDescription ? ` (${clip(errorDescription)})` : '';
  if (isStepUp) return `The server wants more scope: ${scope ?? 'it does not say which'}${why}`;
  return `The server ${token ? 'refused the token' : 'wants a token'}${why}`;
}

/** The user's choice replaces the server's until a step-up. What we had before is never given up. */
export function chooseScope(challenge: Challenge, chosen: string | undefined, earlier: Grant | undefined) {
  const needed = challenge.isStepUp ? [chosen, challenge.scope] : [chosen ?? challenge.scope];
  return computeScopeUnion(earlier?.requestedScope ?? earlier?.tokens.scope, ...needed);
}

/** For a request that was refused with a brand-new grant: unless we can ask for more, we would get the same again. */
export function assertWorthTrying(challenge: Challenge, grant: Grant, resource: string): void {
  const { issuer, scope, requestedScope, audience } = factsOf(grant);
  if (!challenge.isStepUp) {
    throw new SignInError(
      `The server refused the token that ${issuer} has just issued${audience ? ` for the audience ${clip(audience)}` : ''}.`,
      `Check how the server verifies it: the issuer, the keys, and the audience, which should be ${resource}.`,
    );
  }
  if (isStrictScopeSuperset(challenge.scope, requestedScope)) return;
  throw new SignInError(
    `The server still wants ${challenge.scope ?? 'more scope'}. We asked for ${requestedScope ?? 'no scope'}, and were granted ${scope ?? 'none'}.`,
    'Check that this user and client may have that scope, and that the server reads it from the token.',
  );
}
