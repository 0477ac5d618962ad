import { asArray, asObject, asString, parsePlain } from '@mcp-inspect/json/plain';
import { clip } from '@mcp-inspect/json/text';
import type { AuthPurpose } from '@mcp-inspect/trace/events';
import { IssuerMismatchError } from '@modelcontextprotocol/client';
import type { Asked } from './recorded-fetch.ts';
import { SignInError } from './sign-in-host.ts';

const SUBJECTS: Record<AuthPurpose, string> = {
  resource: "Reading the server's resource metadata",
  issuer: "Reading the authorization server's metadata",
  registration: 'Registering as a client',
  token: 'Getting a token',
};

const ADVICE = new Map([
  ['access_denied', 'Access was not granted. Try again, or as another user.'],
  ['invalid_client', "Check the client's ID and its secret or key."],
  ['unauthorized_client', 'Allow this grant type for the client at the authorization server.'],
  ['unsupported_grant_type', 'The authorization server does not offer this way to a token.'],
  ['invalid_grant', 'The code was spent or had expired, or its PKCE verifier or redirect URI was not accepted.'],
  ['invalid_scope', 'Name scopes that this client may have with --scope.'],
  ['invalid_target', "The authorization server does not know this server's address as a resource."],
  ['invalid_redirect_uri', 'Allow our redirect URI there, or use a pre-registered client with --client-id.'],
]);

export function describeOAuthError(code: string, description: string | undefined, what: string): SignInError {
  return new SignInError(`${what} ${clip(code)}${description ? ` (${clip(description)})` : ''}.`, ADVICE.get(code));
}

function explainIssuer({ kind, expected, received }: IssuerMismatchError): SignInError {
  if (kind === 'metadata') {
    return new SignInError(
      `The metadata fetched for ${expected} names another issuer, ${received}.`,
      'The two must be identical. Correct authorization_servers in the resource metadata, or the issuer.',
    );
  }
  const came =
    received === undefined ? 'with no iss, though the metadata promises one' : `from the issuer ${clip(received)}`;
  return new SignInError(
    `The browser came back ${came}. We sent it to ${expected}.`,
    'Such an answer may be forged, so it is not used. Its iss must equal the issuer, character for character.',
  );
}

/** Any error of a flow in words for the user; `last` is the request that the flow had come to. */
export function explain(error: unknown, last: Asked | undefined): SignInError {
  if (error instanceof SignInError) return error;
  if (error instanceof IssuerMismatchError) return explainIssuer(error);
  const { message, issues } = error as Error & { issues?: unknown };
  if (!last) return new SignInError(message);
  const failed = `${SUBJECTS[last.purpose]} failed:`;
  if (last.status === undefined) {
    return new SignInError(
      `${failed} ${message}`,
      `Check that ${last.url} is the right address, as seen from this machine.`,
    );
  }
  const answered = `${failed} ${last.url} answered ${last.status}`;
  const body = asObject(parsePlain(last.text ?? ''));
  const code = asString(body.error);
  if (code) return describeOAuthError(code, asString(body.error_description), `${answered},`);
  if (last.status >= 300) {
    return new SignInError(
      `${answered}.`,
      last.purpose === 'registration' ? 'Use a pre-registered client, with --client-id.' : undefined,
    );
  }
  if (error instanceof SyntaxError) return new SignInError(`${answered}, but not with JSON.`);
  const fields = asArray(issues).map((issue) => asArray(asObject(issue).path).join('.') || 'the whole');
  return new SignInError(
    fields.length > 0 ? `${answered}, with missing or wrong fields: ${fields.join(', ')}.` : message,
  );
}
