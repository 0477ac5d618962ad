import type { ResultOf, SessionApi } from '@mcp-inspect/inspector/contract';
import { useEffect, useRef, useState } from 'react';
import { call, useBackend } from './backend.ts';
import { type SessionParams, useSessionId, useSessionValue } from './session.ts';

export interface Query<Data> {
  /** The answer to the present params. It stays while that same question is asked again. */
  data?: Data;
  /** The newest answer, even to earlier params: for views that should not blink. */
  latest?: Data;
  error?: string;
}

/**
 * Asks about the session on screen, and again whenever `params` or `version` change; with no params it does not ask.
 * One question is under way at a time, so a flood of events costs only as many as the proxy can answer.
 */
export function useQuery<Name extends keyof SessionApi>(
  method: Name,
  params: SessionParams<Name> | undefined,
  version?: unknown,
): Query<ResultOf<Name>> {
  const session = useSessionId();
  const epoch = useBackend((state) => state.epoch);
  const key = params && JSON.stringify([method, { ...params, session }]);
  const [answer, setAnswer] = useState<Query<ResultOf<Name>> & { key?: string }>({});
  const queue = useRef<{ busy: boolean; next?: string }>({ busy: false }).current;

  // biome-ignore lint/correctness/useExhaustiveDependencies: a new version or epoch is the reason to ask again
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
            error: (error as Error).message,
          }));
        }
      }
      queue.busy = false;
    }
    queue.next = key;
    if (!queue.busy) void drain();
  }, [key, version, epoch]);

  return answer.key === key ? answer : { latest: answer.latest };
}

/** A query that follows the trace as it grows. */
export function useLiveQuery<Name extends keyof SessionApi>(method: Name, params: SessionParams<Name> | undefined) {
  const lastSeq = useSessionValue(({ overview }) => overview.lastSeq);
  return useQuery(method, params, lastSeq);
}
