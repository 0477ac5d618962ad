import type { Failure } from '@mcp-inspect/protocol';
import { idKey, idsAnsweredBy, type Message, progressTokenOf, withIdFault } from '@mcp-inspect/protocol';
import { defer, LONGEST_TIMER_MS } from './waiting.ts';

/** How a request ended: with a reply (a result or an error), or with a failure if no reply came. */
export type Outcome = { reply: Message; seq: number; failure?: undefined } | { failure: Failure; reply?: undefined };

export interface PendingRequest {
  /** The `seq` of the frame that carried the request. */
  seq: number;
  message: Message;
  timeoutMs: number;
  done: Promise<Outcome>;
}

interface Entry extends PendingRequest {
  settle(outcome: Outcome): void;
  currentTimeoutMs(): number;
  timer?: NodeJS.Timeout;
  timerStartedAt: number;
  isIndependent: boolean;
}

/** Tells whether one wait for the user stops a request's timeout. */
type Pause = (entry: Entry) => boolean;

/** The requests that wait for a reply, and their timeouts. */
export class PendingRequests {
  /** How many replies matched no pending request, such as replies that came after a cancellation. */
  lateReplies = 0;
  private readonly entries = new Set<Entry>();
  private readonly pauses = new Set<Pause>();
  private resumedAt = 0;

  constructor(private readonly onTimeout: (request: PendingRequest) => void) {}

  /** When timeouts were last paused, on the clock of `performance.now()`. */
  get lastPausedAt(): number {
    return this.isPaused ? performance.now() : this.resumedAt;
  }

  /** `currentTimeoutMs` is asked again at each `updateTimeouts`. */
  add(seq: number, message: Message, currentTimeoutMs: () => number, isIndependent = false): PendingRequest {
    const { promise, resolve } = defer<Outcome>();
    const entry: Entry = {
      seq,
      message,
      timeoutMs: currentTimeoutMs(),
      currentTimeoutMs,
      timer: undefined,
      timerStartedAt: 0,
      isIndependent,
      done: promise,
      settle: resolve,
    };
    this.entries.add(entry);
    this.restartTimer(entry);
    return entry;
  }

  where(test: (request: PendingRequest) => boolean): PendingRequest[] {
    return [...this.entries].filter(test);
  }

  /** Ends a request with this outcome. Returns false if the request had already ended. */
  settle(request: PendingRequest, outcome: Outcome): boolean {
    const entry = request as Entry;
    clearTimeout(entry.timer);
    entry.settle(outcome);
    return this.entries.delete(entry);
  }

  /** `isResponseTo` tells whether the reply came in the HTTP response to the frame with that `seq`. */
  handleReply(reply: Message, seq: number, isResponseTo: (frame: number) => boolean): void {
    // A list, not a RequestMap: frames typed by hand may repeat an id, and each of those requests must still end.
    const requests = [...this.entries];
    let request: Entry | undefined;
    for (const id of idsAnsweredBy(reply)) request ??= requests.findLast(({ message }) => message.id === id);
    if (reply.error !== undefined) request ??= requests.findLast((each) => isResponseTo(each.seq));
    if (request) this.settle(request, { reply: withIdFault(reply, request.message.id), seq });
    else this.lateReplies++;
  }

  /** Progress shows that the server is still working, so the timeout starts again. */
  handleProgress({ params }: Message): void {
    const token = idKey(params.progressToken);
    for (const entry of this.entries) {
      if (token && progressTokenOf(entry.message) === token) this.restartTimer(entry);
    }
  }

  /** A timeout that has changed counts from now, so that a shorter one does not end a request at once. */
  updateTimeouts(): void {
    for (const entry of this.entries) {
      const timeoutMs = entry.currentTimeoutMs();
      if (timeoutMs === entry.timeoutMs) continue;
      entry.timeoutMs = timeoutMs;
      this.restartTimer(entry);
    }
  }

  removeTimeout(request: PendingRequest): void {
    (request as Entry).currentTimeoutMs = () => Number.POSITIVE_INFINITY;
    this.updateTimeouts();
  }

  get isPaused(): boolean {
    return this.pauses.size > 0;
  }

  /** The time until a request times out. One that has ended has all of its timeout left, for the call's next request. */
  timeLeft(request: PendingRequest): number {
    const entry = request as Entry;
    if (!this.entries.has(entry)) return entry.currentTimeoutMs();
    return entry.timerStartedAt + entry.timeoutMs - performance.now();
  }

  /**
   * Pauses timeouts while waiting for the user. For a question, give the requests that may have asked it: the timeouts
   * of other independent requests then run on.
   */
  async pauseTimeoutsDuring<Value>(waiting: Promise<Value>, askers?: PendingRequest[]): Promise<Value> {
    const pause: Pause = (entry) => !askers || !entry.isIndependent || askers.includes(entry);
    const restartTimers = () => {
      for (const entry of this.entries) if (pause(entry)) this.restartTimer(entry);
    };
    this.pauses.add(pause);
    restartTimers();
    try {
      return await waiting;
    } finally {
      this.pauses.delete(pause);
      this.resumedAt = performance.now();
      restartTimers();
    }
  }

  private restartTimer(entry: Entry): void {
    clearTimeout(entry.timer);
    entry.timerStartedAt = performance.now();
    const runs = ![...this.pauses].some((pause) => pause(entry)) && entry.timeoutMs <= LONGEST_TIMER_MS;
    entry.timer = runs ? setTimeout(() => this.onTimeout(entry), entry.timeoutMs) : undefined;
  }
}
