import type { IncomingMessage } from 'node:http';
import { asUtf8, headersOf } from '@mcp-inspect/client';
import { type HeaderList, mergeHeaders } from '@mcp-inspect/protocol';

/** Hop-by-hop headers, which a proxy must not forward. */
const HOP_BY_HOP = /^(connection|keep-alive|proxy-.*|te|trailer|transfer-encoding|upgrade|expect|host)$/i;

export const without = (headers: HeaderList, names: RegExp): HeaderList =>
  headers.filter(([name]) => !names.test(name));

/** Turns an address on the server's origin into a path, so that it leads to the tap. Other addresses are unchanged. */
export function toTapPath(address: string, base: URL): string {
  const url = URL.canParse(address, base) ? new URL(address, base) : undefined;
  return url?.origin === base.origin ? url.pathname + url.search : address;
}

/** The host's headers, without compression, which would hide the frames. */
export function headersToServer(request: IncomingMessage, server: URL, added: HeaderList): HeaderList {
  const own = without(without(headersOf(request), HOP_BY_HOP), /^(accept-encoding|content-length)$/i).map(
    ([name, value]): HeaderList[0] =>
      /^origin$/i.test(name) && value === `http://${request.headers.host}` ? [name, server.origin] : [name, value],
  );
  // Only the added headers need encoding. The host's headers were read as latin1, so their bytes are unchanged.
  return mergeHeaders(own, asUtf8(added));
}

/** The server's headers. A redirect, as from /mcp to /mcp/, is rewritten so that the host does not bypass the tap. */
export function headersToHost(response: IncomingMessage, url: URL): HeaderList {
  return without(headersOf(response), HOP_BY_HOP).map(([name, value]) => [
    name,
    /^location$/i.test(name) ? toTapPath(value, url) : value,
  ]);
}
