// Serves the views of MCP Apps. A view is a server's code, so it never runs on the page's origin.
import type { IncomingHttpHeaders } from 'node:http';
import type { Guard, Inspector } from '@mcp-inspect/inspector';
import { asObject } from '@mcp-inspect/json';
import express, { type ErrorRequestHandler, type Express, type Request } from 'express';

const VIEW_HOST = /^([\da-f]{32})\.localhost(:\d+)?$/i;
const MAX_REPORT = '100kb';
const HEADERS = {
  'Content-Security-Policy': "default-src 'none'; sandbox",
  'Cache-Control': 'no-store',
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
  'X-DNS-Prefetch-Control': 'off',
};

/**
 * The key in a view's own host name. These names are not among the guard's hosts: there, a view would pass the
 * socket's Origin check.
 */
export const viewKeyOf = ({ host = '' }: IncomingHttpHeaders): string | undefined => VIEW_HOST.exec(host)?.[1];

/** The page may frame only views, which also stops a view from taking its own frame to another address. */
export function frameSources({ host = '' }: IncomingHttpHeaders): string {
  return `'self' http://*.localhost${/:\d+$/.exec(host)?.[0] ?? ''}`;
}

/** Answers everything on a view's own host name, and `/view/` on the page's, where a view gets an opaque origin. */
export function createViewApp(guard: Guard, inspector: Inspector): Express {
  function viewOf({ headers, params }: Request<{ key: string }>) {
    const ownKey = viewKeyOf(headers);
    return (ownKey ? ownKey === params.key : !guard.checkHost(headers)) ? inspector.findView(params.key) : undefined;
  }
  const refuse: ErrorRequestHandler = (_error, _request, response, _next) => void response.status(400).end();

  return express()
    .disable('x-powered-by')
    .disable('etag')
    .use((_request, response, next) => {
      response.set(HEADERS);
      next();
    })
    .get('/view/:key', (request, response, next) => {
      const served = viewOf(request)?.serve(!viewKeyOf(request.headers));
      if (served) response.set('Content-Security-Policy', served.policy).type('html').send(served.html);
      else next();
    })
    .post(
      '/view/:key',
      express.json({ type: 'application/csp-report', limit: MAX_REPORT }),
      (request, response, next) => {
        const view = request.body && viewOf(request);
        if (!view) return next();
        view.events.violation(asObject(asObject(request.body)['csp-report']));
        response.status(204).end();
      },
    )
    .use((_request, response) => void response.status(404).end())
    .use(refuse);
}
