import { t } from '@mcp-inspect/i18n/translate';
import type { Api, AppState, ParamsOf, ResultOf } from '@mcp-inspect/inspector/contract';
import { create } from 'zustand';

/** Answers the page's API calls: the proxy, or the trace in an exported file. */
export type Backend = (method: string, params: unknown) => Promise<unknown>;

export type SocketStatus = 'connecting' | 'open' | 'lost' | 'no-token' | 'wrong-token' | 'refused';

interface BackendState {
  socketStatus: SocketStatus;
  /** Why the proxy refused the WebSocket. */
  refusal?: string;
  /** Counts the times that the socket opened, so that queries run again after a reconnect. */
  socketOpenCount: number;
  app?: AppState;
  /** The page is an exported file, with no proxy behind it. */
  isExported?: true;
}

export const useBackend = create<BackendState>(() => ({ socketStatus: 'connecting', socketOpenCount: 0 }));

let current: Backend = () => Promise.reject(new Error(t('The page is not connected to mcp-inspect.')));

export function setBackend(backend: Backend): void {
  current = backend;
}

export function call<Name extends keyof Api>(method: Name, params: ParamsOf<Name>): Promise<ResultOf<Name>> {
  return current(method, params) as Promise<ResultOf<Name>>;
}
