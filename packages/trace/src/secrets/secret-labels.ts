import { msg, type Translatable, verbatim } from '@mcp-inspect/i18n';

/** By the `what` that an export stores, which stays English. */
const LABELS: Record<string, Translatable> = {
  'private key': msg('secret.private-key', 'private key'),
  'bearer token': msg('secret.bearer-token', 'bearer token'),
  'basic credentials': msg('secret.basic-credentials', 'basic credentials'),
  'token in a URL': msg('secret.token-in-url', 'token in a URL'),
  'password in a URL': msg('secret.password-in-url', 'password in a URL'),
  'key in a URL': msg('secret.key-in-url', 'key in a URL'),
  'secret argument': msg('secret.argument', 'secret argument'),
  'API key': msg('secret.api-key', 'API key'),
  'webhook secret': msg('secret.webhook', 'webhook secret'),
  'cloud access key': msg('secret.cloud-key', 'cloud access key'),
  'access token': msg('secret.access-token', 'access token'),
  'client secret': msg('secret.client', 'client secret'),
  'secret from a config': msg('secret.from-config', 'secret from a config'),
  'secret on a wrapped line': msg('secret.wrapped', 'secret on a wrapped line'),
};

/** A kind of secret in words. The name of a field, such as `password`, stays as it is. */
export function secretLabel(what: string): Translatable {
  const limit = /^secrets past the limit of (\d+),/.exec(what)?.[1];
  if (limit)
    return msg('secret.past-limit', 'secrets past the limit of {limit}, which may be repeated elsewhere', { limit });
  return (Object.hasOwn(LABELS, what) && LABELS[what]) || verbatim(what);
}
