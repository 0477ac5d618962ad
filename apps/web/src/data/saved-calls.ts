import { useBackend } from './backend.ts';
import { navigate } from './route.ts';
import { useSessionId, useSessionValue } from './session.ts';
import { useQuery } from './use-query.ts';

export const useRunsVersion = () => useBackend(({ app }) => app?.callsVersions?.runs);

export function useSavedCalls() {
  const version = useBackend(({ app }) => app?.callsVersions?.file);
  const canAsk = useSessionId() !== '' && version !== undefined;
  return useQuery('savedCalls', canAsk ? {} : undefined, version);
}

export const showSavedCall = (name: string | undefined, options?: { replace: boolean }): void =>
  navigate({ screen: undefined, tab: 'saved', item: name, run: undefined }, options);

/** Returns a function that tells whether the server has restarted since a result was produced. */
export function useIsOutdated(): (result: { connection?: number }) => boolean {
  const current = useSessionValue(({ overview }) => overview.connection);
  return ({ connection = current }) => connection !== current;
}
