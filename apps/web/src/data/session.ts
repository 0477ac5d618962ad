import { t } from '@mcp-inspect/i18n/translate';
import type { ParamsOf, ResultOf, SessionApi, SessionState } from '@mcp-inspect/inspector/contract';
import { createContext, use, useCallback } from 'react';
import { call, useBackend } from './backend.ts';

export type SessionParams<Name extends keyof SessionApi> = Omit<ParamsOf<Name>, 'session'>;
export type SessionCall = <Name extends keyof SessionApi>(
  method: Name,
  params: SessionParams<Name>,
) => Promise<ResultOf<Name>>;

/** The session on screen. It keeps its last known state if the proxy stops. */
export const SessionContext = createContext<SessionState | undefined>(undefined);
export const SessionIdContext = createContext('');

export const useSessionId = (): string => use(SessionIdContext);

/** Renders the caller at every event. If that is slow, select a single value with `useSessionValue`. */
export const useSession = (): SessionState => use(SessionContext) as SessionState;

/** `select` must return a primitive. */
export function useSessionValue<Value extends string | number | boolean | undefined>(
  select: (session: SessionState) => Value,
): Value | undefined {
  const id = useSessionId();
  return useBackend(({ app }) => {
    const session = app?.sessions.find((each) => each.id === id);
    return session && select(session);
  });
}

/** Whether mcp-inspect is the session's client. In a tap or a recording it is not. */
export const useIsLive = (): boolean => useSessionValue(({ live }) => live !== undefined) ?? false;

export const useIsTap = (): boolean => useSessionValue(({ tap }) => tap !== undefined) ?? false;

/** A query that reads the catalog takes this as its version. */
export const useCatalogVersion = (): number | undefined => useSessionValue(({ overview }) => overview.catalogVersion);

/** Whether a request could be sent right now. */
export const useCanSend = (): boolean =>
  useSessionValue(({ live, overview }) => live !== undefined && overview.phase === 'ready') ?? false;

export function useSessionCall(): SessionCall {
  const session = useSessionId();
  return useCallback((method, params) => call(method, { ...params, session } as never), [session]);
}

/** Why nothing can be sent, or undefined. */
export const useDisabledReason = (): string | undefined =>
  useSessionValue(({ live, tap, overview: { phase } }) => {
    if (tap) return t('A tap only records messages. It cannot send them.');
    if (!live) return t('This is a recording: nothing can be sent.');
    if (phase === 'ready') return undefined;
    return phase === 'connecting'
      ? t('Connecting to the server…')
      : t('The server is not connected. Restart it first.');
  });

/** The status text for a pending call that may be waiting for the user to answer the server's question. */
export const useWaitingForAnswerText = (row: number): string | undefined =>
  useSessionValue(({ live }) => {
    const related = live?.questions.filter((question) => question.row === row || question.askers.includes(row)) ?? [];
    if (related.length === 0) return undefined;
    return related.some((question) => question.row === row || question.askers.length === 1)
      ? t('Waiting for your answer…')
      : t('This call may be waiting for your answer. The server did not say which call its question is for.');
  });
