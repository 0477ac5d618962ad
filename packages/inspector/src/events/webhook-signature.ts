import { randomBytes } from 'node:crypto';
import { msg, type Translatable } from '@mcp-inspect/i18n';
import { compact, parsePlain } from '@mcp-inspect/json';
import { Webhook } from 'standardwebhooks';

const PREFIX = 'whsec_';
const SIGNED_HEADERS = ['webhook-id', 'webhook-timestamp', 'webhook-signature'];
const TOLERANCE_SECONDS = 300;

export const newSecret = (): string => PREFIX + randomBytes(32).toString('base64');

/** Why a delivery is not signed with this secret as Standard Webhooks demands. Undefined if it is. */
export function findSignatureProblem(
  secret: string,
  headers: Record<string, string>,
  body: Buffer,
): Translatable | undefined {
  const missing = SIGNED_HEADERS.filter((name) => !headers[name]);
  if (missing.length > 0)
    return msg('webhook.unsigned', 'The delivery is not signed. Add these headers: {missing}.', {
      missing: missing.join(', '),
    });
  const timestamp = headers['webhook-timestamp'] ?? '';
  if (!/^\d+$/.test(timestamp) || Math.abs(Date.now() / 1000 - Number(timestamp)) > TOLERANCE_SECONDS) {
    return msg(
      'webhook.stale',
      'The header webhook-timestamp is not within 5 minutes of now. Send the time of each attempt in whole seconds, not milliseconds.',
    );
  }
  function verifies(webhook: Webhook, payload: Buffer | string): boolean {
    try {
      webhook.verify(payload, headers, { jsonParse: false });
      return true;
    } catch {
      return false;
    }
  }
  if (verifies(new Webhook(secret), body)) return undefined;
  // The delivery is refused in any case. The usual mistakes are tried only to name the cause.
  if ([secret, secret.slice(PREFIX.length)].some((key) => verifies(new Webhook(key, { format: 'raw' }), body))) {
    return msg(
      'webhook.undecoded-key',
      'The signature was made with the text of the secret. Remove its prefix, decode the rest from base64, and sign with those bytes.',
    );
  }
  if (parsePlain(body.toString()) !== undefined && verifies(new Webhook(secret), compact(body.toString()))) {
    return msg(
      'webhook.other-bytes',
      'The signature is for the same JSON with other spacing. Write the body once, then sign and send those same bytes.',
    );
  }
  return msg(
    'webhook.wrong-signature',
    'The signature does not match. Send "v1," and the base64 of the HMAC-SHA256 of the id, the timestamp and the body, joined by dots.',
  );
}
