import { asArray, asObject, asString, isObject, type PlainObject, sliceAt } from '@mcp-inspect/json';
import type { Failure } from '@mcp-inspect/protocol';
import { META, type Message, revisionsInError, statedRevision } from '@mcp-inspect/protocol';
import { Attempt } from './attempt.ts';
import type { EventOf, TraceEvent, TransportName } from './events.ts';
import type { Placement } from './log/exchanges.ts';

export type Phase = 'connecting' | 'ready' | 'closed' | 'failed';

/** What one side declared in the handshake, as exact JSON. */
export interface PeerInfo {
  seq?: number;
  versions: string[];
  info?: string;
  capabilities?: string;
  instructions?: string;
  /** The whole `_meta` of a 2026-07-28 request. */
  meta?: string;
}

/** The state of the latest connection, derived from the trace's events. */
export class ConnectionState {
  phase: Phase = 'connecting';
  /** How many connections the trace has seen. */
  count = 0;
  /** The `connect` that began this attempt, including any restart that negotiation needed. */
  firstSeq = 1;
  readySeq?: number;
  closeSeq?: number;
  transport?: TransportName;
  /** The client is a real host, seen through a tap. */
  tapped = false;
  revision?: string;
  failure?: Failure;
  client: PeerInfo = { versions: [] };
  server: PeerInfo = { versions: [] };
  serverCapabilities: PlainObject = {};
  attempt = new Attempt();

  add(event: TraceEvent, placements: Placement[]): void {
    this.attempt.add(event, placements);
    if (event.type === 'connect') this.begin(event);
    else if (event.type === 'ready') {
      Object.assign(this, { phase: 'ready', revision: event.revision, readySeq: event.seq });
    } else if (event.type === 'close') {
      Object.assign(this, { phase: event.failure ? 'failed' : 'closed', failure: event.failure, closeSeq: event.seq });
    } else if (event.type === 'frame') {
      for (const { message, request } of placements) {
        if (event.from === 'client' && message.kind === 'request') this.readClient(event.seq, message);
        else if (event.from === 'server' && request && !event.byTap)
          this.readServer(event.seq, message, request.message);
      }
    }
  }

  private begin({ seq, transport, tap }: EventOf<'connect'>): void {
    const isNewAttempt = this.phase !== 'connecting' || this.count === 0;
    if (isNewAttempt) {
      Object.assign(this, new ConnectionState(), { count: this.count + 1, firstSeq: seq });
      Object.assign(this, { revision: undefined, failure: undefined, readySeq: undefined, closeSeq: undefined });
    }
    this.transport = transport;
    this.tapped = tap === true;
  }

  private readClient(seq: number, request: Message): void {
    const { method, params, text } = request;
    const isInitialize = method === 'initialize';
    const version = isInitialize ? asString(params.protocolVersion) : statedRevision(request);
    if (version === undefined || (this.phase === 'ready' && this.client.seq !== undefined)) return;
    const declared = sliceAt(text, isInitialize ? ['params'] : ['params', '_meta']);
    this.client = {
      seq,
      versions: [...new Set([...this.client.versions, version])],
      info: sliceAt(declared, [isInitialize ? 'clientInfo' : META.clientInfo]),
      capabilities: sliceAt(declared, [isInitialize ? 'capabilities' : META.clientCapabilities]),
      meta: isInitialize ? undefined : declared,
    };
  }

  private readServer(seq: number, reply: Message, { method }: Message): void {
    const isInitialize = method === 'initialize';
    if ((!isInitialize && method !== 'server/discover') || (this.phase === 'ready' && this.server.seq !== undefined))
      return;
    const { result } = reply;
    if (!isObject(result)) {
      const versions = revisionsInError(reply);
      if (versions.length > 0) this.server = { versions };
      return;
    }
    const versions = isInitialize ? [result.protocolVersion] : asArray(result.supportedVersions);
    const text = sliceAt(reply.text, ['result']);
    this.serverCapabilities = asObject(result.capabilities);
    this.server = {
      seq,
      versions: versions.filter((version) => typeof version === 'string'),
      info: sliceAt(text, ['serverInfo']) ?? sliceAt(text, ['_meta', META.serverInfo]),
      capabilities: sliceAt(text, ['capabilities']),
      instructions: asString(result.instructions),
    };
    if (isInitialize) this.revision = this.server.versions[0];
  }
}
