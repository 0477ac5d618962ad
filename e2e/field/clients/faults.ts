// Every fault of our test servers, read from their own tables, so that a new entry there is a new case here.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseAst } from 'rolldown/parseAst';
import { tools } from '../../servers/faulty/tools.mjs';
import { inRepo, startProcess, targets, tempDir } from '../../support/index.ts';
import { inShared } from '../../support/interop.ts';
import { whenReady } from '../../support/process.ts';

/** An argv or a URL. */
export type Target = string[] | string;
export interface Call {
  name: string;
  arguments: object;
}
export interface Fault {
  name: string;
  /** Each client gets a server of its own, since some faults show only once. */
  start(): Promise<{ target: Target; stop?(): Promise<unknown> }>;
  call?: Call;
}

/** The entries of the object `const table = {…}`. A server starts when it is imported, so its source is read. */
function entriesOf(path: string, table: string): { name: string; parameters: number }[] {
  const declared = parseAst(readFileSync(path, 'utf8')).body.flatMap(
    (node) => (node.declaration ?? node).declarations ?? [],
  );
  const { properties } = declared.find(({ id }) => id.name === table).init;
  return properties.map(({ key, value }) => ({ name: key.name ?? key.value, parameters: value.params?.length }));
}

const namesIn = (path: string, table: string) => entriesOf(path, table).map(({ name }) => name);
const server = (file: string) => inRepo('e2e/servers', file);
const overStdio = (name: string, argv: string[], call?: Call): Fault => ({
  name,
  call,
  start: async () => ({ target: argv }),
});

const FLAG_VALUES = { '--revision': '2099-01-01', '--pid-file': join(tempDir(), 'pids') };

const flags = entriesOf(server('faulty/flags.mjs'), 'FLAGS').map(({ name, parameters }) =>
  overStdio(`faulty ${name}`, [...targets.faulty, parameters === 2 ? `${name}=${FLAG_VALUES[name] ?? 1}` : name]),
);

const faultyTools = Object.entries(tools).map(([name, { properties = {} }]) => {
  // The smallest delays and counts.
  const numbers = Object.keys(properties).filter((key) => properties[key].type === 'integer');
  return overStdio(`faulty ${name}`, targets.faulty, {
    name,
    arguments: Object.fromEntries(numbers.map((key) => [key, 1])),
  });
});

const carelessTools = namesIn(server('careless-server.mjs'), 'tools').map((name) =>
  overStdio(`careless ${name}`, targets.careless, { name, arguments: { count: 0 } }),
);

// Neither has a fault. One writes files beside itself, and one speaks only 2026-07-28, which the 1.x clients do not.
const LEFT_OUT = ['editable-server.mjs', 'bridge-server.mjs'];
const wholeServers = readdirSync(server(''))
  .filter((file) => file.endsWith('-server.mjs') && !LEFT_OUT.includes(file))
  .map((file) => overStdio(file, [process.execPath, server(file)]));

/** For a server that takes the name of a case as its argument. */
const stdioCases = (label: string, path: string, table: string) =>
  namesIn(path, table).map((name) => overStdio(`${label} ${name}`, [process.execPath, path, name]));

const LOOPBACK_ONLY = inRepo('e2e/support/loopback-only.mjs');

/** For a server that takes the name of a case, and then a port. */
const httpCases = (label: string, path: string, table: string, paths = {}) =>
  namesIn(path, table).map(
    (name): Fault => ({
      name: `${label} ${name}`,
      async start() {
        const running = startProcess([process.execPath, '--import', LOOPBACK_ONLY, path, name, '0']);
        const [, origin] = await whenReady(running, 'stderr', /Bound to (\S+)\/\n/);
        return { target: origin + (paths[name] ?? '/mcp'), stop: running.stop };
      },
    }),
  );

const reported = (file: string) => inShared('faults/inputs/field', file);

export const FAULTS: Fault[] = [
  ...flags,
  ...faultyTools,
  ...carelessTools,
  ...wholeServers,
  overStdio('extreme --deep-list', [...targets.extreme, '--deep-list']),
  ...stdioCases('picky', server('picky-server.mjs'), 'QUIRKS'),
  ...stdioCases('reported', reported('stdio.mjs'), 'cases').map((fault) => ({
    ...fault,
    call: { name: 'act', arguments: {} },
  })),
  ...httpCases('reported', reported('http.mjs'), 'cases', { 'lost-prefix': '/tools/sse' }),
];
