import type { ReactNode } from 'react';
import { useBackend } from './backend.ts';
import { SessionContext, SessionIdContext } from './session.ts';

/** Renders again at every event, but its children are made by the caller, so they do not. */
export function SessionScope({ id, children }: { id: string; children: ReactNode }) {
  const session = useBackend(({ app }) => app?.sessions.find((each) => each.id === id));
  if (!session) return null;
  return (
    <SessionIdContext value={id}>
      <SessionContext value={session}>{children}</SessionContext>
    </SessionIdContext>
  );
}
