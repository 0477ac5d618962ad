import { use } from 'react';
import { useBackend } from '../data/backend.ts';
import { parseEntryKey } from '../data/entry-id.ts';
import { navigate, showConnectScreen, useRoute } from '../data/route.ts';
import { showSavedCall } from '../data/saved-calls.ts';
import { SessionContext, useSessionCall } from '../data/session.ts';
import { showTapDialog } from '../features/connect/tap-button.tsx';
import { showExercise } from '../features/exercise/exercise-button.tsx';
import { setComposing } from '../features/log/log-state.ts';
import { Matches } from '../features/palette/matches.tsx';
import { showOverlay } from '../features/palette/overlay.ts';
import type { MatchesProps } from '../features/palette/palette.tsx';
import type { Command } from '../features/palette/search.ts';
import { openFile } from '../features/traces/open-file.ts';
import { type PaletteAction, registeredActions } from '../ui/palette-actions.ts';
import { useTabs } from './tabs.tsx';

function pickTraceFile(): void {
  const picker = Object.assign(document.createElement('input'), { type: 'file' });
  picker.onchange = () => picker.files?.[0] && openFile(picker.files[0]);
  picker.click();
}

function useSessionActions(): PaletteAction[] {
  const session = use(SessionContext);
  const call = useSessionCall();
  const tabs = useTabs();
  const route = useRoute();
  if (!session) return [];
  const goTo = tabs.map(({ id, label }) => ({
    label: `Go to ${label}`,
    run: () => navigate({ tab: id, item: undefined, run: undefined }),
  }));
  const filter = {
    label: 'Filter the log',
    run: () => document.querySelector<HTMLElement>('[aria-label=Log] input')?.focus(),
  };
  const { live, overview } = session;
  if (!live) return [...goTo, filter];
  const entry = parseEntryKey(route.item);
  const runSaved = () => call('runSaved', {}).then(() => showSavedCall(undefined));
  return [
    { label: 'Restart the server', run: () => call('restart', {}) },
    {
      label: live.watch.isOn ? 'Turn watch off' : 'Turn watch on',
      detail: 'Restart at each save',
      run: () => call('watch', { isOn: !live.watch.isOn }),
    },
    { label: 'Run all saved calls', disabled: overview.phase !== 'ready', run: runSaved },
    ...(entry?.kind === 'tools'
      ? [{ label: `Exercise ${entry.id}`, detail: 'Shows the cases first', run: () => showExercise(entry) }]
      : []),
    { label: 'Compose a frame', run: () => setComposing(true) },
    {
      label: 'Disconnect',
      disabled: overview.phase !== 'ready' && overview.phase !== 'connecting',
      run: () => call('disconnect', {}),
    },
    filter,
    ...goTo,
  ];
}

/** What can be done right now: these, and what the buttons and menus on screen offer. */
function useActions(): Command[] {
  const isExported = useBackend((state) => state.isExported);
  const actions: PaletteAction[] = [
    ...useSessionActions(),
    ...registeredActions(),
    { label: 'Connect to a server…', disabled: isExported, run: () => showConnectScreen() },
    { label: 'Open a trace file…', disabled: isExported, run: pickTraceFile },
    { label: 'Set up a tap…', detail: 'Watch a real host talk to a server', disabled: isExported, run: showTapDialog },
    { label: 'Keyboard shortcuts', detail: '?', run: () => showOverlay('shortcuts') },
  ];
  const distinct = new Map(
    actions.filter(({ disabled }) => !disabled).map((each) => [`${each.label} ${each.detail}`, each]),
  );
  return [...distinct.values()].map((each) => ({ ...each, kind: 'action' }));
}

export const PaletteMatches = (props: MatchesProps) => <Matches {...props} actions={useActions()} />;
