// A round trip through the stdio tap, against one through a plain Node byte pipe. Run `npm run build` first.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

export const TAP_BUDGET = 1.5;

const CLI = fileURLToPath(new URL('../dist/cli.js', import.meta.url));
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

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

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
  const home = mkdtempSync(join(tmpdir(), 'mcp-inspect-bench-'));
  const env = { ...process.env, MCP_INSPECT_HOME: home };
  const hosts = [startHost(['-e', PIPE], env), startHost([CLI, 'tap'], env)];
  const times = [[], []];
  try {
    for (const host of hosts) await host.trips(WARM_UP);
    for (let round = 0; round < ROUNDS; round++) {
      for (const [index, host] of hosts.entries()) times[index].push(...(await host.trips(TRIPS_PER_ROUND)));
    }
    await Promise.all(hosts.map((host) => host.stop()));
    assertRecorded(home, WARM_UP + ROUNDS * TRIPS_PER_ROUND);
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
  const [pipeMs, tapMs] = times.map(median);
  return { pipeMs, tapMs, ratio: tapMs / pipeMs, ratioOfMeans: mean(times[1]) / mean(times[0]) };
}

/** Median milliseconds per round trip, of the median pair: the cores that a process lands on can double its time. */
export async function measureTap() {
  const pairs = [];
  while (pairs.length < PAIRS) pairs.push(await measurePair());
  return pairs.sort((a, b) => a.ratio - b.ratio)[PAIRS >> 1];
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const { pipeMs, tapMs, ratio, ratioOfMeans } = await measureTap();
  console.log(`Median round trip: pipe ${pipeMs.toFixed(3)} ms, tap ${tapMs.toFixed(3)} ms`);
  console.log(`Ratio ${ratio.toFixed(2)} (budget ${TAP_BUDGET}); of the means ${ratioOfMeans.toFixed(2)}`);
  process.exitCode = ratio <= TAP_BUDGET ? 0 : 1;
}
