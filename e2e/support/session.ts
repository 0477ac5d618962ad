import { onTestFinished } from 'vitest';
import type { SignInHost } from '../../packages/client/src/auth/sign-in-host.ts';
import { Session } from '../../packages/client/src/session.ts';
import type { UrlTarget } from '../../packages/protocol/src/target.ts';
import type { TraceEvent } from '../../packages/trace/src/events.ts';

/** Our client in this process, for what takes more than one command: parallel calls, cancelling, reconnecting. */
export function openSession(target: Partial<UrlTarget> & { url: string; timeoutMs?: number }, signIn?: SignInHost) {
  const session = new Session(
    { headers: [], ...target },
    { name: 'test', version: '1', roots: [] },
    () => new Promise(() => {}),
  );
  const events: TraceEvent[] = [];
  session.signIn = signIn;
  session.recorder.listen((event) => events.push(event));
  onTestFinished(() => session.close());
  const callTool = (name: string) => session.call('tools/call', JSON.stringify({ name }));
  const notes = () => events.flatMap((event) => (event.type === 'note' ? event.text : []));
  return { session, events, callTool, notes };
}
