import { create } from 'zustand';
import { sessionStore } from './session-store.ts';

/** The selection. It is stored in the URL fragment, so Back and reload work. */
export type Route = Partial<Record<'session' | 'tab' | 'item' | 'run' | 'row' | 'filter' | 'screen' | 'edit', string>>;

const read = (): Route =>
  Object.fromEntries([...new URLSearchParams(location.hash.slice(1))].filter(([key]) => key !== 'token'));

export const useRoute = create<Route>(read);

addEventListener('popstate', () => useRoute.setState(read(), true));

/** Updates the given route fields. Undefined clears a field. With `replace`, no browser history entry is added. */
export function navigate(change: Route, { replace = false } = {}): void {
  const entries = Object.entries({ ...read(), ...change }).filter(([, value]) => value);
  const fragment = new URLSearchParams(entries).toString();
  if (fragment === location.hash.slice(1)) return;
  history[replace ? 'replaceState' : 'pushState'](null, '', fragment ? `#${fragment}` : location.pathname);
  useRoute.setState(Object.fromEntries(entries), true);
}

const lastShown = sessionStore<{ route?: Route }>({}, 'routes');
useRoute.subscribe((route) => route.session && lastShown.set(route.session, { route }));

function routeTo(session: string, ifNeverShown: Route = {}): Route {
  const { tab, item, run, row, filter } = lastShown.get(session).route ?? ifNeverShown;
  return { session, tab, item, run, row, filter };
}

/** Shows a session, and restores its last selection. */
export const showSession = (session: string): void =>
  navigate({ ...routeTo(session), screen: undefined, edit: undefined });

/** Shows this session instead of one that was closed. A new session of the same server opens at the same entry. */
export function fallBackToSession(session: string, isSameServer: boolean): void {
  const { tab, item } = read();
  navigate(routeTo(session, isSameServer ? { tab, item } : {}), { replace: true });
}

export const forgetSelection = (): void => navigate(routeTo(''), { replace: true });

/** With `edit`, the form starts from that session's target, and the new session replaces it. */
export const showConnectScreen = (edit?: string): void => navigate({ screen: 'connect', edit });

/** Selects a row of the log; the log scrolls to it. */
export const showRow = (row: number): void => navigate({ row: String(row) });
