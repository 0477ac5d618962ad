import { msg, sentences, type Translatable } from '@mcp-inspect/i18n';
import { asNumber, asObject, asString, clip, type PlainObject } from '@mcp-inspect/json';
import { INVALID_PARAMS } from '@mcp-inspect/protocol';

const FORBIDDEN = -32024;
const CALLBACK_FAILED = -32027;

const errorParams = ({ code, message }: PlainObject) => ({
  code: String(asNumber(code) ?? '?'),
  reason: clip(asString(message) ?? ''),
});

export const describeTermination = (error: PlainObject): Translatable =>
  msg('events.terminated', 'The server ended the subscription with error {code}, “{reason}”.', errorParams(error));

function adviceForWebhook({ code, message, data }: PlainObject, url: string): Translatable | undefined {
  const { origin, protocol } = new URL(url);
  if (code === INVALID_PARAMS && asString(message)?.includes('trustedOrigins')) {
    return msg(
      'events.untrusted-origin',
      'The TypeScript SDK posts only to public https addresses. While you develop, add `{option}` to the options of `EventsExtension`. Then restart the server, and subscribe again.',
      { option: `trustedOrigins: ["${origin}"]` },
    );
  }
  if (code === INVALID_PARAMS && protocol === 'http:') {
    return msg(
      'events.maybe-http',
      'If the arguments are right, the server may accept only https callbacks. Allow {origin} while you develop, or give a public address.',
      { origin },
    );
  }
  if (code === FORBIDDEN)
    return msg(
      'events.needs-principal',
      'A webhook needs a signed-in user who may see these events. In the TypeScript SDK, `getPrincipal` names that user.',
    );
  if (code !== CALLBACK_FAILED) return undefined;
  return ['connection_refused', 'timeout', 'tls_error'].includes(String(asObject(data).reason))
    ? msg(
        'events.callback-unreachable',
        'The server did not reach {origin}. From another machine or a container it needs a public address that forwards to the receiver.',
        { origin },
      )
    : msg('events.challenge-failed', 'The challenge failed. If it reached the receiver, its row in the log says why.');
}

/** A server's error for a subscription, with the fix if one is known. `url` is the callback of a webhook. */
export const describeRefusal = (error: PlainObject, url?: string): Translatable =>
  sentences(
    msg('events.refused', 'The server answered with error {code}, “{reason}”.', errorParams(error)),
    url ? adviceForWebhook(error, url) : undefined,
  );
