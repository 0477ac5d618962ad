import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Guard } from '@mcp-inspect/inspector';
import { CALLBACK_PATH, serveCallback, serveStart } from '@mcp-inspect/inspector';
import express, { type Express } from 'express';
import type { PageLanguage } from './page-language.ts';
import { frameSources } from './views.ts';

const CONTENT_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  // The code editor needs inline styles. They cannot leak data, because this policy blocks loads from other origins.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "media-src 'self' data: blob:",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

const SECURITY_HEADERS = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
};

/**
 * Serves the page's static files. They contain no session data: that goes through the socket, which needs the token.
 */
export function createPageApp(guard: Guard, pageFolder: string, language: PageLanguage): Express {
  const app = express().disable('x-powered-by');
  app.use((request, response, next) => {
    response.set(SECURITY_HEADERS);
    response.set('Content-Security-Policy', `${CONTENT_POLICY}; frame-src ${frameSources(request.headers)}`);
    const refusal = request.path === '/socket' ? guard.checkSocket(request.headers) : guard.checkHost(request.headers);
    if (refusal) response.status(403).type('text').send(language.readerOf(request.headers).translate(refusal));
    else next();
  });
  // The page posts here to learn why its WebSocket was refused. The middleware above sends the reason.
  app.post('/socket', (_request, response) => void response.status(204).end());
  app.get('/oauth/start', (request, response) =>
    serveStart(guard, request, response, language.readerOf(request.headers)),
  );
  app.get(CALLBACK_PATH, (request, response) => serveCallback(request, response, language.readerOf(request.headers)));
  app.get(['/', '/index.html'], (request, response) => {
    // At launch the process is busy, and each step of an asynchronous read would wait its turn.
    const html = readFileSync(join(pageFolder, 'index.html'), 'utf8');
    response.set({ 'Cache-Control': 'no-cache', Vary: 'Accept-Language, Cookie' });
    response.send(language.fillPage(html, request.headers));
  });
  // An asset's name has a hash of its content, so a browser need not ask for it again.
  app.use('/assets', express.static(join(pageFolder, 'assets'), { immutable: true, maxAge: '1y' }));
  return app;
}
