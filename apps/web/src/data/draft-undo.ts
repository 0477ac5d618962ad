// Undo for actions that replace a whole draft. It is available until the user edits the draft again.
import { readDraft, saveDraft } from './drafts.ts';
import { useSessionId } from './session.ts';
import { sessionStore } from './session-store.ts';

/** The replaced drafts. They are kept only in memory, so that Reset really removes a secret from the disk. */
const replaced = sessionStore<Record<string, unknown>>({});

/** After several replacements in a row, Undo brings back what was typed before the first. */
export function replaceDraft(change: { session: string; key: string; value: unknown }): void {
  const { session, key } = change;
  const current = readDraft(session, key);
  const hasContent = JSON.stringify(current ?? {}) !== '{}';
  if (hasContent && replaced.get(session)[key] === undefined) replaced.set(session, { [key]: current });
  saveDraft(change);
}

export interface Undoable<Value> {
  edit(value: Value | undefined): void;
  replace(value: Value | undefined): void;
  /** Absent if there is nothing to undo. */
  undo?(): void;
}

export function useUndoableDraft<Value>(key: string): Undoable<Value> {
  const session = useSessionId();
  const earlier = replaced.useValue((drafts) => drafts[key]);
  function edit(value: unknown) {
    replaced.set(session, { [key]: undefined });
    saveDraft({ session, key, value });
  }
  return {
    edit,
    replace: (value) => replaceDraft({ session, key, value }),
    undo: earlier === undefined ? undefined : () => edit(earlier),
  };
}
