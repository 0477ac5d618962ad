import type { Gate, Hold, Released } from '@mcp-inspect/client';
import { defer } from '@mcp-inspect/client';
import { msg, type Translatable, UserError } from '@mcp-inspect/i18n';
import { clip } from '@mcp-inspect/json';
import { idKey, type Message, otherSide, readFrame, subjectOf } from '@mcp-inspect/protocol';
import type { Recorder, TraceEvent } from '@mcp-inspect/trace';
import { type Filter, type FrameFields, parseFilter, reasonFields } from '@mcp-inspect/trace';
import type { OpenRequests } from '../open-requests.ts';
import {
  type BreakpointControl,
  type BreakpointState,
  type Decision,
  type HeldFrame,
  MAX_BREAKPOINTS,
  MAX_DELAY_MS,
  MAX_HELD,
} from './decision.ts';
import { type Candidate, matches } from './matching.ts';

interface Entry {
  shown: HeldFrame;
  frame: FrameFields;
  /** Absent for a reply, which is recorded as it is delivered. */
  frameSeq?: number;
  /** Set for a frame that is one request. */
  requestId?: string;
  timer?: NodeJS.Timeout;
  finish(released: Released | undefined): void;
}

/** Hosts follow redirects immediately. An identical frame that comes after this time is a new request. */
const REDIRECT_WAIT_MS = 10_000;
const SENDER_GAVE_UP = msg('breakpoint.sender-gave-up', 'Its sender had stopped waiting for it.');
const REDIRECTED = msg('breakpoint.redirected', 'The host followed a redirect, so your edit was made again.');

/** Holds the frames that match a log filter until the user releases them, in taps and in normal sessions. */
export class Breakpoints implements Gate, BreakpointControl {
  private filters = new Map<string, Filter>();
  private readonly held = new Map<number, Entry>();
  private redirected?: { original: string; edited: string; until: number };

  constructor(
    private readonly recorder: Recorder,
    private readonly requests: OpenRequests,
    private readonly changed: () => void,
  ) {
    recorder.listen((event, messages = []) => this.held.size > 0 && this.detectCancellation(event, messages));
  }

  /** While this is false, bytes can be forwarded without parsing them. */
  get isActive(): boolean {
    return this.filters.size > 0 || this.held.size > 0;
  }

  state(): BreakpointState {
    return { filters: [...this.filters.keys()], held: [...this.held.values()].map(({ shown }) => shown) };
  }

  set(filters: string[]): void {
    if (filters.length > MAX_BREAKPOINTS) {
      throw new UserError(
        msg('breakpoint.too-many', 'A session can have at most {limit} breakpoints.', { limit: MAX_BREAKPOINTS }),
      );
    }
    this.filters = new Map(filters.map((source) => [source, parseFilter(source)]));
    this.changed();
  }

  hold(frame: FrameFields, messages: Message[], signal?: AbortSignal): Hold | undefined {
    const [first] = messages;
    if (first && this.redirected?.original === frame.text && performance.now() < this.redirected.until) {
      const hold = this.addHold(frame, messages, { from: frame.from, message: first }, '', signal);
      this.release(
        [...this.held.values()].at(-1) as Entry,
        { action: 'edit', text: this.redirected.edited },
        REDIRECTED,
      );
      this.redirected = undefined;
      return hold;
    }
    if (this.filters.size === 0 || this.held.size >= MAX_HELD || signal?.aborted) return undefined;
    for (const message of messages) {
      const candidate = { from: frame.from, message, request: this.requests.answeredBy(frame, message) };
      const [filter] = [...this.filters].find(([, each]) => matches(each, candidate)) ?? [];
      if (filter !== undefined) return this.addHold(frame, messages, candidate, filter, signal);
    }
    return undefined;
  }

  /** A host that follows a redirect sends its original frame again. The next such frame gets the same edit. */
  repeatEdit(original: string, edited: string): void {
    this.redirected = { original, edited, until: performance.now() + REDIRECT_WAIT_MS };
  }

  textOf(hold: number): string {
    return this.entry(hold).frame.text;
  }

  decide(hold: number, decision: Decision): void {
    const entry = this.entry(hold);
    if (decision.action === 'answer' && entry.shown.kind !== 'request') {
      throw new UserError(msg('breakpoint.not-a-request', 'Only a request can be answered.'));
    }
    if (decision.action === 'delay') this.delay(entry, decision.delayMs);
    else this.release(entry, decision);
  }

