import { createPrivateKey, randomBytes } from 'node:crypto';
import { msg } from '@mcp-inspect/i18n';
import type { OAuthSettings } from '@mcp-inspect/protocol';
import {
  createPrivateKeyJwtAuth,
  type OAuthClientMetadata,
  type OAuthClientProvider,
  type OAuthDiscoveryState,
  type StoredOAuthClientInformation,
  type StoredOAuthTokens,
} from '@modelcontextprotocol/client';
import { readPemBlocks } from '../http/pem-file.ts';
import { SignInError } from './sign-in-host.ts';

/**
 * In order of preference. Basic is last: the Python SDK's token endpoint offers it, but then cannot find the client ID.
 */
const AUTH_METHODS = ['none', 'client_secret_post', 'client_secret_basic'];
const CURVE_ALGORITHMS: Record<string, string> = { prime256v1: 'ES256', secp384r1: 'ES384', secp521r1: 'ES512' };

function signWithKey(clientId: string, path: string): OAuthClientProvider['addClientAuthentication'] {
  const key = createPrivateKey(readPemBlocks(path, 'PRIVATE KEY').join(''));
  const alg = key.asymmetricKeyType === 'rsa' ? 'RS256' : CURVE_ALGORITHMS[key.asymmetricKeyDetails?.namedCurve ?? ''];
  if (!alg)
    throw new SignInError(
      msg(
        'auth.unsupported-key',
        'The key in {path} is not supported. Use an RSA key, or an EC key on the curve P-256, P-384 or P-521.',
        { path },
      ),
    );
  const privateKey = String(key.export({ type: 'pkcs8', format: 'pem' }));
  return createPrivateKeyJwtAuth({ issuer: clientId, subject: clientId, privateKey, alg });
}

/** Thrown to stop the SDK from retrying, because the retry would reuse an authorization code or a refresh token. */
class TokenRefused extends Error {}

/** The SDK's state for one attempt to get a token. Each challenge gets a new one, so metadata is never stale. */
export class Provider implements OAuthClientProvider {
  readonly sdkLogger = { warn() {} };
  readonly clientMetadataUrl?: string;
  readonly addClientAuthentication: OAuthClientProvider['addClientAuthentication'];
  readonly expectedState = randomBytes(24).toString('base64url');
  client?: StoredOAuthClientInformation;
  /** The tokens to refresh. */
  currentTokens?: StoredOAuthTokens;
  issued?: StoredOAuthTokens;
  authorizationUrl?: URL;
  private verifier = '';

  constructor(
    private readonly settings: OAuthSettings,
    private readonly discovery: OAuthDiscoveryState,
    /** Absent for client credentials. */
    readonly redirectUrl: string | undefined,
  ) {
    const { clientId, clientKey, clientMetadataUrl } = settings;
    this.clientMetadataUrl = clientMetadataUrl;
    this.addClientAuthentication = clientId && clientKey ? signWithKey(clientId, clientKey) : undefined;
  }

  get clientMetadata(): OAuthClientMetadata {
    if (!this.redirectUrl) return { redirect_uris: [], grant_types: ['client_credentials'] };
    const supported = this.discovery.authorizationServerMetadata?.token_endpoint_auth_methods_supported ?? AUTH_METHODS;
    return {
      client_name: 'mcp-inspect',
      redirect_uris: [this.redirectUrl],
      grant_types: ['authorization_code', 'refresh_token'],
      response_types: ['code'],
      token_endpoint_auth_method: AUTH_METHODS.find((method) => supported.includes(method)),
    };
  }

  clientInformation(context?: { issuer: string }): StoredOAuthClientInformation | undefined {
    const { clientId, clientSecret } = this.settings;
    return clientId ? { client_id: clientId, client_secret: clientSecret, issuer: context?.issuer } : this.client;
  }

  saveClientInformation(client: StoredOAuthClientInformation): void {
    this.client = client;
  }

  saveTokens(tokens: StoredOAuthTokens): void {
    this.issued = tokens;
  }

  redirectToAuthorization(url: URL): void {
    this.authorizationUrl = url;
  }

  saveCodeVerifier(verifier: string): void {
    this.verifier = verifier;
  }

  prepareTokenRequest(scope?: string): URLSearchParams | undefined {
    if (this.redirectUrl) return undefined;
    return new URLSearchParams({ grant_type: 'client_credentials', ...(scope && { scope }) });
  }

  invalidateCredentials(): never {
    throw new TokenRefused();
  }

  tokens = () => this.currentTokens;
  state = () => this.expectedState;
  codeVerifier = () => this.verifier;
  discoveryState = () => this.discovery;
}
