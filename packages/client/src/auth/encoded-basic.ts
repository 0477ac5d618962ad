import { asObject, parsePlain } from '@mcp-inspect/json';
import type { FetchLike, OAuthClientInformationMixed } from '@modelcontextprotocol/client';

/** Whether form-decoding would change these Basic credentials. */
const needsEncoding = (id: string, secret: string) => /[+%:]/.test(id) || /[+%]/.test(secret);

async function refusesClient(response: Response): Promise<boolean> {
  if (response.ok) return false;
  const { error } = asObject(parsePlain(await response.clone().text()));
  return error === 'invalid_client' || error === 'invalid_request';
}

/**
 * RFC 6749, 2.3.1, form-encodes a client's ID and secret before HTTP Basic. The SDK does not, and only some servers
 * decode them. So credentials that were refused as they are get one more try, encoded.
 */
export function retryingEncoded(
  fetch: FetchLike,
  client: () => OAuthClientInformationMixed | undefined,
  onAccepted: () => void,
): FetchLike {
  return async (url, init) => {
    const response = await fetch(url, init);
    const headers = new Headers(init?.headers);
    const { client_id: id = '', client_secret: secret = '' } = client() ?? {};
    const isBasic = headers.get('authorization')?.startsWith('Basic ');
    if (!isBasic || !needsEncoding(id, secret) || !(await refusesClient(response))) return response;
    headers.set('authorization', `Basic ${btoa(`${encodeURIComponent(id)}:${encodeURIComponent(secret)}`)}`);
    const second = await fetch(url, { ...init, headers });
    if (second.ok) onAccepted();
    return second;
  };
}
