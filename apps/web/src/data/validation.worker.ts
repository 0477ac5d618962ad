import type { Translatable } from '@mcp-inspect/i18n';
import { validate } from '@mcp-inspect/schema/validate';

/** The most that one gap between clock readings counts as running time. Some browsers round the clock to 1 ms. */
const MAX_GAP_MS = 2;

/** Loops until this thread has run for the given time. A busy machine slows this loop as much as a validation. */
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
