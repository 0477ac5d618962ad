import { setMaxListeners } from 'node:events';
import type { Translatable } from '@mcp-inspect/i18n';
import { msg, UserError } from '@mcp-inspect/i18n';
import { asObject, stringAt, withDefaults } from '@mcp-inspect/json';
import type { ClientSettings, Failure, Message, Target } from '@mcp-inspect/protocol';
import { isModern, LATEST_LEGACY_REVISION } from '@mcp-inspect/protocol';
import type { TransportName } from '@mcp-inspect/trace';
import { Conversation, mayBePausedNow, Recorder, reasonFields } from '@mcp-inspect/trace';
import type { SignInHost } from './auth/sign-in-host.ts';
import { Call } from './call.ts';
import { Connection, DISCONNECTED, type SendOptions } from './connection.ts';
import type { Gate } from './gate.ts';
import type { Launcher } from './investigation/launcher.ts';
import { type Agreement, Negotiation } from './negotiation.ts';
import { loadTransport } from './open-transport.ts';
import { declaredCapabilities, RequestWriter } from './requests.ts';
import { type Ask, Responder } from './responder.ts';
import { timeoutOf } from './timeouts.ts';
import type { Transport } from './transport.ts';
import { withTimeout } from './waiting.ts';

const TASK_REQUEST = JSON.stringify({ ttl: 600_000 });
const SLOW_START_MS = 2000;
const CANCEL_GRACE_MS = 2000;
const LOG_LEVEL_WAIT_MS = 2000;

/** Our side of a conversation with one server, over any number of restarts. */
export class Session {
  readonly recorder = new Recorder();
  readonly conversation = new Conversation();
  gate?: Gate;
  onNotification?: (notification: Message) => void;
  /** Whether to look for the cause of a failed start. Off in the sessions that an investigation opens. */
  shouldInvestigate = true;
  /** Runs the process behind `target`, if mcp-inspect starts it. */
  launcher?: Launcher;
  signIn?: SignInHost;
  private readonly writer = new RequestWriter(() => this.settings);
  private readonly responder: Responder;
  private readonly calls = new Set<Call>();
  private connection?: Connection;
  private attempt = new AbortController();
  /** Resolves when the latest attempt has failed, or its connection has ended. */
  private finished: Promise<unknown> = Promise.resolve();
  /** The revision of the last connection, unless the user chose the protocol version. */
  private lastRevision?: string;

  constructor(
    public target: Target,
    public settings: ClientSettings,
    /** Replaced while a saved call runs with its stored answers. */
    public ask: Ask,
  ) {
    this.recorder.listen(this.conversation.add);
    let couldPause = false;
    this.conversation.observe(() => {
      if (couldPause === mayBePausedNow(this.conversation.debugger)) return;
      couldPause = !couldPause;
      this.updateTimeouts();
    });
    this.responder = new Responder(
      (question, signal) => this.ask(question, signal),
      () => ({ roots: this.settings.roots, capabilities: this.capabilities }),
    );
  }

  get revision(): string {
    return this.conversation.connection.revision ?? LATEST_LEGACY_REVISION;
  }

  /** Up to 2025-11-25 the server knows only what `initialize` declared, which may be less than the settings say. */
  private get capabilities(): string {
    const sent = isModern(this.revision) ? undefined : this.conversation.connection.client.capabilities;
    return sent ?? declaredCapabilities(this.settings, this.revision);
  }

  get isReady(): boolean {
    return this.conversation.connection.phase === 'ready' && this.connection?.signal.aborted === false;
  }

  get transport(): Transport | undefined {
    return this.connection?.transport;
  }

  assertReady(): Connection {
    if (!this.connection || !this.isReady)
      throw new UserError(msg('connection.not-connected', 'The server is not connected. Restart it first.'));
    return this.connection;
  }

  /** Closes any current connection, then connects. Resolves with the failure, or with undefined on success. */
  connect(): Promise<Failure | undefined> {
    const closed = this.close();
    const attempt = new AbortController();
    this.attempt = attempt;
    const connected = closed.then(() => (attempt.signal.aborted ? DISCONNECTED : this.establish(attempt.signal)));
    this.finished = connected.then((failure) => (failure ? undefined : this.recordEnd()));
    return connected.then((failure) => failure ?? this.sendLogLevel());
  }

