import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const CAP_MS = 60_000;

const scratch = mkdtempSync(join(tmpdir(), 'mcp-inspect-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

export const scratchFolder = () => mkdtempSync(join(scratch, 'run-'));

/** The one trace that was recorded in a home folder. */
export function traceIn(home) {
  const folder = join(home, 'traces');
  const name = readdirSync(folder).find((each) => each.endsWith('.jsonl'));
  return join(folder, name);
}

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/** A running process's peak resident size, in MB. Linux only. */
export const peakMemory = ({ pid }) =>
  Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1000;

/** Runs a Node script in a process group and a home folder of its own. */
export function startNode(args, env) {
  const home = scratchFolder();
  const child = spawn(process.execPath, args, {
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe'],
    env: { ...process.env, HOME: home, MCP_INSPECT_HOME: home, ...env },
  });
  const closed = once(child, 'close');
  child.stderr.resume();
  const stop = async () => {
    if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, 'SIGTERM');
    await closed;
  };
  return { child, closed, stop, home };
}

/** Rejects once the cap has passed. */
export function capped(promise) {
  const cap = AbortSignal.timeout(CAP_MS);
  const tooLong = once(cap, 'abort').then(() => Promise.reject(new Error(`over ${CAP_MS / 1000} s`)));
  return Promise.race([promise, tooLong]);
}

/**
 * The median of each contestant's runs, or why it failed. They take turns, so that a change in the machine's load
 * meets them all. One that has failed is not run again.
 */
export async function takeTurns(rounds, contestants) {
  const runs = Object.fromEntries(Object.keys(contestants).map((name) => [name, []]));
  for (let round = 0; round < rounds; round++) {
    for (const [name, run] of Object.entries(contestants)) {
      if (runs[name] instanceof Error) continue;
      try {
        runs[name].push(await run());
      } catch (error) {
        runs[name] = error;
      }
    }
  }
  return Object.fromEntries(Object.entries(runs).map(([name, all]) => [name, Array.isArray(all) ? median(all) : all]));
}

const KEPT_OF_OUTPUT = 2000;

/** From spawn to exit. A run whose output does not end with what was asked for has failed. */
export async function timeCommand(args, expected, env) {
  const started = performance.now();
  const { child, closed, stop } = startNode(args, env);
  let tail = Buffer.alloc(0);
  child.stdout.on('data', (chunk) => {
    tail = Buffer.concat([tail, chunk.subarray(-KEPT_OF_OUTPUT)]).subarray(-KEPT_OF_OUTPUT);
  });
  const [code] = await capped(closed).finally(stop);
  if (code !== 0 || !tail.includes(expected)) throw new Error(`no result, exit ${code}`);
  return performance.now() - started;
}
