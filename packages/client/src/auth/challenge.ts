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

/**
 * The user's scope replaces the server's, but a step-up requests both. Scopes from an earlier grant are always kept.
 */
export function chooseScope(challenge: Challenge, chosen: string | undefined, earlier: Grant | undefined) {
  const needed = challenge.isStepUp ? [chosen, challenge.scope] : [chosen ?? challenge.scope];
  return computeScopeUnion(earlier?.requestedScope ?? earlier?.tokens.scope, ...needed);
}

function adviceOnToken(grant: Grant, resource: string): Translatable {
  const { audience } = tokenFacts(grant);
  if (grant.tokens.access_token.split('.').length !== 3) {
    return msg(
      'auth.opaque-token.advice',
      'The token is not a signed JWT. If the server expects one, set the authorization server to issue JWTs for the resource {resource}. Otherwise, check how the server looks the token up.',
      { resource },
    );
  }
  if (audience?.split(' ').includes(resource)) {
    return msg(
      'auth.right-audience.advice',
      "The token's audience is this server's address. Check what the server expects: the issuer, the keys, the audience and the expiry time.",
    );
  }
  return msg(
    'auth.new-token-refused.advice',
    'Check how the server verifies it: the issuer, the keys, and the audience, which should be {resource}.',
    { resource },
  );
}

function explainRefusedToken({ errorDescription }: Challenge, grant: Grant, resource: string): SignInError {
  const { issuer, audience } = tokenFacts(grant);
  const text = sentences(
    audience
      ? msg(
          'auth.new-token-refused-audience',
          'The server refused the token that {issuer} has just issued for the audience {audience}.',
          { issuer, audience: clip(audience) },
        )
      : msg('auth.new-token-refused', 'The server refused the token that {issuer} has just issued.', { issuer }),
    !!errorDescription && msg('auth.refusal-reason', 'It said: "{reason}".', { reason: clip(errorDescription) }),
  );
  return new SignInError(text, adviceOnToken(grant, resource));
}

/** After a new token was refused, signing in again helps only if there is more scope to request. */
export function assertRetryCanHelp(challenge: Challenge, grant: Grant, resource: string): void {
  const { scope, requestedScope } = tokenFacts(grant);
  if (!challenge.isStepUp) throw explainRefusedToken(challenge, grant, resource);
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
