import { t } from '@mcp-inspect/i18n/translate';
import { memo, Suspense } from 'react';
import { useFetchDrafts } from '../data/drafts.ts';
import { useIsTap, useSessionValue } from '../data/session.ts';
import { sessionName } from '../data/session-name.ts';
import { useHeldCount } from '../features/breakpoints/marks.tsx';
import { LogPane } from '../features/log/log-pane.tsx';
import { Questions } from '../features/questions/questions.tsx';
import { RecordingBanner } from '../features/traces/recording-banner.tsx';
import { Boundary } from '../ui/boundary.tsx';
import { lazyExport } from '../ui/lazy-export.ts';
import { Panes } from '../ui/panes.tsx';
import { ConnectionBanner, ConnectionView, ProblemBanner } from './connection-state.tsx';
import { TabBar } from './tab-bar.tsx';
import { useTab } from './tabs.tsx';

const TapBanner = lazyExport(() => import('../features/taps/tap-banner.tsx'), 'TapBanner');
const HeldBanner = lazyExport(() => import('../features/breakpoints/held-banner.tsx'), 'HeldBanner');

const DebuggerBanner = lazyExport(() => import('../features/debugger/debugger-banner.tsx'), 'DebuggerBanner');
const WatchBanner = lazyExport(() => import('../features/watch/watch-banner.tsx'), 'WatchBanner');
const ChangesBanner = lazyExport(() => import('../features/diff/changes-banner.tsx'), 'ChangesBanner');

function WatchAndChangesBanners() {
  const hasWatchStatus = useSessionValue(({ live }) => live && (live.watch.isOn || live.watch.stale !== undefined));
  const hasRestarted = useSessionValue(({ overview }) => overview.connection > 1);
  return (
    <>
      <Suspense>{hasWatchStatus && <WatchBanner />}</Suspense>
      <Suspense>{hasRestarted && <ChangesBanner />}</Suspense>
    </>
  );
}

function Title() {
  const title = useSessionValue((session) => {
    const name = `${sessionName(session)} · mcp-inspect`;
    if (session.breakpoints?.held.length) return t('(held) {name}', { name });
    if (session.live?.questions.length || session.signIn) return t('(asking) {name}', { name });
    return session.overview.phase === 'failed' ? t('(failed) {name}', { name }) : name;
  });
  return <title>{title}</title>;
}

function UpperPane() {
  const tab = useTab();
  useFetchDrafts();
  const hasNoCatalog = useSessionValue(
    ({ overview }) => overview.phase !== 'ready' && !Object.keys(overview.counts).length,
  );
  const isRecording = useSessionValue(({ recording }) => recording !== undefined);
  const isTap = useIsTap();
  const hasDebugger = useSessionValue(({ overview, live, tap }) => Boolean(overview.debugger && (live ?? tap)));
  const isHolding = useHeldCount() > 0 && tab.id !== 'breakpoints';
  const showsConnection = tab.needsCatalog && hasNoCatalog;
  return (
    <div className="flex h-full flex-col">
      <Suspense>
        {isTap ? <TapBanner recordingBanner={<RecordingBanner />} /> : isRecording && <RecordingBanner />}
      </Suspense>
      <Suspense>{isHolding && <HeldBanner />}</Suspense>
      <Suspense>{hasDebugger && <DebuggerBanner />}</Suspense>
      <ProblemBanner />
      {!showsConnection && <ConnectionBanner />}
      <WatchAndChangesBanners />
      <Questions />
      <TabBar current={tab} />
      <div id="tab-panel" role="tabpanel" aria-labelledby={`tab-${tab.id}`} className="min-h-0 flex-1">
        <Boundary key={tab.id}>{showsConnection ? <ConnectionView /> : <tab.Content />}</Boundary>
      </div>
    </div>
  );
}

/** Memoized, because `App` renders again at launch, when it puts the session in the address. */
export const SessionScreen = memo(function SessionScreen() {
  const log = (
    <div data-log-pane className="h-full">
      <Boundary>
        <LogPane />
      </Boundary>
    </div>
  );
  return (
    <div className="min-h-0 flex-1">
      <Title />
      <Panes
        id="session"
        vertical
        panes={[
          { id: 'upper', size: '62%', min: 160, content: <UpperPane /> },
          { id: 'log', resizeLabel: t('Resize the log pane'), size: '38%', min: 36, content: log },
        ]}
      />
    </div>
  );
});
