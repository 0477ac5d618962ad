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
  const named = useRoute((route) => route.session);
  const present = useBackend(({ app }) => (app?.sessions.find(({ id }) => id === named) ?? app?.sessions.at(-1))?.id);
  /** The server of each session that this page has shown. */
  const servers = useRef(new Map<string, string | undefined>()).current;
  useEffect(() => {
    if (!present) {
      // The last server was closed. Left in the address, its selection would pass to the next one.
      if (named && servers.has(named) && useRoute.getState().edit === undefined) forgetSelection();
      return;
    }
    const { target, tracePath } = useBackend.getState().app?.sessions.find(({ id }) => id === present) ?? {};
    const server = target ? describeTarget(target) : tracePath;
    servers.set(present, server);
    if (present === named) return;
    if (!named) navigate({ session: present }, { replace: true });
    // A link from an earlier run still says which tab and entry to show.
    else if (!servers.has(named))
      navigate({ session: present, run: undefined, row: undefined, filter: undefined }, { replace: true });
    else fallBackToSession(present, servers.get(named) === server || useRoute.getState().edit !== undefined);
  }, [named, present, servers]);
  return useRoute((route) => route.screen) === 'connect' ? undefined : present;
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
