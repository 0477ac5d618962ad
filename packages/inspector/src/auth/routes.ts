import type { IncomingMessage, ServerResponse } from 'node:http';
import { msg, sentences, type Translatable } from '@mcp-inspect/i18n';
import type { Guard } from '../loopback/guard.ts';
import { BrowserRedirect } from './browser-redirect.ts';

const STYLE =
  ':root{color-scheme:light dark}body{font:15px/1.5 system-ui,sans-serif;max-width:36rem;margin:22vh auto;padding:0 1.5rem;overflow-wrap:anywhere}h1{font-size:1.25rem;margin:0}';
const UNKNOWN_TITLE = msg('sign-in-page.unknown', 'No such sign-in');
const FAILED_TITLE = msg('sign-in-page.failed', 'Could not sign in');
const NOT_PENDING = msg(
  'sign-in-page.not-pending',
  'This sign-in was cancelled or already used, or mcp-inspect was restarted. Start again from mcp-inspect.',
);

/** Supplied by the app, which knows the language. */
export interface Reader {
  language: string;
  translate(text: Translatable): string;
}

const escapeHtml = (text: string) => text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
const queryOf = ({ url = '' }: IncomingMessage) => new URLSearchParams(url.slice(url.indexOf('?') + 1));

function sendPage(
  response: ServerResponse,
  { language, translate }: Reader,
  status: number,
  heading: Translatable,
  body: Translatable,
): void {
  const title = escapeHtml(translate(heading));
  response.writeHead(status, {
    'Content-Type': 'text/html; charset=utf-8',
    'Content-Security-Policy': "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'",
    'Cache-Control': 'no-store',
    Connection: 'close',
  });
  response.end(
    `<!doctype html><html lang="${language}"><title>${title} · mcp-inspect</title><style>${STYLE}</style><main><h1>${title}</h1><p>${escapeHtml(translate(body))}</p></main></html>`,
  );
}

/** Handles the page's Sign in link by redirecting to the authorization server. */
export async function serveStart(
  guard: Guard,
  request: IncomingMessage,
  response: ServerResponse,
  reader: Reader,
): Promise<void> {
  const query = queryOf(request);
  const origin = query.get('origin') ?? '';
  const redirect = BrowserRedirect.withTicket(query.get('ticket') ?? '');
  if (!redirect) return sendPage(response, reader, 400, UNKNOWN_TITLE, NOT_PENDING);
  const refusal = guard.checkOrigin({ host: request.headers.host, origin });
  if (refusal) return sendPage(response, reader, 403, FAILED_TITLE, refusal);
  redirect.begin(origin);
  const next = await Promise.race([redirect.ended.promise, redirect.destination.promise]);
  if (next instanceof URL) response.writeHead(302, { Location: next.href, 'Cache-Control': 'no-store' }).end();
  else sendPage(response, reader, 400, FAILED_TITLE, next ?? NOT_PENDING);
}

export async function serveCallback(request: IncomingMessage, response: ServerResponse, reader: Reader): Promise<void> {
  const redirect = BrowserRedirect.takeCallback(queryOf(request));
  if (!redirect)
    return sendPage(
      response,
      reader,
      400,
      UNKNOWN_TITLE,
      sentences(
        NOT_PENDING,
        msg(
          'sign-in-page.state-dropped',
          'If this happens again, the authorization server is not returning the state parameter.',
        ),
      ),
    );
  const problem = await redirect.ended.promise;
  if (problem) sendPage(response, reader, 400, FAILED_TITLE, problem);
  else
    sendPage(
      response,
      reader,
      200,
      msg('sign-in-page.done', 'Signed in'),
      msg('sign-in-page.close-tab', 'You can close this tab and go back to mcp-inspect.'),
    );
}
