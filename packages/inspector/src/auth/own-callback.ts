import { type Browser, SignInError } from '@mcp-inspect/client/auth/sign-in-host';
import { msg } from '@mcp-inspect/i18n/translatable';
import { listen } from '../loopback/listen.ts';
import { BrowserTrip, CALLBACK_PATH } from './browser-trip.ts';
import { serveCallback } from './routes.ts';

/** For a command with no page: a port that serves the callback alone, until the sign-in ends. */
export async function awaitBrowserOn(port: number | undefined, show: (link: URL) => void): Promise<Browser> {
  const bound = await listen({ port }).catch(() => {
    throw new SignInError(
      msg('auth.callback-port-unavailable', 'Cannot listen for the browser on port {port}.', { port: String(port) }),
      msg('auth.callback-port-unavailable.advice', 'Choose another port with --callback-port.'),
    );
  });
  const trip = new BrowserTrip();
  for (const server of bound.servers) {
    server.on('request', (request, response) => {
      if (request.url?.split('?')[0] === CALLBACK_PATH) void serveCallback(request, response);
      else response.writeHead(404, { Connection: 'close' }).end();
    });
    // A browser opens spare connections, which would keep the command from ending.
    server.on('connection', (socket) => socket.unref());
    void trip.ended.promise.then(() => server.close());
  }
  trip.begin(`http://localhost:${bound.port}`);
  void trip.destination.promise.then(show);
  return trip;
}
