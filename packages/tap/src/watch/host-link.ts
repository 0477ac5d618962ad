import type { Writable } from 'node:stream';
import { msg, type Translatable } from '@mcp-inspect/i18n';
import { objectText } from '@mcp-inspect/json';
import { idsAnsweredBy, type Message, readFrame } from '@mcp-inspect/protocol';
import { note, type Recorder } from '@mcp-inspect/trace';
import { cancelledIdOf, notificationText, streamMeta } from './frames.ts';
import { HostSession, isOpening } from './host-session.ts';
import { adjustReply, standInReply } from './replies.ts';
import { isUnknownMethod, type ListedCapability, SeenLists } from './seen-lists.ts';
import { ServerRequests } from './server-requests.ts';
import { ACKNOWLEDGED, Streams } from './streams.ts';

const STREAM_KEPT = msg(
  'tap.watch.stream-kept',
  'The server ended a subscription. For the host it stays open, and the next server gets it again.',
);
const RENUMBERED = msg(
  'tap.watch.renumbered',
  "The host gets this server's requests under new ids, so that a late answer to an earlier server is not mistaken for one to this server.",
);
const ERROR_REPLACED = msg(
  'tap.watch.error-replaced',
  'The server failed a request while it was stopping. The host got the reply for a restart instead.',
);

/** The host's side of the conversation, which outlives each server: what it waits for, and what it may be told. */
export class HostLink {
  readonly session = new HostSession();
  readonly lists = new SeenLists();
  readonly streams = new Streams();
  /** The host's requests that wait for a reply, by id. */
  readonly waiting = new Map<string, Message>();
  /** Set while a server is being stopped for a restart: what its failed requests are answered with. */
  restartError?: string;
  private isFirstServer = true;
  private readonly serverRequests = new ServerRequests();
  private readonly explained = new Set<string>();

  /** `revision` is the one that the user says the server speaks. */
  constructor(
    private readonly stdout: Writable,
    private readonly recorder: Recorder,
    private readonly revision: string | undefined,
  ) {}

  /** Takes note of a message from the host. */
  addSent(message: Message): void {
    const { kind, method, id = '' } = message;
    this.session.addSent(message);
    const cancelled = cancelledIdOf(message);
    if (cancelled !== undefined) {
      this.waiting.delete(cancelled);
      this.streams.delete(cancelled);
    } else if (kind === 'request' && method === 'subscriptions/listen') this.streams.add(message);
    else if (kind === 'request') this.waiting.set(id, message);
  }

  /** Whether the host waits for a reply with this id, or has a stream with it. */
  isOpen(id: string): boolean {
    return this.waiting.has(id) || this.streams.has(id);
  }

  /** Stops waiting for the replies to `initialize` and `server/discover`, and returns those requests. */
  takeOpenings(): Message[] {
    const openings = [...this.waiting.values()].filter(isOpening);
    for (const { id = '' } of openings) this.waiting.delete(id);
    return openings;
  }

  /** A host's answer as the server gets it, or undefined if the server that asked is gone. */
  toServer(answer: Message): string | undefined {
    return this.serverRequests.toServer(answer, this.isFirstServer);
  }

  /** A message from the server as the host gets it, or undefined if the host must not get it. */
  toHost(message: Message): string | undefined {
    if (message.method === ACKNOWLEDGED) return this.streams.passAcknowledgement(message);
    const ended = cancelledIdOf(message) ?? idsAnsweredBy(message).find((id) => this.isOpen(id)) ?? '';
    if (this.streams.has(ended)) return this.passStreamEnd(ended, message);
    if (message.kind === 'response') return this.passReply(this.waiting.get(ended), message);
    if (message.kind === 'request' && !this.isFirstServer) this.explainOnce(RENUMBERED);
    return this.serverRequests.toHost(message, this.isFirstServer);
  }

  /** Answers all that the host waits for, in place of a server that cannot. */
  standIn(problem: string): void {
    for (const request of this.waiting.values()) {
      const text = standInReply(request, problem, this.revision);
      this.tell(text);
      this.addReply(request, readFrame(text)[0] as Message);
    }
    for (const { id = '' } of this.streams.requests) this.tell(this.streams.acknowledge(id));
  }

  /** The server has ended, so its requests need no answer. */
  forgetServer(reason: string): void {
    for (const text of this.serverRequests.cancelAll(reason)) this.tell(text);
    this.isFirstServer = false;
    this.restartError = undefined;
    this.explained.clear();
  }

  /** Since 2026-07-28, a change may be announced only on the streams that asked for it. */
  announce(capability: ListedCapability): void {
    const method = `notifications/${capability}/list_changed`;
    if (!this.session.meta) this.tell(notificationText(method));
    for (const id of this.streams.listeningTo(capability))
      this.tell(notificationText(method, objectText({ _meta: streamMeta(id) })));
  }

  /** Sends a frame of our own. `byHand` keeps readers that do not know `byTap` from blaming the server for it. */
  private tell(text: string | undefined): void {
    if (text === undefined) return;
    this.recorder.record({ type: 'frame', from: 'server', text, byTap: true, byHand: true }, readFrame(text));
    this.stdout.write(`${text}\n`);
  }

  private passReply(request: Message | undefined, reply: Message): string | undefined {
    if (!request) return reply.text;
    const restartError = reply.error === undefined ? undefined : this.restartError;
    // The opening goes on waiting, for the next server.
    if (restartError && isOpening(request)) return undefined;
    if (restartError) this.explainOnce(ERROR_REPLACED);
    const text = restartError
      ? standInReply(request, restartError)
      : adjustReply(request, reply, this.isFirstServer, (change) => this.explainOnce(change));
    this.addReply(request, text === reply.text ? reply : (readFrame(text)[0] as Message));
    return text;
  }

  private addReply(request: Message, reply: Message): void {
    this.waiting.delete(request.id ?? '');
    // A host gives up on a `server/discover` that gets no reply, without saying so.
    if (request.method === 'initialize') this.takeOpenings();
    this.session.addReply(request, reply);
    this.lists.addReply(request, reply);
  }

  /** A stream outlives a server that is stopping. One that asks about lists also outlives a server that has no use for it. */
  private passStreamEnd(id: string, message: Message): string | undefined {
    const isRefusal = message.error !== undefined && !isUnknownMethod(message) && !this.streams.isAcknowledged(id);
    if (!this.restartError && (isRefusal || !this.streams.wantsLists(id))) {
      this.streams.delete(id);
      return message.text;
    }
    this.explainOnce(STREAM_KEPT);
    this.tell(this.streams.acknowledge(id));
    return undefined;
  }

  /** The trace keeps the server's own text, so a note says how the host's copy differs: once for each server. */
  private explainOnce(change: Translatable): void {
    if (!this.explained.has(change.code)) this.recorder.record(note(change));
    this.explained.add(change.code);
  }
}
