import { clip, stringAt } from '@mcp-inspect/json';
import type { Failure } from '@mcp-inspect/protocol';
import { declaresList, LIST_KINDS, type ListKind } from '@mcp-inspect/protocol';
import type { PeerInfo, Phase } from '../connection.ts';
import type { Conversation } from '../conversation.ts';
import type { Debugger } from '../debugger.ts';
import type { TokenFacts, TransportName } from '../events.ts';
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
  /** The first event of the latest connection. */
  connectionSeq: number;
  transport?: TransportName;
  tapped: boolean;
  revision?: string;
  failure?: Failure;
  /** The handshake worked, and every HTTP request since has failed. */
  requestsFail: boolean;
  /** Absent until there is a sign-in step. */
  auth?: { token?: TokenFacts; hasFailed: boolean };
  debugger?: Debugger;
  serverName?: string;
  serverVersion?: string;
  /** The names of the capabilities that the server declared. */
  capabilities: string[];
  /** The lists that the server declared. */
  declaredLists: ListKind[];
  catalogVersion: number;
  hasChats: boolean;
  /** Keeps the Events tab while a server that had events is down, or has dropped them. */
  hasSubscriptions: boolean;
  /** Absent for a list that the server has not answered. */
  counts: Partial<Record<ListKind, number>>;
}

export interface Handshake {
  client: PeerInfo;
  server: PeerInfo;
  /** Absent until both sides have agreed. */
  revision?: string;
  /** The rows from the start of the latest connection to its first lists. */
  steps: { row: Row; entries: EntrySummary[] }[];
}

const MAX_STEPS = 60;
const MAX_STEP_ENTRIES = 12;
const MAX_STRAY_LINES = 3;
const MAX_ROWS_AFTER_HANDSHAKE = 1000;
const OPENING_METHOD =
  /\/list$|^notifications\/(initialized|subscriptions)|^subscriptions\/listen$|^logging\/setLevel$|^GET$/;

export function overview({ conversation }: TraceView): Overview {
  const { auth, connection, catalog, lastSeq, lastT } = conversation;
  const { phase, transport, revision, failure } = connection;
  const [serverName, serverVersion] = ['name', 'version'].map((key) => stringAt(connection.server.info, [key]));
  const listed = LIST_KINDS.filter((kind) => catalog.lists[kind]);
  return {
    lastSeq,
    lastT,
    phase,
    connection: connection.count,
    connectionSeq: connection.firstSeq,
    transport,
    tapped: connection.tapped,
    revision,
    failure,
    requestsFail: connection.attempt.http.failing !== undefined,
    auth: auth.steps.length > 0 ? { token: auth.token, hasFailed: auth.hasFailed } : undefined,
    debugger: conversation.debugger,
    serverName: serverName && clip(serverName),
    serverVersion: serverVersion && clip(serverVersion),
    capabilities: Object.keys(connection.serverCapabilities),
    declaredLists: LIST_KINDS.filter((kind) => declaresList(connection.serverCapabilities, kind)),
    catalogVersion: catalog.version,
    hasSubscriptions: conversation.hasSubscriptions,
    hasChats: conversation.hasChats,
    counts: Object.fromEntries(listed.map((kind) => [kind, catalog.entries(kind).length])),
  };
}

/** Leaves out ordinary stderr and all but the first stray stdout lines. After connecting, takes one row per method. */
function openingRows({ rows, connection, auth }: Conversation): number[] {
  const firstRow = Math.max(1, rows.rowOf(connection.firstSeq));
  const handshakeEndRow = rows.rowOf(connection.readySeq ?? connection.closeSeq ?? 0) || rows.count;
  const lastRow = Math.min(rows.count, handshakeEndRow + MAX_ROWS_AFTER_HANDSHAKE);
  const chosen: number[] = [];
  const methodsAfterHandshake = new Set<string>();
  // OAuth requests have their own diagram, because most go to another server.
  const oauthRows = auth.steps.map(rows.rowOf);
  let strayLines = 0;
  for (let row = firstRow; row <= lastRow && chosen.length < MAX_STEPS; row++) {
    const method = rows.method(row) ?? '';
    if (rows.kind(row) === 'http' && oauthRows.includes(row)) continue;
    if (rows.kind(row) === 'stderr') {
      if (rows.length(row) > 1 && !rows.output.mayBeStack(row) && !rows.fold(row)) chosen.push(row);
    } else if (row <= handshakeEndRow) {
      if (rows.kind(row) !== 'stdout' || ++strayLines <= MAX_STRAY_LINES) chosen.push(row);
    } else if (OPENING_METHOD.test(method) && !methodsAfterHandshake.has(method)) {
      methodsAfterHandshake.add(method);
      chosen.push(row);
    }
  }
  return chosen;
}

export function handshake(view: TraceView): Handshake {
  const { rows, connection } = view.conversation;
  const steps = openingRows(view.conversation).map((row) => {
    const entries: EntrySummary[] = [];
    for (const ref of rows.entries(row)) {
      if (entries.push(view.entries.summarize(ref)) === MAX_STEP_ENTRIES || rows.kind(row) === 'stderr') break;
    }
    return { row: readRow(view, row), entries };
  });
  const { client, server, readySeq, revision } = connection;
  return { client, server, revision: readySeq === undefined ? undefined : revision, steps };
}
