import type { Api, AppState, ParamsOf, ResultOf } from '@mcp-inspect/inspector/contract';
import { create } from 'zustand';

/** Whatever answers the page's questions. */
export type Backend = (method: string, params: unknown) => Promise<unknown>;

export type Link = 'connecting' | 'open' | 'lost' | 'no-token' | 'wrong-token' | 'refused';

interface BackendState {
  link: Link;
  /** Why the proxy refused. */
  refusal?: string;
  /** Counts the times that the link opened, so that queries are asked again. */
  epoch: number;
  app?: AppState;
  /** The page is an exported file, with no proxy behind it. */
  isExported?: true;
}

export const useBackend = create<BackendState>(() => ({ link: 'connecting', epoch: 0 }));

let current: Backend = () => Promise.reject(new Error('The page is not connected to mcp-inspect.'));

export function setBackend(backend: Backend): void {
  current = backend;
}

export function call<Name extends keyof Api>(method: Name, params: ParamsOf<Name>): Promise<ResultOf<Name>> {
  return current(method, params) as Promise<ResultOf<Name>>;
}
