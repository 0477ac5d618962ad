import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { needsPosix } from './posix.ts';

export interface ProcessOptions {
  /** Added to this process's environment; `undefined` removes a variable. */
  env?: Record<string, string | undefined>;
  cwd?: string;
}

export interface Outcome {
  code: number | null;
  stdout: string;
  stderr: string;
}

export interface Running {
  process: ChildProcessWithoutNullStreams;
  /** What it has printed so far. */
  output: { stdout: string; stderr: string };
  finished: Promise<Outcome>;
  /** Rejects, with the output, if the process ends without printing a match. */
  waitFor(stream: 'stdout' | 'stderr', pattern: RegExp): Promise<RegExpExecArray>;
  stop(signal?: NodeJS.Signals): Promise<Outcome>;
}

const WAIT_MS = 45_000;
const GRACE_MS = 10_000;

const alive = new Set<ChildProcessWithoutNullStreams>();
process.on('exit', () => {
  for (const child of alive) child.kill();
});

export function startProcess([command = '', ...args]: readonly string[], { env, cwd }: ProcessOptions = {}): Running {
  if (command === 'sh') needsPosix('a POSIX shell');
  const child = spawn(command, args, { cwd, env: { ...process.env, FORCE_COLOR: undefined, NO_COLOR: '1', ...env } });
  alive.add(child);
  child.on('exit', () => alive.delete(child));
  // A process may end without reading its input.
  child.stdin.on('error', () => {});
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].setEncoding('utf8').on('data', (chunk) => {
      output[stream] += chunk;
    });
  }
  const finished = once(child, 'close').then(([code]) => ({ code, ...output }));

  const waitFor: Running['waitFor'] = (stream, pattern) =>
    new Promise((resolve, reject) => {
      const fail = (why: string) =>
        reject(new Error(`${args.join(' ')} ${why} without printing ${pattern}\n${output.stdout}\n${output.stderr}`));
      const timer = setTimeout(fail, WAIT_MS, `ran for ${WAIT_MS} ms`).unref();
      const look = () => {
        const match = pattern.exec(output[stream]);
        if (!match) return;
        clearTimeout(timer);
        child[stream].off('data', look);
        resolve(match);
      };
      child[stream].on('data', look);
      look();
      finished.then(({ code }) => fail(`exited with ${code}`), reject);
    });

  const stop: Running['stop'] = (signal) => {
    child.kill(signal);
    // Windows ends a process at once, whatever the signal.
    if (signal && signal !== 'SIGKILL') needsPosix('signals');
    const timer = setTimeout(() => child.kill('SIGKILL'), GRACE_MS);
    return finished.finally(() => clearTimeout(timer));
  };

  return { process: child, output, finished, waitFor, stop };
}

/** Like `waitFor`, but leaves no process behind when it fails. */
export async function whenReady(running: Running, stream: 'stdout' | 'stderr', pattern: RegExp) {
  try {
    return await running.waitFor(stream, pattern);
  } catch (error) {
    await running.stop();
    throw error;
  }
}

export function runProcess(argv: readonly string[], options: ProcessOptions & { input?: string | Uint8Array } = {}) {
  const running = startProcess(argv, options);
  running.process.stdin.end(options.input);
  return running.finished;
}