  /**
   * Waits briefly for the reply, so that the level applies to the next call. Since 2026-07-28 each request carries the
   * level instead.
   */
  async sendLogLevel(): Promise<undefined> {
    const { logLevel } = this.settings;
    const hasLogging = this.conversation.connection.serverCapabilities.logging;
    if (!logLevel || !hasLogging || !this.isReady || isModern(this.revision)) return;
    await withTimeout(this.call('logging/setLevel', JSON.stringify({ level: logLevel })).done, LOG_LEVEL_WAIT_MS);
  }

  /** Resolves when no process or socket is left. */
  async close(failure?: Failure): Promise<void> {
    this.attempt.abort();
    const closed = this.connection?.close(failure);
    await Promise.all([closed, this.finished, this.launcher?.stop(closed)]);
  }

  call(method: string, params?: string, options?: SendOptions): Call {
    // The server may exit after the session is ready but before the first call. That call then fails with the reason
    // for the exit.
    const connection = this.conversation.connection.readySeq && this.connection ? this.connection : this.assertReady();
    const { recorder, responder, revision } = this;
    const send = (...request: [string, string?, SendOptions?]) => this.writer.send(connection, revision, ...request);
    const chosenTimeoutMs = () =>
      options?.timeoutMs ?? timeoutOf(this, options?.defaultTimeoutMs ?? Number.POSITIVE_INFINITY);
    const context = { connection, recorder, responder, send, chosenTimeoutMs };
    const call = new Call(context, method, this.asTaskIfRequired(method, params), options);
    const forget = () => this.calls.delete(call);
    this.calls.add(call);
    call.done.then(forget, forget);
    return call;
  }

  /** Changes the user's timeout, for pending requests too. 0 means none, and undefined the default. */
  setTimeout(timeoutMs: number | undefined): void {
    this.target = { ...this.target, timeoutMs };
    this.updateTimeouts();
  }

  /** Removes the timeout of the request in a row of the log. Returns false if it is no longer pending. */
  keepWaiting(row: number): boolean {
    const { calls, requests } = this.pendingIn(row);
    for (const call of calls) call.keepWaiting();
    for (const request of requests) this.connection?.pending.removeTimeout(request);
    return calls.length + requests.length > 0;
  }

  /** The time until the request in a row times out. Undefined while timeouts are paused, or if it is not pending. */
  timeLeft(row: number): number | undefined {
    const pending = this.connection?.pending;
    if (!pending || pending.isPaused) return undefined;
    const { calls, requests } = this.pendingIn(row);
    return calls[0]?.timeLeft ?? (requests[0] && pending.timeLeft(requests[0]));
  }

  private pendingIn(row: number) {
    const isInRow = ({ seq }: { seq: number }) => this.conversation.rows.rowOf(seq) === row;
    return { calls: [...this.calls].filter(isInRow), requests: this.connection?.pending.where(isInRow) ?? [] };
  }

  private updateTimeouts(): void {
    this.connection?.pending.updateTimeouts();
    for (const call of this.calls) call.updateTimeout();
  }

  /** Whether silence may be a pause in a debugger, so that the server must not be restarted for it. */
  get mayBeDebugged(): boolean {
    return this.target.timeoutMs === 0 || mayBePausedNow(this.conversation.debugger);
  }

  /** Closing a connection ends ordinary calls, but tasks keep running on the server unless they are cancelled. */
  async cancelTasks(): Promise<void> {
    const tasks = [...this.calls].filter((call) => call.isTask);
    await withTimeout(Promise.all(tasks.map((task) => task.cancel())), CANCEL_GRACE_MS);
  }

  /** The frame that `call` would send now. */
  preview(method: string, params?: string): string {
    return this.writer.preview(this.revision, method, this.asTaskIfRequired(method, params));
  }

  /** Sends text as it is, and returns its `seq`. */
  sendText(text: string): number {
    const { seq, requests } = this.assertReady().send(text, { isRaw: true });
    for (const { message } of requests) this.writer.reserve(message.id);
    return seq;
  }

