import { LATEST_LEGACY_REVISION } from '@mcp-inspect/protocol/spec';
import { isLoopback, type UrlTarget } from '@mcp-inspect/protocol/target';
import { checkResourceAllowed, discoverOAuthServerInfo, type OAuthDiscoveryState } from '@modelcontextprotocol/client';
import type { RecordedFetch } from './recorded-fetch.ts';
import { resourceOf, SignInError } from './sign-in-host.ts';

type Target = UrlTarget & { protocol?: string };

/** The one revision in which a server with no metadata has its endpoints at fixed paths. */
const DEFAULT_ENDPOINTS_REVISION = '2025-03-26';

export const issuerOf = (found: OAuthDiscoveryState): string =>
  found.authorizationServerMetadata?.issuer ?? found.authorizationServerUrl;

function explainMissingMetadata(found: OAuthDiscoveryState, { asked }: RecordedFetch, isNamed: boolean): SignInError {
  if (found.resourceMetadata?.authorization_servers?.length) {
    return new SignInError(
      `The authorization server ${found.authorizationServerUrl} has no metadata at any well-known address.`,
      "Check authorization_servers in the server's resource metadata: it must be the issuer exactly, with its path.",
    );
  }
  const served = asked.find(({ purpose, status }) => purpose === 'resource' && status === 200);
  if (served) {
    return new SignInError(
      `The resource metadata at ${served.url} is not valid.`,
      'It must be JSON, with a URL in "resource" and a list of URLs in "authorization_servers".',
    );
  }
  if (isNamed) {
    return new SignInError(
      `The challenge names resource metadata at ${asked[0]?.url}, which answered ${asked[0]?.status}.`,
      'Serve it there, with no token needed, or correct resource_metadata in WWW-Authenticate.',
    );
  }
  return new SignInError(
    'The server wants authorization, but publishes no OAuth metadata.',
    `If it takes an API key, give it with --bearer TOKEN or as a header. To try OAuth's fixed endpoints, pin protocol ${DEFAULT_ENDPOINTS_REVISION}.`,
  );
}

/** Finds the authorization server, and refuses one that a token must not be asked from. */
export async function discover(target: Target, resourceMetadataUrl: URL | undefined, http: RecordedFetch) {
  const own = resourceOf(target);
  const found = await discoverOAuthServerInfo(own + new URL(target.url).search, {
    resourceMetadataUrl,
    fetchFn: http.fetch,
  });
  const { resourceMetadata = { resource: own }, authorizationServerMetadata: metadata } = found;
  if (!checkResourceAllowed({ requestedResource: own, configuredResource: resourceMetadata.resource })) {
    throw new SignInError(
      `The resource metadata is for ${resourceMetadata.resource}, but we connected to ${own}.`,
      'Connect to that address, or set "resource" to the one that clients use: scheme, host, port and path all count.',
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
      `The OAuth endpoint ${unsafe} is not https.`,
      'Credentials go over plain http to localhost only.',
    );
  }
  // With this the SDK sends `resource` even where the server has no metadata.
  return { ...found, resourceMetadata };
}

/** Spares a person a sign-in that could not succeed. */
export function assertBrowserFlow({ oauth = {}, protocol }: Target, found: OAuthDiscoveryState): void {
  const metadata = found.authorizationServerMetadata;
  if (!metadata) return;
  const mayOmitPkce = protocol !== undefined && protocol < LATEST_LEGACY_REVISION;
  if (!(metadata.code_challenge_methods_supported?.includes('S256') ?? mayOmitPkce)) {
    throw new SignInError(
      `${metadata.issuer} does not list S256 in code_challenge_methods_supported.`,
      `Since ${LATEST_LEGACY_REVISION} clients must then refuse. If it has PKCE and only omits the field, pin protocol 2025-06-18.`,
    );
  }
  const takesDocuments = metadata.client_id_metadata_document_supported === true;
  if (oauth.clientId || metadata.registration_endpoint || (takesDocuments && oauth.clientMetadataUrl)) return;
  throw new SignInError(
    `${metadata.issuer} does not let clients register themselves.`,
    `Register one there, with the redirect URI http://localhost:PORT/oauth/callback, and give its ID with --client-id${takesDocuments ? '; or give a --client-metadata-url' : ''}.`,
  );
}
