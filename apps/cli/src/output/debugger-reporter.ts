import type { Session } from '@mcp-inspect/client';
import type { Debugger } from '@mcp-inspect/trace';

/** Says once for each process that it has a debugger. Node reports by itself who attaches and detaches. */
export function reportDebugger(client: Session): void {
  let reported: Debugger['state'] | undefined;
  client.conversation.observe(() => {
    const found = client.conversation.debugger;
    if (!found) reported = undefined;
    else if (
      reported === undefined ||
      (reported !== found.state && (reported === 'guessed' || found.state === 'failed'))
    ) {
      // Node confirms a guess at once, with its port.
      if (found.runtime === 'node' && found.state === 'guessed') return;
      reported = found.state;
      void import('./debugger.ts').then(({ printDebugger }) => printDebugger(found, client.target.timeoutMs));
    }
  });
}
