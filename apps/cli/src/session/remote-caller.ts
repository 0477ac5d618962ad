import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import type { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { PassThrough, Writable } from 'node:stream';
import { t } from '@mcp-inspect/i18n/translate';
import type { SharedSession, Visit } from '@mcp-inspect/inspector/named';
import { type Caller, type CallerStream, caller } from '../caller.ts';
import { CommandError } from '../exit.ts';
import { type CallerFacts, isOwnDescriptor, type Reply, sendLine } from './wire.ts';

/** While the command waits for an answer. The end is kept, because it says how the call went. */
export const MAX_UNSENT_STDERR = 4_000_000;

export interface Served {
  name: string;
  shared: SharedSession;
  /** The page's link. */
  link: string;
  /** Commands that returned with exit 7, and whose output `answer` will print. */
  parked: Set<RemoteCaller>;
}

/** A terminal for which this process runs a command. A command that waits for an answer outlives its first terminal. */
export class RemoteCaller implements Caller {
  readonly argv: string[];
  readonly env: Caller['env'];
  readonly stdout = this.createStream('stdout');
  readonly stderr = this.createStream('stderr');
  exitCode: Caller['exitCode'];
  visit?: Visit;
  /** Says what the command waits for, and parks it, if it waits for anything. */
  announceWaiting?: () => void;
  /** The command's options, for `answer --json`. */
  options?: { json?: boolean };
  hasWaitedForSignIn = false;
  /** The start of what it wrote to stderr while parked was too much to keep. */
  hasDroppedStderr = false;
  isCancelled = false;
  isDone = false;
  private socket?: Socket;
  private unsent: Reply[] = [];
  private unsentLength = 0;
  private input?: PassThrough;
  private pipeFolder?: string;

  constructor(
    readonly served: Served,
    readonly facts: CallerFacts,
    socket: Socket,
  ) {
    this.argv = [process.execPath, process.argv[1] as string, ...facts.argv];
    // On Windows, the names of variables ignore case.
    const upper = Object.entries(process.platform === 'win32' ? facts.env : {}).map(([key, value]) => [
      key.toUpperCase(),
      value,
    ]);
    this.env = { ...Object.fromEntries(upper), ...facts.env };
    this.attach(socket, facts);
  }

  get isAttached(): boolean {
    return this.socket !== undefined;
  }

  /** The caller sends its input only once a command reads it. */
  get stdin(): Caller['stdin'] {
    this.input ??= Object.assign(new PassThrough(), this.facts.streams.stdin).once('resume', () =>
      this.send({ wantsStdin: true }),
    );
    return this.input;
  }

  cwd = (): string => this.facts.cwd;

  locate(path: string): string {
    if (!isOwnDescriptor(path)) return resolve(this.cwd(), path);
    const content = this.facts.pipes[path];
    if (content === undefined)
      throw new CommandError(t('{path} cannot be used with --session. Name a file.', { path }));
    this.pipeFolder ??= mkdtempSync(join(tmpdir(), 'mcp-inspect-'));
    const copy = join(this.pipeFolder, path.replaceAll('/', '-'));
    writeFileSync(copy, content, 'base64');
    return copy;
  }

  receiveInput(text: string | null): void {
    if (text === null) this.input?.end();
    else if (this.input?.writable) this.input.write(text);
  }

  /** Lets the terminal go with this exit code. The command goes on, and its output is kept. */
  park(exit: number): void {
    this.input?.end();
    this.socket?.end(`${JSON.stringify({ exit })}\n`);
    this.socket = undefined;
    this.served.parked.add(this);
  }

  /** Gives this command's terminal to a parked command. */
  handOver(parked: RemoteCaller): void {
    const { socket } = this;
    if (!socket) return;
    this.socket = undefined;
    this.served.parked.delete(parked);
    parked.attach(socket, this.facts);
  }

  finish(): void {
    this.isDone = true;
    if (this.pipeFolder) rmSync(this.pipeFolder, { recursive: true, force: true });
    this.send({ exit: Number(this.exitCode ?? 0) });
  }

  private attach(socket: Socket, { streams }: CallerFacts): void {
    this.socket = socket;
    for (const name of ['stdout', 'stderr'] as const)
      Object.assign(this[name], { isTTY: false, isFile: false }, streams[name]);
    socket.once('close', () => {
      if (this.socket !== socket || this.isDone) return;
      this.isCancelled = true;
      this.input?.end();
      void this.visit?.close();
    });
    this.unsentLength = 0;
    this.hasDroppedStderr = false;
    for (const reply of this.unsent.splice(0)) this.send(reply);
  }

  private send(reply: Reply): void {
    const { socket } = this;
    if (!socket) {
      this.unsent.push(reply);
      this.unsentLength += reply.stderr?.length ?? 0;
      while (this.unsentLength > MAX_UNSENT_STDERR) this.dropOldestStderr();
      return;
    }
    sendLine(socket, reply);
    if (reply.exit !== undefined) socket.end();
  }

  /** Drops whole lines, so that no escape sequence is cut. */
  private dropOldestStderr(): void {
    const at = this.unsent.findIndex(({ stderr }) => stderr);
    const text = this.unsent[at]?.stderr ?? '';
    const end = text.indexOf('\n', this.unsentLength - MAX_UNSENT_STDERR - 1) + 1 || text.length;
    this.unsent.splice(at, 1, ...(end < text.length ? [{ stderr: text.slice(end) }] : []));
    this.unsentLength -= end;
    this.hasDroppedStderr = true;
  }

  private createStream(name: 'stdout' | 'stderr'): CallerStream {
    return new Writable({
      decodeStrings: false,
      write: (text, _encoding, done) => {
        this.send({ [name]: String(text) });
        done();
      },
    });
  }
}

/** Only for a command with `--session`, which always runs in the session's process. */
export function remoteCaller(): RemoteCaller {
  const current = caller();
  if (current instanceof RemoteCaller) return current;
  throw new CommandError(t('Put --session NAME before any --.'));
}
