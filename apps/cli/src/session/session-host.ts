import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { inspect } from 'node:util';
import type { Inspector } from '@mcp-inspect/inspector';
import { type LiveSession, SessionNames, type SharedSession } from '@mcp-inspect/inspector/named';
import { describeTarget, maskTarget } from '@mcp-inspect/protocol';
import { environment } from '../environment.ts';
import { printable } from '../output/terminal.ts';
import { RemoteCaller, type Served } from './remote-caller.ts';
import {
  type Input,
  MAX_REQUEST_LENGTH,
  type Request,
  readLines,
  type SessionStatus,
  sendLine,
  type Task,
} from './wire.ts';

const TOKEN_WAIT_MS = 10_000;
const MAX_TOKEN_LENGTH = 200;
/** Results that no `answer` has fetched, because the page answered their question. */
const MAX_KEPT_RESULTS = 20;
const LAST_OUTPUT_MS = 1000;

/** Set in a process that `session start` made for the session with this name. */
export interface Background {
  name: string;
  idleMs: number;
  stop(): Promise<void>;
}

/** Lets the user's terminals run commands in this process's sessions. */
export class SessionHost {
  background?: Background;
  /** When a command last ended, by `performance.now()`. */
  lastUsedAt = performance.now();
  private readonly server = createServer({ noDelay: true }, (socket) => this.accept(socket));
  private readonly served = new WeakMap<SharedSession, Served>();
  private readonly running = new Map<RemoteCaller, Promise<void>>();
  private readonly sockets = new Set<Socket>();

  constructor(
    private readonly inspector: Inspector,
    private readonly link: string,
  ) {}

  /** A command that waits for an answer does not count, since that answer may never come. */
  get isInUse(): boolean {
    return [...this.running.keys()].some((caller) => caller.isAttached && !caller.isCancelled);
  }

  async listen(): Promise<void> {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    const names = new SessionNames(environment, (this.server.address() as AddressInfo).port);
    this.inspector.sessions.names = names;
    process.on('exit', () => names.removeAll());
    // A background process has no stderr of its own, so the cause of its crash would be lost.
    process.on('uncaughtExceptionMonitor', (error) => {
      for (const caller of this.running.keys()) caller.stderr.write(`${printable(inspect(error))}\n`);
    });
  }

  /** Call it after the sessions have closed, so that running commands can report that. */
  async close(): Promise<void> {
    this.server.close();
    await Promise.race([Promise.all(this.running.values()), sleep(LAST_OUTPUT_MS, undefined, { ref: false })]);
    for (const socket of this.sockets) socket.unref();
  }

  private accept(socket: Socket): void {
    let served: Served | undefined;
    let caller: RemoteCaller | undefined;
    let hasRequest = false;
    const deadline = setTimeout(() => socket.destroy(), TOKEN_WAIT_MS).unref();
    this.sockets.add(socket);
    socket.on('error', () => {}).on('close', () => this.sockets.delete(socket));
    readLines(
      socket,
      () => (served ? MAX_REQUEST_LENGTH : MAX_TOKEN_LENGTH),
      (message) => {
        clearTimeout(deadline);
        try {
          if (!served) served = this.authenticate(socket, message);
          else if (hasRequest) caller?.receiveInput((message as Input).stdin);
          else [hasRequest, caller] = [true, this.handle(socket, served, message as Request)];
        } catch {
          // Not a request of ours.
          socket.destroy();
        }
      },
    );
  }

  private authenticate(socket: Socket, token: unknown): Served | undefined {
    const named = typeof token === 'string' && this.inspector.sessions.names?.findByToken(token);
    if (!named) return void socket.destroy();
    const { name, shared, record } = named;
    const served = this.served.get(shared) ?? { name, shared, link: this.link, parked: new Set() };
    this.served.set(shared, served);
    sendLine(socket, record.proof);
    return served;
  }

  private handle(socket: Socket, served: Served, request: Request): RemoteCaller | undefined {
    if ('argv' in request) return this.run(new RemoteCaller(served, request, socket), request.do);
    if (request.do === 'stop') void this.stop(socket, served);
    else {
      sendLine(socket, { status: this.statusOf(served.name, served.shared.live), exit: 0 });
      socket.end();
    }
    return undefined;
  }

  private run(caller: RemoteCaller, task: Task): RemoteCaller {
    const done = import('./run-remote.ts')
      .then(({ runRemote }) => runRemote(caller, task))
      .catch(() => caller.park(1))
      .then(() => {
        const { parked, shared } = caller.served;
        shared.live.flush();
        this.running.delete(caller);
        this.lastUsedAt = performance.now();
        for (const old of [...parked].filter(({ isDone }) => isDone).slice(0, -MAX_KEPT_RESULTS)) parked.delete(old);
      });
    this.lastUsedAt = performance.now();
    this.running.set(caller, done);
    return caller;
  }

  /** A background process leaves the socket open, so that `session stop` returns only when the process has gone. */
  private async stop(socket: Socket, { name, shared }: Served): Promise<void> {
    sendLine(socket, { exit: 0 });
    if (this.background?.name === name) return this.background.stop();
    await this.inspector.sessions.close(shared.live.id).catch(() => {});
    socket.end();
  }

  private statusOf(name: string, live: LiveSession): SessionStatus {
    const { client } = live;
    const { phase, revision } = client.conversation.connection;
    const isWaiting = live.signIn.state() !== undefined || live.questions.list(() => 0).length > 0;
    return {
      name,
      state: isWaiting ? 'waiting' : phase,
      target: describeTarget(maskTarget(client.launcher?.target ?? client.target)),
      revision,
      watch: live.watch.state().isOn,
      background: this.background?.name === name,
      idleMs: this.background?.idleMs || undefined,
      pid: process.pid,
      version: environment.version,
      cwd: environment.cwd,
      trace: live.tracePath,
      link: this.link,
    };
  }
}
