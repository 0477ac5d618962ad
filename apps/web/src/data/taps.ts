import { call, useBackend } from './backend.ts';
import { showSession } from './route.ts';
import { useSessionValue } from './session.ts';

export async function followTap(path: string): Promise<void> {
  showSession((await call('openTrace', { path })).session);
}

/** The address of the HTTP tap that records the session on screen. */
export function useTapAddress(): string | undefined {
  const path = useSessionValue(({ tracePath }) => tracePath);
  return useBackend(({ app }) => app?.taps?.find(({ tracePath }) => tracePath === path)?.address);
}
