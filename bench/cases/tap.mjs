// A round trip through the stdio tap, against one through a plain Node byte pipe.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { OURS } from '../contestants.mjs';
import { median, scratchFolder } from '../measure.mjs';

const PAIRS = 9;
const WARM_UP = 1000;
const ROUNDS = 15;
const TRIPS_PER_ROUND = 200;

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
  const [name] = readdirSync(join(home, 'traces'));
  const frames = readFileSync(join(home, 'traces', name), 'utf8').match(/"type":"frame"/g).length;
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
export async function tap() {
  const pairs = [];
  while (pairs.length < PAIRS) pairs.push(await measurePair());
  const middle = pairs.sort((a, b) => a.ours / a.floor - b.ours / b.floor)[PAIRS >> 1];
  return [{ name: 'Round trip through the stdio tap', unit: 'µs', ...middle, target: [1.5, 'floor'] }];
}
