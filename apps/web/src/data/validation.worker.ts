import type { Translatable } from '@mcp-inspect/i18n';
import { validate } from '@mcp-inspect/schema/validate';

/** The longest gap between two readings of the clock that counts as running. Some browsers round it to 1 ms. */
const MAX_GAP_MS = 2;

/** Returns when this thread has run for so long. A busy machine slows it as much as it slows a check. */
function spend(milliseconds: number): void {
  for (let left = milliseconds, last = performance.now(); left > 0; ) {
    const now = performance.now();
    left -= Math.min(now - last, MAX_GAP_MS);
    last = now;
  }
}

export type WorkerRequest = [schema: string, value: string, skipPatterns?: Translatable] | number;

addEventListener('message', ({ data }: MessageEvent<WorkerRequest>) =>
  postMessage(typeof data === 'number' ? spend(data) : validate(...data)),
);
postMessage('ready');
