import { msg, type Translatable } from '@mcp-inspect/i18n';
import type { OAuthSettings } from '@mcp-inspect/protocol';
import { findPemProblem } from '../http/pem-file.ts';

const isDocumentUrl = (url: string) => /^https:\/\/[^/]+\/./i.test(url) && URL.canParse(url);
const isPort = (port: number) => Number.isInteger(port) && port >= 0 && port <= 65_535;

export function findOAuthProblem(settings: OAuthSettings = {}): Translatable | undefined {
  const { clientId, clientSecret, clientKey, clientCredentials, clientMetadataUrl, callbackPort } = settings;
  if ((clientSecret || clientCredentials) && !clientId)
    return msg('target.secret-needs-client-id', 'A client secret or client credentials need a client ID.');
  if (clientKey && !clientId) return msg('target.key-needs-client-id', 'A client key needs a client ID.');
  if (clientSecret && clientKey) return msg('target.secret-and-key', 'Give a client secret or a client key, not both.');
  if (clientCredentials && !clientSecret && !clientKey)
    return msg('target.credentials-incomplete', 'Client credentials need a client secret or key.');
  if (clientMetadataUrl && !isDocumentUrl(clientMetadataUrl)) {
    return msg(
      'target.invalid-metadata-url',
      'A client metadata URL must use https and have a path, as in https://example.com/client.json.',
    );
  }
  if (callbackPort !== undefined && !isPort(callbackPort))
    return msg('target.invalid-callback-port', 'The callback port must be a number up to 65535.');
  return findPemProblem(clientKey, 'PRIVATE KEY');
}
