import { useCallback } from 'react';
import { call, useBackend } from './backend.ts';
import { useSessionId } from './session.ts';
import { sessionStore } from './session-store.ts';
import { useAsyncQuery } from './use-query.ts';

type Drafts = Record<string, unknown>;
type DraftChange = { session: string; key: string; value: unknown };

/** `unsaved` holds what was typed while the proxy was unreachable. It is sent when the proxy is back. */
const cache = sessionStore<{ drafts?: Drafts; unsaved: DraftChange[] }>({ unsaved: [] });

export function receiveDraft({ session, key, value }: DraftChange): void {
  const { drafts } = cache.get(session);
  if (drafts) cache.set(session, { drafts: { ...drafts, [key]: value } });
}

export const readDraft = (session: string, key: string): unknown => cache.get(session).drafts?.[key];

/**
 * The localStorage key for unsaved drafts. It names the server, because session ids change when mcp-inspect restarts.
 * It holds the format's version, so that a release leaves a newer one's backup alone.
 */
function backupKey(session: string): string | undefined {
  const name = useBackend.getState().app?.sessions.find(({ id }) => id === session)?.live?.draftsName;
  return name && `mcp-inspect.unsaved-v1.${name}`;
}

function backUpUnsaved(session: string): void {
  const key = backupKey(session);
  const changes = cache.get(session).unsaved.map(({ key, value }) => ({ key, value }));
  if (key) localStorage.setItem(key, JSON.stringify(changes));
}

function sendBackup(session: string): void {
  const key = backupKey(session);
  if (!key) return;
  const changes: Omit<DraftChange, 'session'>[] = JSON.parse(localStorage.getItem(key) ?? '[]');
  localStorage.removeItem(key);
  for (const change of changes) saveDraft({ ...change, session });
}

export function saveDraft(change: DraftChange): void {
  const { session, key } = change;
  const unsaved = () => cache.get(session).unsaved;
  receiveDraft(change);
  cache.set(session, { unsaved: [...unsaved().filter((other) => other.key !== key), change] });
  call('saveDraft', change)
    .then(
      () => cache.set(session, { unsaved: unsaved().filter((other) => other !== change) }),
      () => backUpUnsaved(session),
    )
    .catch(() => {}); // The browser's storage is full. This tab still has the change.
}

export function useFetchDrafts(): void {
  const session = useSessionId();
  // Fetch again after a reconnect, because changes may have been missed.
  const socketOpenCount = useBackend((state) => state.socketOpenCount);
  useAsyncQuery(`${session} ${socketOpenCount}`, async () => {
    sendBackup(session);
    cache.set(session, { drafts: await call('drafts', { session }) });
    for (const change of cache.get(session).unsaved) saveDraft(change);
  });
}

/** A form must wait until this is true. Otherwise typing would replace a draft that is still loading. */
export function useDraftsLoaded(): boolean {
  return cache.useValue(({ drafts }) => drafts !== undefined);
}

/**
 * State that the user typed. It is saved on disk for each server, survives reloads and restarts, and is shared between
 * tabs. The value must be plain JSON. Keep its shape compatible with older files. Setting undefined deletes it.
 */
export function useDraft<Value>(key: string): [Value | undefined, (value: Value | undefined) => void] {
  const session = useSessionId();
  const value = cache.useValue(({ drafts }) => drafts?.[key]) as Value | undefined;
  return [value, useCallback((next) => saveDraft({ session, key, value: next }), [session, key])];
}
