import type { HeaderList } from '@mcp-inspect/protocol/headers';
import type { HttpResponse } from '../http/http-client.ts';

/** How a new token came: `found` in the store, where another request or process had put it. */
export type Renewal = 'found' | 'refreshed' | 'granted';

/** A 401 or 403, and the request that got it. */
export interface Refusal {
  response: HttpResponse;
  token?: string;
  tried: Renewal[];
  wanted?: AbortSignal;
}

/** The Bearer challenge among a response's, wherever it stands. Empty if there are only others. */
export function bearerChallenge(headers: HeaderList): string | undefined {
  const all = headers.filter(([name]) => name.toLowerCase() === 'www-authenticate').map(([, value]) => value);
  return all.length === 0 ? undefined : (/(?:^|, *)(Bearer\b.*)/i.exec(all.join(', '))?.[1] ?? '');
}
