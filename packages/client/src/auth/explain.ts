import { errorText, msg, sentences, type Translatable } from '@mcp-inspect/i18n';
import { asArray, asObject, asString, clip, parsePlain } from '@mcp-inspect/json';
import type { AuthPurpose } from '@mcp-inspect/trace';
import { IssuerMismatchError } from '@modelcontextprotocol/client';
import type { OAuthRequest } from './recorded-fetch.ts';
import { SignInError } from './sign-in-host.ts';

const STEP_FAILED: Record<AuthPurpose, Translatable> = {
  resource: msg('auth.resource-step-failed', "Reading the server's resource metadata failed."),
  issuer: msg('auth.issuer-step-failed', "Reading the authorization server's metadata failed."),
  registration: msg('auth.registration-step-failed', 'Registering as a client failed.'),
  token: msg('auth.token-step-failed', 'Getting a token failed.'),
};

const ADVICE_BY_ERROR = new Map<string | undefined, Translatable>([
  ['access_denied', msg('auth.access-denied.advice', 'Access was not granted. Try again, or sign in as another user.')],
  ['invalid_client', msg('auth.invalid-client.advice', "Check the client's ID and its secret or key.")],
  [
    'unauthorized_client',
    msg('auth.unauthorized-client.advice', 'Allow this grant type for the client at the authorization server.'),
  ],
  [
    'unsupported_grant_type',
    msg('auth.unsupported-grant-type.advice', 'The authorization server does not support this grant type.'),
  ],
  [
    'invalid_grant',
    msg(
      'auth.invalid-grant.advice',
      'The code was already used or had expired, or its PKCE verifier or redirect URI was not accepted.',
    ),
  ],
  ['invalid_scope', msg('auth.invalid-scope.advice', 'Use --scope to name scopes that this client may have.')],
  [
    'invalid_redirect_uri',
    msg(
      'auth.invalid-redirect-uri.advice',
      'Allow the redirect URI of mcp-inspect at the authorization server, or use a pre-registered client with --client-id.',
    ),
  ],
]);

const USE_REGISTERED_CLIENT = msg('auth.registration-refused.advice', 'Use a pre-registered client, with --client-id.');

/** What the sign-in asked the authorization server for. */
export interface RequestedAccess {
  resource: string;
  scope?: string;
  /** The authorization server's `scopes_supported`. */
  knownScopes?: string[];
}

function unlistedScopeAdvice({ scope = '', knownScopes }: RequestedAccess): Translatable | undefined {
  const unlisted = scope.split(' ').filter((each) => each && knownScopes && !knownScopes.includes(each));
  if (unlisted.length === 0) return undefined;
  return msg(
    'auth.unlisted-scope.advice',
    'The authorization server does not list {scope} in scopes_supported. Add it there, or use --scope to ask for other scopes.',
    { scope: clip(unlisted.join(' ')) },
  );
}

export function adviceForOAuthError(
  code: string | undefined,
  requestedAccess: RequestedAccess,
): Translatable | undefined {
  const usual = ADVICE_BY_ERROR.get(code);
  if (code === 'invalid_scope' || code === 'invalid_client_metadata')
    return unlistedScopeAdvice(requestedAccess) ?? usual;
  if (code === 'invalid_target') {
    return msg(
      'auth.invalid-target.advice',
      "The authorization server does not know this server's address as a resource. Add {resource} there, as a resource or an API.",
      { resource: requestedAccess.resource },
    );
  }
  if (code !== 'access_denied' || requestedAccess.scope) return usual;
  return sentences(
    usual,
    msg(
      'auth.denied-without-scope.advice',
      'No scope was requested, and some authorization servers refuse that. Name one with --scope, or list it in scopes_supported in the resource metadata.',
    ),
  );
}

/** The authorization server's own words, as in `invalid_scope (Unknown scope)`. */
export function quoteOAuthError(code = '', description = ''): string {
  return [clip(code), description && `(${clip(description)})`].filter(Boolean).join(' ');
}

