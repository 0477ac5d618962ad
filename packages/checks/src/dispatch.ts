import type { Observer } from '@mcp-inspect/trace';
import type { Watcher } from './rule.ts';

type Hook = (subject: unknown, frame?: unknown) => void;

/** Passes each event to the hooks that want it. A hook that throws still gets later events. */
export function dispatcher(watchers: Watcher[], onError: (index: number, error: unknown) => void): Observer {
  const hooks = new Map<string, { hook: Hook; index: number }[]>();
  for (const [index, watcher] of watchers.entries()) {
    for (const [name, hook] of Object.entries(watcher)) {
      hooks.set(name, [...(hooks.get(name) ?? []), { hook: hook as Hook, index }]);
    }
  }

  function call(name: string, subject: unknown, frame?: unknown): void {
    for (const { hook, index } of hooks.get(name) ?? []) {
      try {
        hook(subject, frame);
      } catch (error) {
        onError(index, error);
      }
    }
  }

  return (event, placements) => {
    // The user wrote this frame at a breakpoint, so it says nothing about the server or the host.
    if (event.type === 'frame' && event.byHand) return;
    // Nor does what a tap tells the host. Its requests do pass, because the server's replies are judged by them.
    if (event.type === 'frame' && event.byTap && event.from === 'server') return;
    call(event.type, event);
    if (event.type !== 'frame') return;
    for (const placement of placements) {
      call(event.from === 'server' ? 'serverMessage' : 'clientMessage', placement, event);
      if (event.from === 'server' && placement.request) call('reply', placement, event);
    }
  };
}
