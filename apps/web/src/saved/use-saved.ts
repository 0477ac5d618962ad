import { useBackend } from '../backend/backend.ts';
import { useSessionId } from '../backend/session.ts';
import { useQuery } from '../backend/use-query.ts';
import { navigate } from '../shell/route.ts';

export const useRunsVersion = () => useBackend(({ app }) => app?.callsVersions?.runs);

export function useSavedCalls() {
  const version = useBackend(({ app }) => app?.callsVersions?.file);
  const canAsk = useSessionId() !== '' && version !== undefined;
  return useQuery('savedCalls', canAsk ? {} : undefined, version);
}

export const showSavedCall = (name: string | undefined, options?: { replace: boolean }): void =>
  navigate({ screen: undefined, tab: 'saved', item: name, run: undefined }, options);
