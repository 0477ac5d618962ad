import { create } from 'zustand';

/** The selection. It lives in the address's fragment, so Back and reload work. */
export type Route = Partial<Record<'session' | 'tab' | 'item' | 'run' | 'row' | 'filter' | 'screen' | 'edit', string>>;

const read = (): Route =>
  Object.fromEntries([...new URLSearchParams(location.hash.slice(1))].filter(([key]) => key !== 'token'));

export const useRoute = create<Route>(read);

addEventListener('popstate', () => useRoute.setState(read(), true));

/** Changes the given parts; undefined clears one. `replace` adds no step to the history. */
export function navigate(change: Route, { replace = false } = {}): void {
  const entries = Object.entries({ ...read(), ...change }).filter(([, value]) => value);
  const fragment = new URLSearchParams(entries).toString();
  if (fragment === location.hash.slice(1)) return;
  history[replace ? 'replaceState' : 'pushState'](null, '', fragment ? `#${fragment}` : location.pathname);
  useRoute.setState(Object.fromEntries(entries), true);
}

const lastRoutes = new Map<string | undefined, Route>();
useRoute.subscribe((route) => lastRoutes.set(route.session, route));

/** Returns to what was selected there. */
export function showSession(session: string): void {
  const { tab, item, run, row, filter } = lastRoutes.get(session) ?? {};
  navigate({ session, screen: undefined, edit: undefined, tab, item, run, row, filter });
}

/** With `edit`, the form starts from that session's target, and the new session takes its place. */
export const showConnectScreen = (edit?: string): void => navigate({ screen: 'connect', edit });

/** Selects a row of the log; the log scrolls to it. */
export const showRow = (row: number): void => navigate({ row: String(row) });
