import type { ToolServer } from '@mcp-inspect/model/node';
import { labelOf } from '../chats/chat-servers.ts';
import type { ServerSession } from '../sessions/server-session.ts';

export const serverOfEval = (session: ServerSession & { id?: string }): ToolServer => ({
  label: labelOf(session),
  session: session.id,
  client: session.client,
});

/** If the session closes first, it stops the work and waits, so that the work's last events reach the trace. */
export function endBeforeClose({ beforeClose }: ServerSession, stop: () => void, work: Promise<unknown>): void {
  const ended = Promise.allSettled([work]);
  const end = () => {
    stop();
    return ended;
  };
  beforeClose.push(end);
  void ended.then(() => beforeClose.splice(beforeClose.indexOf(end), 1));
}
