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
 * RFC 6749, 2.3.1, requires a client's ID and secret to be form-encoded for HTTP Basic. The SDK does not encode them,
 * and only some servers decode them. So if the plain credentials are refused, this retries once with encoded ones.
 */
export function withEncodedBasicRetry(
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
