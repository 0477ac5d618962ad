// Masked exports of a long trace, against a script that only parses and rewrites each line.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { LOAD_SERVER, OURS } from '../contestants.mjs';
import { scratchFolder, takeTurns, timeCommand } from '../measure.mjs';

const EVENTS = 200_000;
const ROUNDS = 5;
const SECRET = 'hunter2hunter2';
const TARGETS = { jsonl: 3, har: 4, html: 4 };

const REWRITE = `const { createReadStream, createWriteStream } = require('node:fs');
const output = createWriteStream(process.argv[2]);
require('node:readline').createInterface({ input: createReadStream(process.argv[1]) })
  .on('line', (line) => output.write(JSON.stringify(JSON.parse(line)) + '\\n'));`;

async function timeExport(trace, output) {
  const time = await timeCommand([OURS.cli, 'export', trace, '--output', output], '');
  const written = readFileSync(output);
  if (written.includes(SECRET) || !written.includes(`flood line ${EVENTS}`)) throw new Error('wrong export');
  return time;
}

/** The trace has a secret, so that every other event must be searched for its copies. */
export async function exports() {
  const folder = scratchFolder();
  const trace = join(folder, 'trace.jsonl');
  const call = ['call', 'flood', '--args', JSON.stringify({ count: EVENTS, password: SECRET }), '--quiet'];
  await timeCommand([OURS.cli, ...call, '--trace', trace, '--', ...LOAD_SERVER], 'flood done');
  const exporter = (format) => [format, () => timeExport(trace, join(folder, `export.${format}`))];
  const times = await takeTurns(ROUNDS, {
    floor: () => timeCommand(['-e', REWRITE, trace, join(folder, 'copy.jsonl')], ''),
    ...Object.fromEntries(Object.keys(TARGETS).map(exporter)),
  });
  return Object.entries(TARGETS).map(([format, most]) => ({
    name: `Masked ${format.toUpperCase()} export of 200,000 events`,
    unit: 'ms',
    ours: times[format],
    floor: times.floor,
    target: [most, 'floor'],
  }));
}
