import { describeTarget } from '@mcp-inspect/protocol';
import { useEffect, useRef } from 'react';
import { useBackend } from '../data/backend.ts';
import { fallBackToSession, forgetSelection, navigate, useRoute } from '../data/route.ts';
import { SessionScope } from '../data/session-scope.tsx';
import { SlotsContext } from '../data/slots.ts';
import { DropTarget } from '../features/traces/drop-target.tsx';
import { Boundary } from '../ui/boundary.tsx';
import { lazyExport } from '../ui/lazy-export.ts';
import { ignoreRepeatedPresses } from '../ui/single-press.ts';
import { Toasts } from '../ui/toasts.tsx';
import { Header } from './header.tsx';
import { SessionScreen } from './session-screen.tsx';
import { SLOTS } from './slots.ts';
import { SocketBanner, SocketScreen } from './socket-status.tsx';

const ConnectScreen = lazyExport(() => import('../features/connect/connect-screen.tsx'), 'ConnectScreen');
const openConfig = async (file: File) => (await import('../features/connect/dropped-config.ts')).openConfig(file);

/** The session in the URL, else the newest. */
function useShownSession(): string | undefined {
  const routeId = useRoute((route) => route.session);
  const shownId = useBackend(({ app }) => (app?.sessions.find(({ id }) => id === routeId) ?? app?.sessions.at(-1))?.id);
  /** The server of each session that this page has shown. */
  const servers = useRef(new Map<string, string | undefined>()).current;
  useEffect(() => {
    if (!shownId) {
      // The last session was closed. Remove its selection from the URL, or the next session would inherit it.
      if (routeId && servers.has(routeId) && useRoute.getState().edit === undefined) forgetSelection();
      return;
    }
    const { target, tracePath } = useBackend.getState().app?.sessions.find(({ id }) => id === shownId) ?? {};
    const server = target ? describeTarget(target) : tracePath;
    servers.set(shownId, server);
    if (shownId === routeId) return;
    if (!routeId) navigate({ session: shownId }, { replace: true });
    // The URL names an unknown session, such as one from an earlier run. Keep the URL's tab and entry.
    else if (!servers.has(routeId))
      navigate({ session: shownId, run: undefined, row: undefined, filter: undefined }, { replace: true });
    else fallBackToSession(shownId, servers.get(routeId) === server || useRoute.getState().edit !== undefined);
  }, [routeId, shownId, servers]);
  return useRoute((route) => route.screen) === 'connect' ? undefined : shownId;
}

export function App() {
  const hasState = useBackend(({ app }) => app !== undefined);
  const isExported = useBackend((state) => state.isExported);
  const session = useShownSession();
  useEffect(ignoreRepeatedPresses, []);
  return (
    <SlotsContext value={SLOTS}>
      <div className="flex h-dvh flex-col">
        <Header session={session} />
        <main className="flex min-h-0 flex-1 flex-col">
          {hasState && <SocketBanner />}
          <Boundary key={session}>
            {!hasState ? (
              <SocketScreen />
            ) : session ? (
              <SessionScope id={session}>
                <SessionScreen />
              </SessionScope>
            ) : (
              <ConnectScreen />
            )}
          </Boundary>
        </main>
        {!isExported && <DropTarget openOther={openConfig} />}
        <Toasts />
      </div>
    </SlotsContext>
  );
}
