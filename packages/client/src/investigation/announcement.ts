import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { isDebuggerLine } from '@mcp-inspect/trace';
import { isListening } from '../http/is-listening.ts';
import type { Session } from '../session.ts';
import { findEndpoint, USUAL_PATHS } from './endpoints.ts';

const POLL_MS = 200;
const MAX_ADDRESSES = 5;
const STARTUP_WORDS = /running|listening|serving|start(ed|ing)|available|server url|endpoint|bound|监听|启动|运行/i;
/** A proxy prints the address of the server that it connects to, which is not its own. */
const NAMES_OTHER_SERVER = /\b(connect\w*|proxy\w*|upstream|forward\w*|remote)\b|连接/i;
const LOCAL_ADDRESS = /(?<![\w.-])(localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1?\]):(\d{1,5})\b(\/[\w./-]*[\w/])?/i;
const PORT = /(?:\bport|端口)[\s:：=]*(\d{2,5})\b/i;

/** The local address in a log line such as "Listening on port 8000". */
function announcedAddress(colouredLine: string): URL | undefined {
  const line = stripVTControlCharacters(colouredLine);
  if (!STARTUP_WORDS.test(line) || NAMES_OTHER_SERVER.test(line) || isDebuggerLine(line)) return undefined;
  const [, host = 'localhost', port = PORT.exec(line)?.[1], path = ''] = LOCAL_ADDRESS.exec(line) ?? [];
  const url = `http://${host.replace('0.0.0.0', '127.0.0.1').replace('[::]', '[::1]')}:${port}${path}`;
  return URL.canParse(url) ? new URL(url) : undefined;
}

/** Resolves with an address that the session's process has announced, once MCP answers there. */
export async function awaitAnnouncement(session: Session, signal: AbortSignal): Promise<string | undefined> {
  const tried = new Set<string>();
  while (!signal.aborted && tried.size < MAX_ADDRESSES) {
    const { output } = session.conversation.connection.attempt;
    for (const url of output.flatMap(({ text }) => announcedAddress(text) ?? [])) {
      if (signal.aborted || tried.has(url.href) || !(await isListening(url))) continue;
      tried.add(url.href);
      const paths = url.pathname === '/' ? [...USUAL_PATHS, '/'] : [url.pathname, ...USUAL_PATHS];
      const { endpoint, guarded } = await findEndpoint(session, { url: url.href, headers: [] }, paths, signal);
      const path = endpoint ?? guarded;
      if (path) return url.origin + path;
    }
    await sleep(POLL_MS);
  }
  return undefined;
}
