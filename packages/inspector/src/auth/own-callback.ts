import { type Browser, SignInError } from '@mcp-inspect/client';
import { msg } from '@mcp-inspect/i18n';
import { listen } from '../loopback/listen.ts';
import { BrowserRedirect, CALLBACK_PATH } from './browser-redirect.ts';
import { type Reader, serveCallback } from './routes.ts';

/**
 * For commands that have no web page. Listens on a port that serves only the OAuth callback, until the sign-in ends.
 */
export async function listenForCallback(
  port: number | undefined,
  show: (link: URL) => void,
  reader: Reader,
): Promise<Browser> {
  const bound = await listen({ port }).catch(() => {
    throw new SignInError(
      msg('auth.callback-port-unavailable', 'Cannot listen for the browser on port {port}.', { port: String(port) }),
      msg('auth.callback-port-unavailable.advice', 'Choose another port with --callback-port.'),
    );
  });
  const redirect = new BrowserRedirect();
  for (const server of bound.servers) {
    server.on('request', (request, response) => {
      if (request.url?.split('?')[0] === CALLBACK_PATH) void serveCallback(request, response, reader);
      else response.writeHead(404, { Connection: 'close' }).end();
    });
    // A browser opens spare connections, which would keep the command from ending.
    server.on('connection', (socket) => socket.unref());
    void redirect.ended.promise.then(() => server.close());
  }
  redirect.begin(`http://localhost:${bound.port}`);
  void redirect.destination.promise.then(show);
  return redirect;
}
