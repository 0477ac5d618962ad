import { once } from 'node:events';
import { Worker } from 'node:worker_threads';

const MAX_SAMPLE = 100_000;
const WINDOW = 2000;
/** The vocabulary is large, so it stays in memory only while it is in use. */
const IDLE_MS = 30_000;
/** Loading the vocabulary would otherwise grow the young generation, which keeps its memory. */
const WORKER_LIMITS = { maxYoungGenerationSizeMb: 3 };

let worker: Worker | undefined;
let idle: NodeJS.Timeout | undefined;
let queue: Promise<unknown> = Promise.resolve();

/** Shortens a long text to evenly spaced parts of it. */
function sample(text: string): string {
  if (text.length <= MAX_SAMPLE) return text;
  const windows = MAX_SAMPLE / WINDOW;
  const starts = Array.from({ length: windows }, (_, index) => Math.floor((index * text.length) / windows));
  return starts.map((start) => text.slice(start, start + WINDOW)).join('');
}

function stopWorker(): void {
  void worker?.terminate();
  worker = undefined;
}

async function countInWorker(samples: string[]): Promise<number[]> {
  clearTimeout(idle);
  worker ??= new Worker(new URL('token-worker.js', import.meta.url), { resourceLimits: WORKER_LIMITS });
  try {
    worker.postMessage(samples);
    return (await once(worker, 'message'))[0];
  } catch (error) {
    stopWorker();
    throw error;
  } finally {
    worker?.unref();
    idle = setTimeout(stopWorker, IDLE_MS).unref();
  }
}

/** Counts with the o200k vocabulary, in a worker thread. */
export async function estimateTokens(texts: string[]): Promise<number[]> {
  const samples = texts.map(sample);
  const counting = queue.then(() => countInWorker(samples));
  queue = counting.catch(() => {});
  return (await counting).map((count, index) =>
    Math.round((count * (texts[index]?.length ?? 0)) / (samples[index]?.length || 1)),
  );
}
