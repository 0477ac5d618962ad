import { t } from '@mcp-inspect/i18n/translate';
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
    label: t('Go to {tab}', { tab: label }),
    run: () => navigate({ tab: id, item: undefined, run: undefined }),
  }));
  const filter = {
    label: t('Filter the log'),
    run: () => document.querySelector<HTMLElement>('[data-log-pane] input')?.focus(),
  };
  const { live, overview } = session;
  if (!live) return [...goTo, filter];
  const entry = parseEntryKey(route.item);
  const runSaved = () => call('runSaved', {}).then(() => showSavedCall(undefined));
  return [
    { label: t('Restart the server'), run: () => call('restart', {}) },
    {
      label: live.watch.isOn ? t('Turn watch off') : t('Turn watch on'),
      detail: t('Restart when you save a file'),
      run: () => call('watch', { isOn: !live.watch.isOn }),
    },
    { label: t('Run all saved calls'), disabled: overview.phase !== 'ready', run: runSaved },
    ...(entry?.kind === 'tools'
      ? [
          {
            label: t('Exercise {tool}', { tool: entry.id }),
            detail: t('Shows the cases first'),
            run: () => showExercise(entry),
          },
        ]
      : []),
    { label: t('Compose a frame'), run: () => setComposing(true) },
    {
      label: t('Disconnect'),
      disabled: overview.phase !== 'ready' && overview.phase !== 'connecting',
      run: () => call('disconnect', {}),
    },
    filter,
    ...goTo,
  ];
}

/** The enabled actions: those defined in this file, and those that visible buttons and menus registered. */
function useActions(): Command[] {
  const isExported = useBackend((state) => state.isExported);
  const actions: PaletteAction[] = [
    ...useSessionActions(),
    ...registeredActions(),
    { label: t('Connect to a server…'), disabled: isExported, run: () => showConnectScreen() },
    { label: t('Open a trace file…'), disabled: isExported, run: pickTraceFile },
    {
      label: t('Set up a tap…'),
      detail: t('Watch a real host talk to a server'),
      disabled: isExported,
      run: showTapDialog,
    },
    { label: t('Keyboard shortcuts'), detail: '?', run: () => showOverlay('shortcuts') },
  ];
  const distinct = new Map(
    actions.filter(({ disabled }) => !disabled).map((each) => [`${each.label} ${each.detail}`, each]),
  );
  return [...distinct.values()].map((each) => ({ ...each, kind: t('action') }));
}

export const PaletteMatches = (props: MatchesProps) => <Matches {...props} actions={useActions()} />;
