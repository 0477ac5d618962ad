import { stringAt } from '@mcp-inspect/json/slices';
import type { Introduction, Phase } from '../connection.ts';
import type { Failure, TransportName } from '../events.ts';
import { clip } from '../log/describe.ts';
import { LIST_KINDS, type ListKind } from '../protocol.ts';
import type { EntrySummary } from './entry-reader.ts';
import { type Row, readRow } from './log-queries.ts';
import type { TraceView } from './trace-view.ts';

/** Small enough to push to the page on every change. */
export interface Overview {
  lastSeq: number;
  lastT: number;
  phase: Phase;
  /** Counts connections, so it changes at a restart. */
  connection: number;
  transport?: TransportName;
  revision?: string;
  failure?: Failure;
  serverName?: string;
  serverVersion?: string;
  /** The names of the capabilities that the server declared. */
  capabilities: string[];
  catalogVersion: number;
  /** Absent for a list that the server has not answered. */
  counts: Partial<Record<ListKind, number>>;
}

export interface Handshake {
  client: Introduction;
  server: Introduction;
  revision?: string;
  /** The rows from the start of the latest connection to its first lists. */
  steps: { row: Row; entries: EntrySummary[] }[];
}

const MAX_STEPS = 60;
const MAX_STEP_ENTRIES = 12;
const MAX_SCANNED_ROWS = 5000;
const OPENING_METHOD =
  /\/list$|^notifications\/(initialized|subscriptions)|^subscriptions\/listen$|^logging\/setLevel$|^GET$/;

export function overview({ conversation }: TraceView): Overview {
  const { connection, catalog, lastSeq, lastT } = conversation;
  const { phase, transport, revision, failure } = connection;
  const [serverName, serverVersion] = ['name', 'version'].map((key) => stringAt(connection.server.info, [key]));
  const listed = LIST_KINDS.filter((kind) => catalog.lists[kind]);
  return {
    lastSeq,
    lastT,
    phase,
    connection: connection.count,
    transport,
    revision,
    failure,
    serverName: serverName && clip(serverName),
    serverVersion: serverVersion && clip(serverVersion),
    capabilities: Object.keys(connection.serverCapabilities),
    catalogVersion: catalog.version,
    counts: Object.fromEntries(listed.map((kind) => [kind, catalog.entries(kind).length])),
  };
}

export function handshake(view: TraceView): Handshake {
  const { rows, connection } = view.conversation;
  const { client, server, revision, readySeq = Number.POSITIVE_INFINITY } = connection;
  const steps: Handshake['steps'] = [];
  const seenAfterReady = new Set<string>();
  const firstRow = Math.max(1, rows.rowOf(connection.firstSeq));
  for (
    let row = firstRow;
    row <= Math.min(rows.count, firstRow + MAX_SCANNED_ROWS) && steps.length < MAX_STEPS;
    row++
  ) {
    const method = rows.method(row) ?? '';
    const isProbeNoise = rows.kind(row) === 'stderr' && rows.length(row) > 1;
    if (rows.kind(row) === 'stderr' && !isProbeNoise) continue;
    if (rows.first(row).seq > readySeq && !isProbeNoise) {
      if (!OPENING_METHOD.test(method) || seenAfterReady.has(method)) continue;
      seenAfterReady.add(method);
    }
    const refs = isProbeNoise ? [rows.first(row)] : [...rows.entries(row)].slice(0, MAX_STEP_ENTRIES);
    steps.push({ row: readRow(view, row), entries: refs.map((ref) => view.entries.summarize(ref)) });
  }
  return { client, server, revision, steps };
}
