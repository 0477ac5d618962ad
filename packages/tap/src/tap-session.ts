import { asArray, asObject, asString } from '@mcp-inspect/json';
import type { Failure } from '@mcp-inspect/protocol';
import { isModern, type Message, statedRevision } from '@mcp-inspect/protocol';
import type { FrameFields } from '@mcp-inspect/trace';
import { type EventListener, Recorder } from '@mcp-inspect/trace';
import { Breakpoints } from './breakpoints/breakpoints.ts';
import { type OpenRequest, OpenRequests } from './open-requests.ts';

/** Recording in batches adds no delay to most calls. A killed tap loses only the events of this interval. */
const BATCH_MS = 20;

function agreedRevision(request: Message, reply: Message): string | undefined {
  const { protocolVersion, supportedVersions } = asObject(reply.result);
  if (request.method === 'initialize') return asString(protocolVersion);
  const stated = request.method === 'server/discover' ? statedRevision(request) : undefined;
  return asArray(supportedVersions).includes(stated) ? stated : undefined;
}

/** A frame from the host. A `server/discover` is marked as a probe, because an older server may refuse it. */
export function hostFrame(fields: Omit<FrameFields, 'type' | 'from'>, [first]: Message[]): FrameFields {
  return { type: 'frame', from: 'client', ...fields, probe: first?.method === 'server/discover' || undefined };
}

/** The recorder, open requests and breakpoints of a stdio or HTTP tap. */
export class TapSession {
  readonly recorder = new Recorder(() => this.happenedAt ?? performance.now());
  readonly requests: OpenRequests;
  readonly breakpoints: Breakpoints;
  revision?: string;
  onBreakpointsChanged?: () => void;
  /** Called for each reply to an open request. */
  onAnswer?: (request: Message) => void;
  /** A watching tap goes on answering the host after its server has ended. */
  private isClosed = false;
  private happenedAt?: number;
  private backlog: [at: number, record: () => void][] = [];

  constructor(store: EventListener) {
    // The store listens first, because the listeners below record events of their own.
    this.recorder.listen(store);
    this.requests = new OpenRequests(this.recorder, (request, reply, { byTap }) => {
      if (!byTap) this.setRevision(agreedRevision(request, reply));
      this.onAnswer?.(request);
    });
    this.breakpoints = new Breakpoints(this.recorder, this.requests, () => this.onBreakpointsChanged?.());
    this.recorder.listen((event, [first] = []) => {
      if (event.type === 'connect') this.revision = undefined;
      if (event.type === 'connect' || event.type === 'close') this.isClosed = event.type === 'close';
      // A host that already knows the server to be modern skips the handshake.
      const isCall = event.type === 'frame' && event.from === 'client' && !event.probe;
      const stated = isCall && first?.kind === 'request' ? statedRevision(first) : undefined;
      if (isModern(stated)) this.setRevision(stated);
    });
  }

  /** Runs `record` soon, with the current time as its timestamp. */
  recordLater(record: () => void): void {
    if (this.backlog.push([performance.now(), record]) === 1) setTimeout(() => this.flush(), BATCH_MS);
  }

  /** Call this before recording directly, so that events keep their order. */
  flush(): void {
    const { backlog } = this;
    this.backlog = [];
    for (const [at, record] of backlog) {
      this.happenedAt = at;
      record();
    }
    this.happenedAt = undefined;
  }

  /** Records a failure for each open request from the host that passes `test`. */
  abandon(failure: Failure, test: (request: OpenRequest) => boolean = () => true): void {
    const waiting = this.requests.all().filter((request) => request.from === 'client' && test(request));
    for (const request of new Set(waiting.map(({ seq }) => seq)))
      this.recorder.record({ type: 'abandon', request, failure });
  }

  private setRevision(revision: string | undefined): void {
    if (revision === undefined || revision === this.revision || this.isClosed) return;
    this.revision = revision;
    this.recorder.record({ type: 'ready', revision });
  }
}
