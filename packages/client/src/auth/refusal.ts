import type { HeaderList } from '@mcp-inspect/protocol';
import type { HttpResponse } from '../http/http-client.ts';

/** How a new token was obtained. `found` means that another request or process had already stored it. */
export type Renewal = 'found' | 'refreshed' | 'granted';

/** A 401 or 403, and the request that got it. */
export interface Refusal {
  response: HttpResponse;
  token?: string;
  tried: Renewal[];
  /** Aborts when nobody waits for the request any more. */
  callerSignal?: AbortSignal;
}

/** A response's Bearer challenge. Empty if it has only other challenges, and undefined if it has none. */
export function bearerChallenge(headers: HeaderList): string | undefined {
  const all = headers.filter(([name]) => name.toLowerCase() === 'www-authenticate').map(([, value]) => value);
  return all.length === 0 ? undefined : (/(?:^|, *)(Bearer\b.*)/i.exec(all.join(', '))?.[1] ?? '');
}
