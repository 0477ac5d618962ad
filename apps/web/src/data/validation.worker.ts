import type { Translatable } from '@mcp-inspect/i18n';
import { validate } from '@mcp-inspect/schema/validate';

/** A longer gap between clock readings means that the thread was paused. Some browsers round the clock to 1 ms. */
const MAX_GAP_MS = 2;

/** Loops until this thread has used about this much CPU time. Time in which the thread is paused does not count. */
function busyWait(milliseconds: number): void {
  for (let left = milliseconds, last = performance.now(); left > 0; ) {
    const now = performance.now();
    left -= Math.min(now - last, MAX_GAP_MS);
    last = now;
  }
}

export type WorkerRequest = [schema: string, value: string, skipPatterns?: Translatable] | number;

addEventListener('message', ({ data }: MessageEvent<WorkerRequest>) =>
  postMessage(typeof data === 'number' ? busyWait(data) : validate(...data)),
);
postMessage('ready');