  private asTaskIfRequired(method: string, params: string | undefined): string | undefined {
    const { catalog, connection } = this.conversation;
    if (method !== 'tools/call' || isModern(this.revision) || !('tasks' in connection.serverCapabilities))
      return params;
    const { taskSupport } = asObject(catalog.find('tools', stringAt(params, ['name']))?.value.execution);
    return taskSupport === 'required' ? withDefaults(params, { task: TASK_REQUEST }) : params;
  }

  private async negotiate(signal: AbortSignal): Promise<Agreement> {
    const startFailure = await this.launcher?.start(signal, (failure) => void this.connection?.close(failure));
    if (startFailure) return { failure: startFailure };
    const { target, settings, writer, recorder, lastRevision } = this;
    const open = (transport: TransportName, reason?: Translatable) => this.open(transport, reason, signal);
    const attempt = () => this.conversation.connection.attempt;
    const settled = new AbortController();
    const watch = async () =>
      (await import('./investigation/slow-start.ts')).watchSlowStart(this, settled.signal, (failure) =>
        this.connection?.close(failure),
      );
    const slowStartTimer = 'url' in target ? undefined : setTimeout(watch, SLOW_START_MS);
    const mayRestart = () => !this.mayBeDebugged;
    const negotiation = new Negotiation({
      target,
      settings,
      writer,
      recorder,
      lastRevision,
      open,
      attempt,
      mayRestart,
    });
    const agreement = await negotiation.run();
    if (negotiation.probeWasFatal) this.lastRevision = LATEST_LEGACY_REVISION;
    clearTimeout(slowStartTimer);
    settled.abort();
    return agreement;
  }

  /** Negotiates, and records `ready` on success. On failure it looks for the cause, and records `close`. */
  private async establish(signal: AbortSignal): Promise<Failure | undefined> {
    const { protocol } = this.target;
    const agreement = await this.negotiate(signal);
    if (agreement.failure) {
      void this.connection?.close(agreement.failure);
      if (this.shouldInvestigate)
        await (await import('./investigation/investigate.ts')).investigate(this, agreement.failure, signal);
      await this.recordEnd(agreement.failure);
      return agreement.failure;
    }
    this.lastRevision = protocol === undefined ? agreement.revision : undefined;
    this.recorder.record({ type: 'ready', revision: agreement.revision });
    this.connection?.transport.ready?.();
    return undefined;
  }

  private async open(
    name: TransportName,
    reason: Translatable | undefined,
    signal: AbortSignal,
  ): Promise<Connection | Failure> {
    await this.connection?.close();
    const makeTransport = await loadTransport(name, this);
    if (signal.aborted) return DISCONNECTED;
    this.recorder.record({ type: 'connect', transport: name, ...reasonFields(reason) });
    const connection: Connection = new Connection(this, makeTransport, (message, seq, http) =>
      this.dispatch(connection, message, seq, http),
    );
    // Every call in flight listens for the connection's end.
    setMaxListeners(0, connection.signal);
    this.connection = connection;
    return Promise.race([connection.transport.start().then((failure) => failure ?? connection), connection.ended]);
  }

  private async recordEnd(known?: Failure): Promise<void> {
    const { connection } = this;
    const failure = known ?? (await connection?.ended);
    // Record a failure at once. After a normal disconnect, record the server's last output and its exit first.
    if (failure === DISCONNECTED) await connection?.close();
    this.recorder.record({ type: 'close', failure: failure === DISCONNECTED ? undefined : failure });
  }

  private dispatch(connection: Connection, message: Message, seq: number, http?: number): void {
    if (message.kind === 'request') {
      // Since 2026-07-28 a client must send no response, even to a server that wrongly asks.
      if (!isModern(this.revision)) void this.responder.handleRequest(connection, message, seq, http);
    } else if (message.method !== 'notifications/cancelled') this.onNotification?.(message);
    else if (isModern(this.revision)) connection.handleCancellation(message);
    else this.responder.handleCancellation(message);
  }
}
