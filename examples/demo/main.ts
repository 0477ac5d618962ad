// A task board on the official SDK that speaks both `initialize` and 2026-07-28.
import { parseArgs } from 'node:util';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { startClock } from './resources.ts';
import { serverForConnection } from './server.ts';

const USAGE = `Options (stdio unless --http is given):
  --http PORT     serve Streamable HTTP on 127.0.0.1; 0 picks a free port
  --modern-only   refuse every revision before 2026-07-28`;

async function main() {
  const { values } = parseArgs({
    options: { http: { type: 'string' }, 'modern-only': { type: 'boolean', default: false } },
  });
  const modernOnly = values['modern-only'];
  startClock();
  if (values.http === undefined) {
    serveStdio(serverForConnection, { legacy: modernOnly ? 'reject' : 'serve' });
    return;
  }
  if (!/^\d+$/.test(values.http)) throw new Error(`--http takes a port number, not "${values.http}".`);
  const { serveHttp } = await import('./http.ts');
  console.error(`Task board listening on ${await serveHttp(Number(values.http), modernOnly)}`);
}

main().catch((error: Error) => {
  console.error(`${error.message}\n\n${USAGE}`);
  process.exitCode = 1;
});
