import { useCallback, useEffect } from 'react';
import { create } from 'zustand';
import { call, useBackend } from './backend.ts';
import { useSessionId } from './session.ts';

type Drafts = Record<string, unknown>;
type DraftChange = { session: string; key: string; value: unknown };

const useDrafts = create<Record<string, Drafts | undefined>>(() => ({}));
/** Typed while the proxy was out of reach; sent when it is back. */
const unsaved = new Map<string, DraftChange>();

export function receiveDraft({ session, key, value }: DraftChange): void {
  useDrafts.setState((all) => (all[session] ? { [session]: { ...all[session], [key]: value } } : all));
}

export function saveDraft(change: DraftChange): void {
  const id = `${change.session} ${change.key}`;
  receiveDraft(change);
  unsaved.set(id, change);
  call('saveDraft', change).then(
    () => unsaved.get(id) === change && unsaved.delete(id),
    () => {},
  );
}

export function useFetchDrafts(): void {
  const session = useSessionId();
  const epoch = useBackend((state) => state.epoch);
  // biome-ignore lint/correctness/useExhaustiveDependencies: each new link may have missed changes
  useEffect(() => {
    const ours = () => [...unsaved.values()].filter((change) => change.session === session);
    call('drafts', { session }).then(
      (drafts) => {
        useDrafts.setState({ [session]: drafts });
        for (const change of ours()) saveDraft(change);
      },
      () => {},
    );
  }, [session, epoch]);
}

/** A form must wait for this, or typing would replace the draft that is on its way. */
export function useHasDrafts(): boolean {
  const session = useSessionId();
  return useDrafts((all) => all[session] !== undefined);
}

/**
 * State that the user typed. It is kept per server, on disk, over reloads and restarts, and shared between tabs.
 * The value must be plain JSON, and its shape is a stored format. Setting undefined forgets it.
 */
export function useDraft<Value>(key: string): [Value | undefined, (value: Value | undefined) => void] {
  const session = useSessionId();
  const value = useDrafts((all) => all[session]?.[key]) as Value | undefined;
  return [value, useCallback((next) => saveDraft({ session, key, value: next }), [session, key])];
}
