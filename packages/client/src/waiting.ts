/** The longest delay that `setTimeout` supports. With a longer delay, Node fires the timer almost at once. */
export const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** The promise's value, or undefined if it takes longer than `ms`. */
export async function withTimeout<Value>(promise: Promise<Value>, ms: number): Promise<Value | undefined> {
  if (ms > LONGEST_TIMER_MS) return promise;
  let timer: NodeJS.Timeout | undefined;
  try {
    return await Promise.race([
      promise,
      new Promise<undefined>((resolve) => {
        timer = setTimeout(() => resolve(undefined), ms);
      }),
    ]);
  } finally {
    clearTimeout(timer);
  }
}

/** Resolves when the signal aborts. */
export function aborted(signal: AbortSignal): Promise<undefined> {
  if (signal.aborted) return Promise.resolve(undefined);
  return new Promise((resolve) => signal.addEventListener('abort', () => resolve(undefined), { once: true }));
}

/** The promise's value, or undefined if the signal aborts first. It leaves no listener on the signal. */
export async function unlessAborted<Value>(promise: Promise<Value>, signal: AbortSignal): Promise<Value | undefined> {
  if (signal.aborted) return undefined;
  const stopped = defer<undefined>();
  const stop = () => stopped.resolve(undefined);
  signal.addEventListener('abort', stop);
  return Promise.race([promise, stopped.promise]).finally(() => signal.removeEventListener('abort', stop));
}

export interface Deferred<Value> {
  promise: Promise<Value>;
  resolve(value: Value): void;
}

/** Node 20 has no Promise.withResolvers. */
export function defer<Value>(): Deferred<Value> {
  let resolve!: (value: Value) => void;
  const promise = new Promise<Value>((settle) => {
    resolve = settle;
  });
  return { promise, resolve };
}
