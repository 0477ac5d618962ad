import { msg } from '@mcp-inspect/i18n';
import type { Failure } from '@mcp-inspect/protocol';
import { createFailure } from '@mcp-inspect/protocol';
import type { Session } from '../session.ts';
import { aborted, withTimeout } from '../waiting.ts';
import { awaitAnnouncement } from './announcement.ts';
import { recordFacts } from './investigate.ts';

/** A server may serve both HTTP and stdio, and start HTTP first. So stdio gets this much more time. */
const STDIO_GRACE_MS = 1500;

/** Calls `fail` if a process that does not answer on stdio turns out to serve MCP over HTTP. */
export async function watchSlowStart(
  session: Session,
  negotiationEnded: AbortSignal,
  fail: (failure: Failure) => unknown,
): Promise<void> {
  const announced = await awaitAnnouncement(session, negotiationEnded);
  if (!announced) return;
  await withTimeout(aborted(negotiationEnded), STDIO_GRACE_MS);
  if (negotiationEnded.aborted) return;
  recordFacts(session, { announced });
  fail(
    createFailure(
      'refused',
      msg('launch.listens-on-http', 'The server does not answer on stdio: it listens at {url}.', { url: announced }),
    ),
  );
}
