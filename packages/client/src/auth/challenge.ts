import { msg, sentences, type Translatable } from '@mcp-inspect/i18n';
import { clip } from '@mcp-inspect/json';
import { computeScopeUnion, extractWWWAuthenticateParams, isStrictScopeSuperset } from '@modelcontextprotocol/client';
import type { HttpResponse } from '../http/http-client.ts';
import { bearerChallenge, type Refusal } from './refusal.ts';
import { type Grant, SignInError } from './sign-in-host.ts';
import { tokenFacts } from './token-facts.ts';

export type Challenge = ReturnType<typeof extractWWWAuthenticateParams> & { isStepUp: boolean };

export function readChallenge({ headers, status, scrub }: HttpResponse): Challenge {
  const response = new Response(null, { headers: { 'WWW-Authenticate': scrub(bearerChallenge(headers) ?? '') } });
  return { ...extractWWWAuthenticateParams(response), isStepUp: status === 403 };
}

export function describeChallenge({ scope, errorDescription, isStepUp }: Challenge, { token }: Refusal): Translatable {
  const details = errorDescription ? ` (${clip(errorDescription)})` : '';
  if (isStepUp && scope !== undefined) {
    // Translators: {details} is empty, or the server's own explanation in brackets. The same holds below.
    return msg('auth.needs-scope', 'The server needs more scope: {scope}{details}', { scope, details });
  }
  if (isStepUp)
    return msg('auth.needs-unnamed-scope', 'The server needs more scope, but does not say which{details}', { details });
  return token
    ? msg('auth.token-refused', 'The server refused the token{details}', { details })
    : msg('auth.needs-token', 'The server needs a token{details}', { details });
}

/** The user's choice replaces the server's until a step-up. Scopes from an earlier grant are always kept. */
export function chooseScope(challenge: Challenge, chosen: string | undefined, earlier: Grant | undefined) {
  const needed = challenge.isStepUp ? [chosen, challenge.scope] : [chosen ?? challenge.scope];
  return computeScopeUnion(earlier?.requestedScope ?? earlier?.tokens.scope, ...needed);
}

/** After a new token was refused, signing in again helps only if there is more scope to request. */
export function assertRetryCanHelp(challenge: Challenge, grant: Grant, resource: string): void {
  const { issuer, scope, requestedScope, audience } = tokenFacts(grant);
  if (!challenge.isStepUp) {
    throw new SignInError(
      audience
        ? msg(
            'auth.new-token-refused-audience',
            'The server refused the token that {issuer} has just issued for the audience {audience}.',
            { issuer, audience: clip(audience) },
          )
        : msg('auth.new-token-refused', 'The server refused the token that {issuer} has just issued.', { issuer }),
      msg(
        'auth.new-token-refused.advice',
        'Check how the server verifies it: the issuer, the keys, and the audience, which should be {resource}.',
        { resource },
      ),
    );
  }
  if (isStrictScopeSuperset(challenge.scope, requestedScope)) return;
  throw new SignInError(
    sentences(
      challenge.scope === undefined
        ? msg('auth.still-needs-unnamed-scope', 'The server still needs more scope.')
        : msg('auth.still-needs-scope', 'The server still needs {scope}.', { scope: challenge.scope }),
      requestedScope === undefined
        ? msg('auth.no-scope-requested', 'No scope was requested.')
        : msg('auth.scope-requested', 'Requested scope: {scope}.', { scope: requestedScope }),
      scope === undefined
        ? msg('auth.no-scope-granted', 'No scope was granted.')
        : msg('auth.scope-granted', 'Granted scope: {scope}.', { scope }),
    ),
    msg(
      'auth.still-needs-scope.advice',
      'Check that this user and client may have that scope, and that the server reads it from the token.',
    ),
  );
}
