import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { FLOOR, LOAD_SERVER, OFFICIAL, OURS } from '../contestants.mjs';
import { scratchFolder, takeTurns, timeCommand } from '../measure.mjs';

function timeCall(rounds, name, args, expected) {
  const json = JSON.stringify(args);
  const official = ['--method', 'tools/call', '--tool-name', name, '--tool-args-json', json];
  return takeTurns(rounds, {
    ours: () => timeCommand([OURS.cli, 'call', name, '--args', json, '--json', '--', ...LOAD_SERVER], expected),
    floor: () =>
      timeCommand([FLOOR.cli, ...LOAD_SERVER], expected, { CALL: JSON.stringify({ name, arguments: args }) }),
    official: () => timeCommand([OFFICIAL.cli, '--cli', ...LOAD_SERVER, ...official], expected),
  });
}

export async function list() {
  const times = await takeTurns(31, {
    ours: () => timeCommand([OURS.cli, 'list', 'tools', '--', ...LOAD_SERVER], 'odd'),
    floor: () => timeCommand([FLOOR.cli, ...LOAD_SERVER], 'odd'),
    official: () => timeCommand([OFFICIAL.cli, '--cli', ...LOAD_SERVER, '--method', 'tools/list'], 'odd'),
  });
  return [{ name: '`list tools`', unit: 'ms', ...times, target: [1.3, 'floor'] }];
}

export async function headlessFlood() {
  const times = await timeCall(7, 'flood', { count: 100_000 }, 'flood done');
  return [{ name: 'Headless call with 100,000 notifications', unit: 'ms', ...times, target: [1.5, 'floor'] }];
}

export async function headlessBlob() {
  const times = await timeCall(7, 'blob', { megabytes: 50 }, 'blob end');
  return [{ name: 'Headless 50 MB result', unit: 'ms', ...times, target: [1.5, 'floor'] }];
}

export async function savedCalls() {
  const calls = Array.from({ length: 5000 }, (_, index) => ({
    name: `echo ${index + 1}`,
    method: 'tools/call',
    params: { name: 'echo', arguments: { text: `call ${index + 1}` } },
    expect: { contains: `echo: call ${index + 1}` },
  }));
  const path = join(scratchFolder(), 'mcp-inspect.json');
  writeFileSync(path, JSON.stringify({ version: 1, calls }, null, 2));
  const times = await takeTurns(7, {
    ours: () => timeCommand([OURS.cli, 'test', path, '--', ...LOAD_SERVER], '5000 passed'),
    floor: () => timeCommand([FLOOR.cli, ...LOAD_SERVER], 'echo: call 5000', { CALLS: path }),
  });
  return [{ name: '`test` with 5,000 calls', unit: 'ms', ...times, target: [2.5, 'floor'] }];
}
