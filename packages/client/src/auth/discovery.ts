import { msg, sentences } from '@mcp-inspect/i18n';
import { isLoopback, LATEST_LEGACY_REVISION, type UrlTarget } from '@mcp-inspect/protocol';
import { checkResourceAllowed, discoverOAuthServerInfo, type OAuthDiscoveryState } from '@modelcontextprotocol/client';
import type { RecordedFetch } from './recorded-fetch.ts';
import { resourceOf, SignInError } from './sign-in-host.ts';

type Target = UrlTarget & { protocol?: string };

/** The one revision in which a server with no metadata has its endpoints at fixed paths. */
const DEFAULT_ENDPOINTS_REVISION = '2025-03-26';

export const issuerOf = (found: OAuthDiscoveryState): string =>
  found.authorizationServerMetadata?.issuer ?? found.authorizationServerUrl;

function explainMissingMetadata(
  found: OAuthDiscoveryState,
  { requests }: RecordedFetch,
  isUrlFromChallenge: boolean,
): SignInError {
  if (found.resourceMetadata?.authorization_servers?.length) {
    return new SignInError(
      msg('auth.no-issuer-metadata', 'The authorization server {url} has no metadata at any well-known address.', {
        url: found.authorizationServerUrl,
      }),
      msg(
        'auth.no-issuer-metadata.advice',
        "Check authorization_servers in the server's resource metadata. It must be exactly the issuer, including its path.",
      ),
    );
  }
  const served = requests.find(({ purpose, status }) => purpose === 'resource' && status === 200);
  if (served) {
    return new SignInError(
      msg('auth.invalid-resource-metadata', 'The resource metadata at {url} is not valid.', { url: served.url }),
      msg(
        'auth.invalid-resource-metadata.advice',
        'It must be JSON, with a URL in "resource" and a list of URLs in "authorization_servers".',
      ),
    );
  }
  if (isUrlFromChallenge) {
    return new SignInError(
      msg(
        'auth.resource-metadata-unavailable',
        'The WWW-Authenticate header names resource metadata at {url}, which answered {status}.',
        { url: String(requests[0]?.url), status: String(requests[0]?.status) },
      ),
      msg(
        'auth.resource-metadata-unavailable.advice',
        'Serve the metadata there without asking for a token, or correct resource_metadata in WWW-Authenticate.',
      ),
    );
  }
  return new SignInError(
    msg('auth.no-metadata', 'The server needs authorization, but publishes no OAuth metadata.'),
    msg(
      'auth.no-metadata.advice',
      'If it takes an API key, give it with --bearer TOKEN or as a header. To try the default OAuth endpoints, choose protocol version {version}.',
      { version: DEFAULT_ENDPOINTS_REVISION },
    ),
  );
}

/** Finds the authorization server, and throws if it is not safe to request a token from it. */
export async function discover(target: Target, resourceMetadataUrl: URL | undefined, http: RecordedFetch) {
  const serverResource = resourceOf(target);
  const found = await discoverOAuthServerInfo(serverResource + new URL(target.url).search, {
    resourceMetadataUrl,
    fetchFn: http.fetch,
  });
  const { resourceMetadata = { resource: serverResource }, authorizationServerMetadata: metadata } = found;
  if (!checkResourceAllowed({ requestedResource: serverResource, configuredResource: resourceMetadata.resource })) {
    throw new SignInError(
      msg('auth.wrong-resource', 'The resource metadata is for {resource}, but the connection is to {url}.', {
        resource: resourceMetadata.resource,
        url: serverResource,
      }),
      msg(
        'auth.wrong-resource.advice',
        'Connect to that address, or set "resource" to the address that clients use. The scheme, host, port and path must all match.',
      ),
    );
  }
  if (!metadata && target.protocol !== DEFAULT_ENDPOINTS_REVISION)
    throw explainMissingMetadata(found, http, resourceMetadataUrl !== undefined);
  const endpoints = metadata
    ? [metadata.token_endpoint, metadata.authorization_endpoint]
    : [found.authorizationServerUrl];
  const isSafe = (url: URL) => url.protocol === 'https:' || (url.protocol === 'http:' && isLoopback(url.hostname));
  const unsafe = endpoints.find((endpoint) => endpoint && !isSafe(new URL(endpoint)));
  if (unsafe) {
    throw new SignInError(
      msg('auth.insecure-endpoint', 'The OAuth endpoint {url} is not https.', { url: unsafe }),
      msg(
        'auth.insecure-endpoint.advice',
        'Serve it over https. Credentials are sent over plain http only to localhost.',
      ),
    );
  }
  // With the default `resourceMetadata`, the SDK sends `resource` even if the server has no metadata.
  return { ...found, resourceMetadata };
}

/** Fails before the browser opens if the sign-in cannot succeed. */
export function assertBrowserFlow({ oauth = {}, protocol }: Target, found: OAuthDiscoveryState): void {
  const metadata = found.authorizationServerMetadata;
  if (!metadata) return;
  const mayOmitPkce = protocol !== undefined && protocol < LATEST_LEGACY_REVISION;
  if (!(metadata.code_challenge_methods_supported?.includes('S256') ?? mayOmitPkce)) {
    throw new SignInError(
      msg('auth.no-pkce', '{issuer} does not list S256 in code_challenge_methods_supported.', {
        issuer: metadata.issuer,
      }),
      msg(
        'auth.no-pkce.advice',
        'Since protocol version {version}, clients must refuse such a server. If it supports PKCE and only leaves out the field, choose protocol version 2025-06-18.',
        { version: LATEST_LEGACY_REVISION },
      ),
    );
  }
  const supportsMetadataDocuments = metadata.client_id_metadata_document_supported === true;
  if (oauth.clientId || metadata.registration_endpoint || (supportsMetadataDocuments && oauth.clientMetadataUrl))
    return;
  throw new SignInError(
    msg('auth.no-registration', '{issuer} does not let clients register themselves.', { issuer: metadata.issuer }),
    sentences(
      msg(
        'auth.no-registration.advice',
        'Register a client there, with the redirect URI http://localhost:PORT/oauth/callback, and give its ID with --client-id.',
      ),
      supportsMetadataDocuments && msg('auth.no-registration.metadata-url-advice', 'Or give a --client-metadata-url.'),
    ),
  );
}
