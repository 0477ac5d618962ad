import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Guard } from '../loopback/guard.ts';
import { BrowserTrip } from './browser-trip.ts';

const STYLE =
  ':root{color-scheme:light dark}body{font:15px/1.5 system-ui,sans-serif;max-width:36rem;margin:22vh auto;padding:0 1.5rem;overflow-wrap:anywhere}h1{font-size:1.25rem;margin:0}';
const NOT_AWAITED = 'It was cancelled or already used, or mcp-inspect was restarted. Start again from mcp-inspect.';

const escapeHtml = (text: string) => text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
const queryOf = ({ url = '' }: IncomingMessage) => new URLSearchParams(url.slice(url.indexOf('?') + 1));

function tell(response: ServerResponse, status: number, title: string, text: string): void {
  response.writeHead(status, {
    'Content-Type': 'text/html; charset=utf-8',
    'Content-Security-Policy': "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'",
    'Cache-Control': 'no-store',
    Connection: 'close',
  });
  response.end(
    `<!doctype html><html lang="en"><title>${title} · mcp-inspect</title><style>${STYLE}</style><main><h1>${title}</h1><p>${escapeHtml(text)}</p></main></html>`,
  );
}

/** The page's Sign in link leads here, and on to the authorization server. */
export async function serveStart(guard: Guard, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const query = queryOf(request);
  const origin = query.get('origin') ?? '';
  const trip = BrowserTrip.withTicket(query.get('ticket') ?? '');
  if (!trip) return tell(response, 400, 'No such sign-in', NOT_AWAITED);
  const refusal = guard.checkOrigin({ host: request.headers.host, origin });
  if (refusal) return tell(response, 403, 'Could not sign in', refusal);
  trip.begin(origin);
  const next = await Promise.race([trip.ended.promise, trip.destination.promise]);
  if (next instanceof URL) response.writeHead(302, { Location: next.href, 'Cache-Control': 'no-store' }).end();
  else tell(response, 400, 'Could not sign in', next?.english ?? NOT_AWAITED);
}

export async function serveCallback(request: IncomingMessage, response: ServerResponse): Promise<void> {
  const trip = BrowserTrip.takeCallback(queryOf(request));
  if (!trip)
    return tell(
      response,
      400,
      'No such sign-in',
      `${NOT_AWAITED} If this repeats, the authorization server drops our state parameter.`,
    );
  const problem = await trip.ended.promise;
  if (problem) tell(response, 400, 'Could not sign in', problem.english);
  else tell(response, 200, 'Signed in', 'You can close this tab and go back to mcp-inspect.');
}
