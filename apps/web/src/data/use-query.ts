import { errorText } from '@mcp-inspect/i18n';
import { translate } from '@mcp-inspect/i18n/translate';
import type { Api, ParamsOf, ResultOf, SessionApi } from '@mcp-inspect/inspector/contract';
import { useEffect, useEffectEvent, useReducer, useRef, useState } from 'react';
import { call, useBackend } from './backend.ts';
import { type SessionParams, useSessionId, useSessionValue } from './session.ts';

export interface Query<Data> {
  /** The result for the current params. It is kept during a refresh. */
  data?: Data;
  /** The newest result, even if it is for earlier params. Use it in views that should not flicker. */
  latest?: Data;
  error?: string;
}

/** Sends one request at a time and skips outdated ones, so that many events cannot overload the proxy. */
function useQueuedQuery<Name extends keyof Api>(
  method: Name,
  params: object | undefined,
  version: unknown,
): Query<ResultOf<Name>> {
  const socketOpenCount = useBackend((state) => state.socketOpenCount);
  const key = params && JSON.stringify([method, params]);
  const [answer, setAnswer] = useState<Query<ResultOf<Name>> & { key?: string }>({});
  const queue = useRef<{ busy: boolean; next?: string }>({ busy: false }).current;

  // biome-ignore lint/correctness/useExhaustiveDependencies: a new version or a reconnect must rerun the query
  useEffect(() => {
    async function drain() {
      queue.busy = true;
      for (let asked = queue.next; asked; asked = queue.next) {
        queue.next = undefined;
        try {
          const data = await call(...(JSON.parse(asked) as [Name, never]));
          setAnswer({ key: asked, data, latest: data });
        } catch (error) {
          setAnswer((old) => ({
            key: asked,
            data: old.key === asked ? old.data : undefined,
            latest: old.latest,
            error: translate(errorText(error)),
          }));
        }
      }
      queue.busy = false;
    }
    queue.next = key;
    if (!queue.busy) void drain();
  }, [key, version, socketOpenCount]);

  return answer.key === key ? answer : { latest: answer.latest };
}

/** Queries the session on screen, and again when `params` or `version` change. Undefined `params` skips the query. */
export function useQuery<Name extends keyof SessionApi>(
  method: Name,
  params: SessionParams<Name> | undefined,
  version?: unknown,
) {
  const session = useSessionId();
  return useQueuedQuery(method, params && { ...params, session }, version);
}

/** A query that runs again whenever the trace gets a new event. */
export function useLiveQuery<Name extends keyof SessionApi>(method: Name, params: SessionParams<Name> | undefined) {
  const lastSeq = useSessionValue(({ overview }) => overview.lastSeq);
  return useQuery(method, params, lastSeq);
}

interface RefreshOptions {
  /** Asks again at this interval while the page is visible. */
  everyMs?: number;
  /** Asks again when the window gets the focus. */
  onFocus?: boolean;
  /** Asks again when this changes. */
  version?: number;
}

/** A query that needs no session. The proxy does not announce changes to these answers, so `refresh` asks again. */
export function useAppQuery<Name extends Exclude<keyof Api, keyof SessionApi>>(
  method: Name,
  params: ParamsOf<Name> | undefined,
  { everyMs, onFocus, version }: RefreshOptions = {},
) {
  const [refreshCount, refresh] = useReducer((count: number) => count + 1, 0);
  useEffect(() => {
    const timer = everyMs && setInterval(() => document.hidden || refresh(), everyMs);
    if (onFocus) addEventListener('focus', refresh);
    return () => {
      clearInterval(timer);
      removeEventListener('focus', refresh);
    };
  }, [everyMs, onFocus]);
  return { ...useQueuedQuery(method, params, `${version} ${refreshCount}`), refresh };
}

/**
 * A query that needs more than a single API call. `load` runs whenever `key` changes, and not at all without a key.
 * A new key does not wait for the earlier load: it aborts that load's signal and ignores its answer.
 */
export function useAsyncQuery<Data>(
  key: string | undefined,
  load: (signal: AbortSignal) => Promise<Data>,
  { delayMs = 0 } = {},
): Query<Data> {
  const [answer, setAnswer] = useState<Query<Data> & { key?: string }>({});
  const start = useEffectEvent((signal: AbortSignal) =>
    load(signal).then(
      (data) => signal.aborted || setAnswer({ key, data, latest: data }),
      (error) => signal.aborted || setAnswer(({ latest }) => ({ key, latest, error: translate(errorText(error)) })),
    ),
  );
  useEffect(() => {
    if (key === undefined) return;
    const controller = new AbortController();
    let timer: ReturnType<typeof setTimeout> | undefined;
    if (delayMs > 0) timer = setTimeout(() => start(controller.signal), delayMs);
    else void start(controller.signal);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [key, delayMs]);
  return answer.key === key ? answer : { latest: answer.latest };
}
