import { create } from 'zustand';
import { useBackend } from './backend.ts';
import { useSessionId } from './session.ts';

export interface SessionStore<State> {
  get(session: string): State;
  /** Changes the given members, and keeps the others. */
  set(session: string, change: Partial<State>): void;
  /** Reads from the state of the session on screen. */
  useValue<Value>(select: (state: State) => Value): Value;
}

/**
 * View state per session. It is kept when another session is shown, and deleted when its session closes.
 * With a `name`, the state is also saved in sessionStorage to survive a reload, so it must be plain JSON.
 */
export function sessionStore<State extends object>(initial: State, name?: string): SessionStore<State> {
  // The key includes the path, because all exported files have the same origin and session id.
  const key = name && `mcp-inspect.${name} ${location.pathname}`;
  const useStates = create<Record<string, State>>(() => JSON.parse((key && sessionStorage.getItem(key)) ?? '{}'));
  if (key) useStates.subscribe((states) => sessionStorage.setItem(key, JSON.stringify(states)));
  const get = (session: string) => useStates.getState()[session] ?? initial;

  useBackend.subscribe(({ app }) => {
    if (!app) return;
    const all = Object.entries(useStates.getState());
    const open = all.filter(([session]) => app.sessions.some(({ id }) => id === session));
    if (open.length < all.length) useStates.setState(Object.fromEntries(open), true);
  });

  return {
    get,
    set: (session, change) => useStates.setState({ [session]: { ...get(session), ...change } }),
    useValue(select) {
      const session = useSessionId();
      return useStates((states) => select(states[session] ?? initial));
    },
  };
}
