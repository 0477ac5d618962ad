import type { OAuthSettings } from '@mcp-inspect/protocol/target';
import { findPemProblem } from '../http/pem-file.ts';

const isDocumentUrl = (url: string) => /^https:\/\/[^/]+\/./i.test(url) && URL.canParse(url);
const isPort = (port: number) => Number.isInteger(port) && port >= 0 && port <= 65_535;

export function findOAuthProblem(settings: OAuthSettings = {}): string | undefined {
  const { clientId, clientSecret, clientKey, clientCredentials, clientMetadataUrl, callbackPort } = settings;
  if ((clientSecret || clientCredentials) && !clientId)
    return 'A client secret or client credentials need a client ID.';
  if (clientKey && !clientId) return 'A client key needs a client ID.';
  if (clientSecret && clientKey) return 'Give a client secret or a client key, not both.';
  if (clientCredentials && !clientSecret && !clientKey) return 'Client credentials need a client secret or key.';
  if (clientMetadataUrl && !isDocumentUrl(clientMetadataUrl)) {
    return 'A client metadata URL is https and has a path, as in https://example.com/client.json.';
  }
  if (callbackPort !== undefined && !isPort(callbackPort)) return 'The callback port is a number up to 65535.';
  return findPemProblem(clientKey, 'PRIVATE KEY');
}
