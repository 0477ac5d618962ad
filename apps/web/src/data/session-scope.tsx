import type { ReactNode } from 'react';
import { useBackend } from './backend.ts';
import { SessionContext, SessionIdContext } from './session.ts';

/** Provides the session. This component renders at every event, but React reuses its unchanged `children`. */
export function SessionScope({ id, children }: { id: string; children: ReactNode }) {
  const session = useBackend(({ app }) => app?.sessions.find((each) => each.id === id));
  if (!session) return null;
  return (
    <SessionIdContext value={id}>
      <SessionContext value={session}>{children}</SessionContext>
    </SessionIdContext>
  );
}
