import { startMock } from './mock-http.ts';
import { inRepo } from './paths.ts';

/** The argv of servers/apps-server.mjs, and the only two addresses that its views try. Both answer anyone. */
export async function startAppListeners() {
  const listen = () =>
    startMock((_, response) => response.writeHead(200, { 'Access-Control-Allow-Origin': '*' }).end('ok'));
  const [undeclared, declared] = await Promise.all([listen(), listen()]);
  return {
    undeclared,
    declared,
    argv: [process.execPath, inRepo('e2e/servers/apps-server.mjs'), undeclared.origin, declared.origin],
    stop: () => Promise.all([undeclared.stop(), declared.stop()]),
  };
}
