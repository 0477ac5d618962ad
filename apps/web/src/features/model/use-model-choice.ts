import { type Endpoint, endpointOf, type ModelChoice } from '@mcp-inspect/model';
import { useMemo } from 'react';
import { useBackend } from '../../data/backend.ts';
import { useAppQuery } from '../../data/use-query.ts';

export type EndpointChoice = Pick<ModelChoice, 'provider' | 'url' | 'api'>;

export const useModelsVersion = (): number | undefined => useBackend(({ app }) => app?.models?.version);

/** Undefined for an incomplete choice, such as an address that is still being typed. */
export function findEndpoint(choice: EndpointChoice | undefined): Endpoint | undefined {
  try {
    return choice && endpointOf({ provider: choice.provider, url: choice.url, api: choice.api });
  } catch {
    return undefined;
  }
}

/** Where an endpoint's key comes from. This asks only our own process. */
export function useKeyStatus(choice: EndpointChoice | undefined) {
  const endpoint = choice && findEndpoint(choice) && { provider: choice.provider, url: choice.url };
  return useAppQuery('modelKeyStatus', endpoint && { endpoint }, { version: useModelsVersion() }).data;
}

/** The model that the user chose for the page. It is shared by all servers, and survives reloads and restarts. */
export function useModelChoice(): { choice?: ModelChoice; endpoint?: Endpoint } {
  // Each push of the state brings new objects, so compare the text.
  const text = useBackend(({ app }) => JSON.stringify(app?.models?.choice));
  return useMemo(() => {
    const choice: ModelChoice | undefined = text ? JSON.parse(text) : undefined;
    return { choice, endpoint: findEndpoint(choice) };
  }, [text]);
}
