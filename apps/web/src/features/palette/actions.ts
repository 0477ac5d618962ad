import { use } from 'react';
import { useTabs } from '../../app/tabs.tsx';
import { useBackend } from '../../data/backend.ts';
import { navigate, showConnectScreen, useRoute } from '../../data/route.ts';
import { SessionContext, useSessionCall } from '../../data/session.ts';
import { parseEntryKey } from '../catalog/selection.ts';
import { showExercise } from '../exercise/show-exercise.ts';
import { setComposing } from '../log/log-state.ts';
import { showSavedCall } from '../saved/use-saved.ts';
import { showTapDialog } from '../taps/tap-button.tsx';
import { openFile } from '../traces/open-file.ts';
import { type Offer, offered } from './offered.ts';
import { showOverlay } from './overlay.ts';
import type { Command } from './search.ts';

function pickTraceFile(): void {
  const picker = Object.assign(document.createElement('input'), { type: 'file' });
  picker.onchange = () => picker.files?.[0] && openFile(picker.files[0]);
  picker.click();
}

function useSessionActions(): Offer[] {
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
export function useActions(): Command[] {
  const isExported = useBackend((state) => state.isExported);
  const actions: Offer[] = [
    ...useSessionActions(),
    ...offered(),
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
