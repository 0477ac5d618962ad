import { setTimeout as delay } from 'node:timers/promises';
import type { Failure } from '@mcp-inspect/trace/events';
import type { StreamCursor } from './response-reader.ts';

const DEFAULT_RETRY_MS = 1000;
const RETRY_RANGE_MS = { least: 50, most: 2 ** 31 - 1 };
const MAX_MISSES = 4;
/** A stream that stayed open this long worked, even if it was silent. */
const HEALTHY_MS = 5000;

/** How one GET of an event stream ended. */
export interface Visit {
  failure: Failure;
  /** `opened` if the server answered with a stream, `refused` if it answered with anything that rules one out. */
  outcome: 'opened' | 'refused' | 'unreachable';
}

/**
 * Takes a stream up again each time that it ends, after the pause that the server asked for. Resolves with why it gave
 * up, or with nothing once the signal aborts.
 */
export async function keepResuming(
  cursor: StreamCursor,
  signal: AbortSignal,
  visit: () => Promise<Visit>,
): Promise<Failure | undefined> {
  for (let misses = 0; ; ) {
    const pause = Math.max(cursor.retryMs ?? DEFAULT_RETRY_MS, RETRY_RANGE_MS.least) * 2 ** misses;
    await delay(Math.min(pause, RETRY_RANGE_MS.most), undefined, { signal }).catch(() => {});
    if (signal.aborted) return undefined;
    const [idBefore, began] = [cursor.lastId, performance.now()];
    const { outcome, failure } = await visit();
    if (signal.aborted) return undefined;
    // A server that names a pause is polled for as long as it answers.
    const worked = cursor.retryMs !== undefined || cursor.lastId !== idBefore || performance.now() - began > HEALTHY_MS;
    misses = outcome === 'opened' && worked ? 0 : misses + 1;
    if (outcome === 'refused' || misses === MAX_MISSES) return failure;
  }
}
