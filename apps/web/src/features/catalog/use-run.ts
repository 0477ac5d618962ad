import type { RequestDraft, ResultOf } from '@mcp-inspect/inspector/contract';
import { stringAt } from '@mcp-inspect/json/slices';
import type { FormDraft } from '@mcp-inspect/schema/draft';
import { useEffect, useEffectEvent } from 'react';
import { create } from 'zustand';
import { useDraft } from '../../data/drafts.ts';
import { navigate } from '../../data/route.ts';
import { useSessionCall, useSessionId, useSessionValue } from '../../data/session.ts';
import { isSendKey } from '../../ui/keys.ts';
import { type Expansions, expansionsKey } from './entry-draft.ts';
import { type EntryId, entryKey } from './selection.ts';

const KEPT_EXPANSIONS = 50;

/** The call that Run last started, so that its result need not wait for the list of runs. */
const useStarted = create<{ key?: string; run?: ResultOf<'request'> }>(() => ({}));
const useStartedKey = (entry: EntryId) => `${useSessionId()} ${entryKey(entry)}`;

export function useStartedRun(entry: EntryId): ResultOf<'request'> | undefined {
  const key = useStartedKey(entry);
  return useStarted((started) => (started.key === key ? started.run : undefined));
}

export function useRun(entry: EntryId): (request: RequestDraft, form: FormDraft | undefined) => Promise<void> {
  const call = useSessionCall();
  const key = useStartedKey(entry);
  const [expansions = [], setExpansions] = useDraft<Expansions>(expansionsKey(entry));
  return async (request, form) => {
    useStarted.setState({ key, run: await call('request', request) });
    navigate({ run: undefined });
    if (entry.kind !== 'templates') return;
    const uri = stringAt(request.params, ['uri']) ?? '';
    const others = expansions.filter(([other]) => other !== uri).slice(0, KEPT_EXPANSIONS - 1);
    setExpansions([[uri, form ?? null], ...others]);
  };
}

/** Ctrl/Cmd+Enter, from anywhere but a dialog or the log, which have sending of their own. */
export function useRunShortcut(run: () => void) {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (!isSendKey(event) || event.defaultPrevented) return;
    if (document.querySelector('dialog[open]') || (event.target as Element).closest('[role=dialog], [aria-label=Log]'))
      return;
    event.preventDefault();
    run();
  });
  useEffect(() => {
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, []);
}

/** Why nothing can be sent, or undefined. */
export const useWhyOff = (): string | undefined =>
  useSessionValue(({ live, tap, overview: { phase } }) => {
    if (tap) return 'A tap only listens.';
    if (!live) return 'This is a recording: nothing can be sent.';
    if (phase === 'ready') return undefined;
    return phase === 'connecting' ? 'Connecting to the server…' : 'The server is not connected. Restart it first.';
  });
