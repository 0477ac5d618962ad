// The stdio tap against a plain Node byte pipe: the time of a round trip, and the memory for a large frame.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, statSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { LOAD_SERVER, OURS } from '../contestants.mjs';
import { capped, median, peakMemory, scratchFolder, traceIn } from '../measure.mjs';

const PAIRS = 9;
const WARM_UP = 1000;
const ROUNDS = 15;
const TRIPS_PER_ROUND = 200;
const LARGE_FRAME_RUNS = 3;

// It does next to nothing, so that what stands in between is as large a share of the trip as it can be.
const SERVER = `require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, params } = JSON.parse(line);
  process.stdout.write(JSON.stringify({ jsonrpc: '2.0', id, result: { content: [{ type: 'text', text: params.arguments.text }] } }) + '\\n');
});`;
const PIPE = `const server = require('node:child_process').spawn(process.argv[1], process.argv.slice(2));
process.stdin.pipe(server.stdin); server.stdout.pipe(process.stdout); server.stderr.pipe(process.stderr);`;

function startHost(between, env) {
  const argv = [...between, '--', process.execPath, '-e', SERVER];
  const child = spawn(process.execPath, argv, { env, stdio: ['pipe', 'pipe', 'inherit'] });
  const replies = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const params = { name: 'echo', arguments: { text: 'x'.repeat(200) } };
  let id = 0;
  return {
    async trips(count) {
      const times = [];
      while (times.length < count) {
        const request = `${JSON.stringify({ jsonrpc: '2.0', id: ++id, method: 'tools/call', params })}\n`;
        const sentAt = performance.now();
        child.stdin.write(request);
        const { value } = await replies.next();
        times.push(performance.now() - sentAt);
        if (JSON.parse(value).id !== id) throw new Error(`Request ${id} got the reply ${value}`);
      }
      return times;
    },
    stop: () => Promise.all([once(child, 'close'), child.stdin.end()]),
  };
}

function assertRecorded(home, trips) {
  const frames = readFileSync(traceIn(home), 'utf8').match(/"type":"frame"/g).length;
  if (frames !== 2 * trips) throw new Error(`The tap recorded ${frames} of ${2 * trips} frames.`);
}

/** The two take turns, so that a busy machine slows both alike. */
async function measurePair() {
  const home = scratchFolder();
  const env = { ...process.env, MCP_INSPECT_HOME: home };
  const hosts = [startHost(['-e', PIPE], env), startHost([OURS.cli, 'tap'], env)];
  const times = [[], []];
  for (const host of hosts) await host.trips(WARM_UP);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, host] of hosts.entries()) times[index].push(...(await host.trips(TRIPS_PER_ROUND)));
  }
  await Promise.all(hosts.map((host) => host.stop()));
  assertRecorded(home, WARM_UP + ROUNDS * TRIPS_PER_ROUND);
  const [floor, ours] = times.map((all) => median(all) * 1000);
  return { floor, ours };
}

/** The median of several pairs: the cores that a process lands on can double its time. */
async function roundTrip() {
  const pairs = [];
  while (pairs.length < PAIRS) pairs.push(await measurePair());
  const middle = pairs.sort((a, b) => a.ours / a.floor - b.ours / b.floor)[PAIRS >> 1];
  return { name: 'Round trip through the stdio tap', unit: 'µs', ...middle, target: [1.5, 'floor'] };
}

/** Asks for a 100 MB result. `hasRecorded` tells when what stands in between is done with it. */
async function passLargeFrame(between, env, hasRecorded = () => true) {
  const child = spawn(process.execPath, [...between, '--', ...LOAD_SERVER], {
    env,
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const chunks = [];
  const ask = (request) =>
    new Promise((resolve) => {
      child.stdout.on('data', function read(chunk) {
        chunks.push(chunk);
        if (chunk.at(-1) !== 0x0a) return;
        child.stdout.off('data', read);
        resolve(Buffer.concat(chunks.splice(0)));
      });
      child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...request })}\n`);
    });
  const line = await ask({ id: 1, method: 'tools/call', params: { name: 'blob', arguments: { megabytes: 100 } } });
  while (!hasRecorded(line) && child.exitCode === null) await sleep(50);
  // The tap has one thread, so this reply comes after the last write of the frame.
  await ask({ id: 2, method: 'ping' });
  const memory = peakMemory(child);
  await Promise.all([once(child, 'close'), child.stdin.end()]);
  return { line, memory };
}

async function measureLargeFrame() {
  const home = scratchFolder();
  const env = { ...process.env, MCP_INSPECT_HOME: home };
  const floor = await passLargeFrame(['-e', PIPE], env);
  const ours = await passLargeFrame([OURS.cli, 'tap'], env, (line) => statSync(traceIn(home)).size > line.length);
  if (!ours.line.equals(floor.line)) throw new Error('The tap changed the frame.');
  const events = readFileSync(traceIn(home), 'utf8').trimEnd().split('\n').map(JSON.parse);
  const recorded = events.find(({ type, from }) => type === 'frame' && from === 'server');
  if (`${recorded?.text}\n` !== floor.line.toString()) throw new Error('The tap did not record the frame whole.');
  return { floor: floor.memory, ours: ours.memory };
}

/** The worst of several runs, since a peak depends on when garbage is collected. */
async function largeFrame() {
  const runs = [];
  while (runs.length < LARGE_FRAME_RUNS) runs.push(await capped(measureLargeFrame()));
  const [worst] = runs.sort((a, b) => b.ours - a.ours);
  return { name: 'A 100 MB frame through the stdio tap: peak memory', unit: 'MB', ...worst, target: [350] };
}

export const tap = async () => [await roundTrip(), await largeFrame()];
