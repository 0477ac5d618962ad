import type { Worker } from 'node:worker_threads';
import { msg } from '@mcp-inspect/i18n';
import type { Job, Outcome } from './job.ts';

const MAX_WAITING = { jobs: 25_000, characters: 64_000_000 };
/** More than this ends a pause, long before the queue is full. */
const MAX_PAUSED = { jobs: 500, characters: 1_000_000 };
const MAX_JOB_CHARACTERS = 20_000_000;
const BATCH_JOBS = 500;
const WORKER_HEAP_MB = 512;
const IDLE_MS = 60_000;

interface Task {
  job: Job;
  done(outcome: Outcome): void;
}

const sizeOf = (job: Job) => job.text.length + (job.kind === 'output' ? job.tool.length : 0);

/** A bounded queue of jobs for a worker. The worker starts with the first job and stops when idle. */
export class DeepQueue {
  private worker?: Worker;
  private idleTimer?: NodeJS.Timeout;
  private pauseTimer?: NodeJS.Timeout;
  private readonly waiting: Task[] = [];
  private running: Task[] = [];
  private characters = 0;

  constructor(private readonly file: URL) {}

  /** `done` is called once, and must not throw. */
  add(job: Job, done: Task['done']): void {
    if (job.text.length > MAX_JOB_CHARACTERS) {
      done(msg('check.not-checked.too-large', 'It is larger than 20 MB.'));
    } else if (this.waiting.length >= MAX_WAITING.jobs || this.characters + sizeOf(job) > MAX_WAITING.characters) {
      done(
        msg(
          'check.not-checked.queue-full',
          'Too many messages came at once. Run `mcp-inspect check` on the trace to check them all.',
        ),
      );
    } else {
      this.characters += sizeOf(job);
      if (this.waiting.push({ job, done }) === 1) setImmediate(() => this.sendBatch());
      if (this.waiting.length > MAX_PAUSED.jobs || this.characters > MAX_PAUSED.characters) this.resume();
    }
  }

  /** Lets jobs wait, because starting the worker keeps a core busy that more urgent work may need. */
  pause(ms: number): void {
    this.pauseTimer ??= setTimeout(() => this.resume(), ms).unref();
  }

  resume(): void {
    if (!this.pauseTimer) return;
    clearTimeout(this.pauseTimer);
    this.pauseTimer = undefined;
    this.sendBatch();
  }

  private sendBatch(): void {
    if (this.pauseTimer || this.running.length > 0 || this.waiting.length === 0) return;
    clearTimeout(this.idleTimer);
    this.running = this.waiting.splice(0, BATCH_JOBS);
    this.worker ??= this.start();
    this.worker.ref();
    this.worker.postMessage(this.running.map(({ job }) => job));
  }

  private start(): Worker {
    // Loaded on first use, because an import would slow the start of every command.
    const { Worker } = process.getBuiltinModule('node:worker_threads');
    return new Worker(this.file, { resourceLimits: { maxOldGenerationSizeMb: WORKER_HEAP_MB } })
      .on('message', (outcomes: Outcome[]) => this.finishBatch((index) => outcomes[index] as Outcome))
      .on('error', (error) => {
        this.worker = undefined;
        this.finishBatch(() =>
          msg('check.not-checked.worker-failed', 'The checker stopped with this error: {error}', {
            error: error.message,
          }),
        );
      });
  }

  private finishBatch(outcomeOf: (index: number) => Outcome): void {
    const tasks = this.running;
    this.running = [];
    for (const [index, { job, done }] of tasks.entries()) {
      this.characters -= sizeOf(job);
      done(outcomeOf(index));
    }
    this.worker?.unref();
    this.idleTimer = setTimeout(() => {
      void this.worker?.terminate();
      this.worker = undefined;
    }, IDLE_MS).unref();
    this.sendBatch();
  }
}

/** Shared by all sessions. The build puts the worker's file in the same folder as the bundled code. */
export const deepQueue = new DeepQueue(new URL('checks-worker.js', import.meta.url));
