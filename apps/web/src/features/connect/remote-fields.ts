import type { HeaderList, UrlTarget } from '@mcp-inspect/protocol';

export const EMPTY_REMOTE_FIELDS = {
  bearer: '',
  clientId: '',
  clientSecret: '',
  clientKey: '',
  clientMetadataUrl: '',
  scope: '',
  clientCredentials: false,
  ca: '',
  insecure: false,
};

/** The connect screen's fields for signing in and for certificates. */
export type RemoteFields = typeof EMPTY_REMOTE_FIELDS;

const OAUTH_TEXT_FIELDS = ['clientId', 'clientSecret', 'clientKey', 'clientMetadataUrl', 'scope'] as const;

export function withRemoteFields(target: UrlTarget, fields: RemoteFields): UrlTarget {
  const oauth = [
    ...OAUTH_TEXT_FIELDS.map((name) => [name, fields[name].trim()]),
    ['clientCredentials', fields.clientCredentials],
  ].filter(([, value]) => value);
  const token = fields.bearer.trim().replace(/^Bearer +/i, '');
  const others = target.headers.filter(([name]) => name.toLowerCase() !== 'authorization');
  const headers: HeaderList = token ? [...others, ['Authorization', `Bearer ${token}`]] : target.headers;
  return {
    ...target,
    headers,
    ca: fields.ca.trim() || undefined,
    insecure: fields.insecure || undefined,
    oauth: oauth.length > 0 ? Object.fromEntries(oauth) : undefined,
  };
}

export function remoteFieldsOf({ oauth = {}, ca = '', insecure = false }: UrlTarget): RemoteFields {
  const texts = Object.fromEntries(OAUTH_TEXT_FIELDS.map((name) => [name, oauth[name] ?? '']));
  return { ...EMPTY_REMOTE_FIELDS, ...texts, clientCredentials: oauth.clientCredentials ?? false, ca, insecure };
}