  releaseAll(reason: Translatable, action: 'continue' | 'drop' = 'continue'): void {
    for (const entry of [...this.held.values()]) {
      if (entry.shown.isCancelled) this.release(entry, { action: 'drop' }, SENDER_GAVE_UP);
      else this.release(entry, { action }, reason);
    }
  }

  /** Removes all breakpoints and releases the held frames. */
  disable(reason: Translatable): void {
    this.set([]);
    this.releaseAll(reason);
  }

  private detectCancellation(event: TraceEvent, messages: Message[]): void {
    for (const entry of this.held.values()) {
      const { frame, frameSeq, requestId, shown } = entry;
      if (requestId === undefined) continue;
      if (event.type === 'abandon' && event.request === frameSeq) {
        // Wait until every listener has seen this event, so that events keep their order.
        queueMicrotask(() => this.held.has(shown.hold) && this.release(entry, { action: 'drop' }, SENDER_GAVE_UP));
      } else if (event.type === 'frame' && event.from === frame.from && event.scope === frame.scope) {
        const cancels = ({ method, params }: Message) =>
          method === 'notifications/cancelled' && idKey(params.requestId) === requestId;
        if (!messages.some(cancels)) continue;
        shown.isCancelled = true;
        this.changed();
      }
    }
  }

  private entry(hold: number): Entry {
    const entry = this.held.get(hold);
    if (!entry) throw new UserError(msg('breakpoint.not-held', 'This message is no longer held.'));
    return entry;
  }

  private addHold(
    frame: FrameFields,
    messages: Message[],
    found: Candidate,
    filter: string,
    signal?: AbortSignal,
  ): Hold {
    const { from, text, base64 } = frame;
    const isReply = messages.every(({ kind }) => kind === 'response');
    const frameSeq = isReply ? undefined : this.recorder.record(frame, messages);
    const relatedSeq = frameSeq ?? found.request?.seq;
    const hold = this.recorder.record({ type: 'hold', from, text, base64, filter, frame: relatedSeq });
    const requestOrSelf = found.request?.message ?? found.message;
    const [method, name] = [requestOrSelf.method, subjectOf(requestOrSelf)].map((label) => label && clip(label));
    const { promise, resolve } = defer<Released | undefined>();
    const entry: Entry = {
      shown: { hold, from, kind: found.message.kind, method, name },
      frame,
      frameSeq,
      requestId: messages.length === 1 && found.message.kind === 'request' ? found.message.id : undefined,
      finish(released) {
        signal?.removeEventListener('abort', drop);
        resolve(released);
      },
    };
    const drop = () =>
      this.release(entry, { action: 'drop' }, msg('breakpoint.connection-ended', 'Its connection ended.'));
    signal?.addEventListener('abort', drop);
    this.held.set(hold, entry);
    this.changed();
    return { seq: frameSeq ?? hold, released: promise };
  }

  private delay(entry: Entry, delayMs: number): void {
    if (!(delayMs > 0 && delayMs <= MAX_DELAY_MS)) {
      throw new UserError(msg('breakpoint.invalid-delay', 'A delay must be above 0 and at most an hour.'));
    }
    clearTimeout(entry.timer);
    entry.timer = setTimeout(() => this.release(entry, { action: 'delay', delayMs }), delayMs);
    entry.shown.delayMs = delayMs;
    this.changed();
  }

  private release(entry: Entry, decision: Decision, reason?: Translatable): void {
    const { hold } = entry.shown;
    clearTimeout(entry.timer);
    this.held.delete(hold);
    const text = decision.action === 'edit' ? decision.text : undefined;
    const delayMs = decision.action === 'delay' ? decision.delayMs : undefined;
    this.recorder.record({ type: 'release', hold, action: decision.action, text, delayMs, ...reasonFields(reason) });
    entry.finish(this.outcome(entry, decision));
    this.changed();
  }

  private outcome({ frame: held, frameSeq }: Entry, decision: Decision): Released | undefined {
    if (decision.action === 'drop') return undefined;
    const recorded = (frame: FrameFields, seq = this.recorder.record(frame, readFrame(frame.text))) => ({ frame, seq });
    if (!('text' in decision)) return recorded(held, frameSeq);
    const written = { type: 'frame', scope: held.scope, text: decision.text, byHand: true } as const;
    if (decision.action === 'answer') return recorded({ ...written, from: otherSide(held.from) });
    return recorded({ ...written, from: held.from, http: held.http }, frameSeq);
  }
}
