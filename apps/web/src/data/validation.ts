// A schema's pattern can backtrack for ever, so values are checked in a worker that can be ended.
import { type Translatable, verbatim } from '@mcp-inspect/i18n';
import { t } from '@mcp-inspect/i18n/translate';
import { TOO_SLOW, timeLimitMs, unchecked, type Violation } from '@mcp-inspect/schema';
import type { WorkerRequest } from './validation.worker.ts';

/** Most checks finish within this time, so the worker that measures time is started only after it. */
const STOPWATCH_DELAY_MS = 300;

let checker: Promise<Worker> | undefined;
let queue: Promise<unknown> = Promise.resolve();

const nextMessage = <Data>(from: Worker) =>
  new Promise<Data>((resolve, reject) => {
    from.onmessage = ({ data }) => resolve(data);
    from.onerror = reject;
  });

async function startWorker(): Promise<Worker> {
  const worker = new Worker(new URL('./validation.worker.ts', import.meta.url), { type: 'module' });
  await nextMessage(worker);
  return worker;
}

function ask<Data>(worker: Worker, request: WorkerRequest): Promise<Data> {
  worker.postMessage(request);
  return nextMessage(worker);
}

/** Undefined if it took too long. A page cannot read CPU time, so a second worker acts as the timer. */
async function checkInTime(schema: string, value: string, skipPatterns?: Translatable) {
  checker ??= startWorker();
  const worker = await checker;
  let stopwatch: Promise<Worker> | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const timeIsUp = new Promise((resolve) => {
    timer = setTimeout(resolve, STOPWATCH_DELAY_MS);
  }).then(async () => {
    stopwatch = startWorker();
    return ask<undefined>(await stopwatch, timeLimitMs(value.length));
  });
  try {
    const violations = await Promise.race([ask<Violation[]>(worker, [schema, value, skipPatterns]), timeIsUp]);
    if (!violations) {
      worker.terminate();
      checker = undefined;
    }
    return violations;
  } finally {
    clearTimeout(timer);
    stopwatch?.then((each) => each.terminate()).catch(() => {});
  }
}

async function check(schema: string, value: string): Promise<Violation[]> {
  try {
    return (await checkInTime(schema, value)) ?? (await checkInTime(schema, value, TOO_SLOW)) ?? unchecked(TOO_SLOW);
  } catch {
    checker?.then((each) => each.terminate()).catch(() => {});
    checker = undefined;
    return unchecked(verbatim(t('The validator did not load.')));
  }
}

/** Checks run one at a time. Resolves with undefined if `isWanted` is false when the check would start. */
export function validateSafely(schemaText: string, valueText: string, isWanted: () => boolean) {
  const result = queue.then(() => (isWanted() ? check(schemaText, valueText) : undefined));
  queue = result;
  return result;
}
