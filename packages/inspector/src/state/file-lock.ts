import { lockSync } from 'proper-lockfile';

const TRIES = 50;
const PAUSE_MS = 10;

function acquire(path: string): (() => void) | undefined {
  for (let tries = 0; tries < TRIES; tries++) {
    try {
      return lockSync(path, { lockfilePath: `${path}.updating`, realpath: false, stale: 2000 });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ELOCKED') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSE_MS);
    }
  }
  return undefined;
}

/** Runs `update` under a lock. After half a second it runs without one, because the holder may have crashed. */
export function whileLocked(path: string, update: () => void): void {
  const release = acquire(path);
  try {
    update();
  } finally {
    release?.();
  }
}