function explainIssuer({ kind, expected = '', received }: IssuerMismatchError): SignInError {
  if (kind === 'metadata') {
    return new SignInError(
      msg('auth.metadata-issuer-mismatch', 'The metadata fetched for {expected} names another issuer, {received}.', {
        expected,
        received: String(received),
      }),
      msg(
        'auth.metadata-issuer-mismatch.advice',
        'The two must be identical. Correct authorization_servers in the resource metadata, or the issuer.',
      ),
    );
  }
  return new SignInError(
    received === undefined
      ? msg(
          'auth.iss-missing',
          'The browser came back with no iss parameter, but the metadata says that there will be one. The expected issuer is {expected}.',
          { expected },
        )
      : msg(
          'auth.iss-mismatch',
          'The browser came back from the issuer {received}. The expected issuer is {expected}.',
          {
            received: clip(received),
            expected,
          },
        ),
    msg(
      'auth.iss-mismatch.advice',
      'This answer may be forged, so it is not used. Its iss parameter must be exactly the issuer.',
    ),
  );
}

/**
 * Signing in again cannot help while the token endpoint is down. Status 500 does not count as down, because some
 * servers answer 500 to a bad token.
 */
export function assertIssuerIsUp(refresh: OAuthRequest | undefined): void {
  const { url = '', status = 0, noAnswer } = refresh ?? {};
  if (!noAnswer && status <= 500 && status !== 429) return;
  throw new SignInError(
    sentences(
      msg('auth.issuer-down', 'The token could not be refreshed, because the authorization server failed.'),
      noAnswer ?? msg('auth.http-error', '{url} answered {status}.', { url, status }),
    ),
    msg('auth.issuer-down.advice', 'Check the authorization server, or retry later. You are still signed in.'),
  );
}

/** Turns any error of a sign-in into words for the user. `last` is the latest OAuth request that was made. */
export function explain(error: unknown, last: OAuthRequest | undefined, requestedAccess: RequestedAccess): SignInError {
  if (error instanceof SignInError) return error;
  if (error instanceof IssuerMismatchError) return explainIssuer(error);
  if (!last) return new SignInError(errorText(error));
  const { purpose, url, status } = last;
  const failed = (text: Translatable, advice?: Translatable) =>
    new SignInError(sentences(STEP_FAILED[purpose], text), advice);
  if (status === undefined) {
    return failed(
      last.noAnswer ?? errorText(error),
      msg('auth.unreachable.advice', 'Check that {url} is the right address, and that this machine can reach it.', {
        url,
      }),
    );
  }
  const body = asObject(parsePlain(last.text ?? ''));
  const code = asString(body.error);
  const fallbackAdvice = purpose === 'registration' ? USE_REGISTERED_CLIENT : undefined;
  if (code) {
    const reported = quoteOAuthError(code, asString(body.error_description));
    return failed(
      msg('auth.oauth-error', '{url} answered {status}, {error}.', { url, status, error: reported }),
      adviceForOAuthError(code, requestedAccess) ?? fallbackAdvice,
    );
  }
  if (status >= 300) return failed(msg('auth.http-error', '{url} answered {status}.', { url, status }), fallbackAdvice);
  if (error instanceof SyntaxError)
    return failed(msg('auth.not-json', '{url} answered {status}, but not with JSON.', { url, status }));
  const paths = asArray(asObject(error).issues).map((issue) => asArray(asObject(issue).path).join('.'));
  if (paths.length === 0) return new SignInError(errorText(error));
  if (paths.includes(''))
    return failed(msg('auth.not-an-object', '{url} answered {status}, but not with a JSON object.', { url, status }));
  return failed(
    msg('auth.wrong-fields', '{url} answered {status}, with missing or wrong fields: {fields}.', {
      url,
      status,
      fields: paths.join(', '),
    }),
  );
}
