import { create } from 'zustand';
import { sessionStore } from './session-store.ts';

/** The selection. It is stored in the URL fragment, so Back and reload work. */
export type Route = Partial<Record<'session' | 'tab' | 'item' | 'run' | 'row' | 'filter' | 'screen' | 'edit', string>>;

const read = (): Route =>
  Object.fromEntries([...new URLSearchParams(location.hash.slice(1))].filter(([key]) => key !== 'token'));

export const useRoute = create<Route>(read);

addEventListener('popstate', () => useRoute.setState(read(), true));

const fragmentOf = (route: Route) => new URLSearchParams(route).toString();

let retry: number | undefined;

/** Browsers limit changes of the address, WebKit to 100 in 10 s, which a held key exceeds. It then catches up later. */
function writeAddress(route: Route, replace: boolean): void {
  clearTimeout(retry);
  const fragment = fragmentOf(route);
  if (fragment === location.hash.slice(1)) return;
  try {
    history[replace ? 'replaceState' : 'pushState'](null, '', fragment ? `#${fragment}` : location.pathname);
  } catch {} // WebKit throws, and another browser may ignore the call.
  if (fragment !== location.hash.slice(1))
    retry = window.setTimeout(() => writeAddress(useRoute.getState(), replace), 1000);
}

/** Updates the given route fields. Undefined clears a field. With `replace`, no browser history entry is added. */
export function navigate(change: Route, { replace = false } = {}): void {
  const current = useRoute.getState();
  const next = Object.fromEntries(Object.entries({ ...current, ...change }).filter(([, value]) => value));
  if (fragmentOf(next) === fragmentOf(current)) return;
  writeAddress(next, replace);
  useRoute.setState(next, true);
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
  const { tab, item } = useRoute.getState();
  navigate(routeTo(session, isSameServer ? { tab, item } : {}), { replace: true });
}

export const forgetSelection = (): void => navigate(routeTo(''), { replace: true });

/** With `edit`, the form starts from that session's target, and the new session replaces it. */
export const showConnectScreen = (edit?: string): void => navigate({ screen: 'connect', edit });

/** Selects a row of the log; the log scrolls to it. */
export const showRow = (row: number): void => navigate({ row: String(row) });
