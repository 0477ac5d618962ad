import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import {
  defer,
  endTree,
  frameTooLarge,
  ServerOutput,
  splitStdoutLine,
  toContent,
  withoutEol,
  withTimeout,
} from '@mcp-inspect/client';
import { type Failure, idsAnsweredBy, type Message, readFrame } from '@mcp-inspect/protocol';
import type { FrameFields, Recorder } from '@mcp-inspect/trace';
import type { Exit } from '../stdio/server-process.ts';
import type { HostStreams } from '../stdio/stdio-relays.ts';
import { hostFrame } from '../tap-session.ts';
import { nextOwnId, requestText } from './frames.ts';
import { readLines, withNewline } from './lines.ts';

const DRAIN_MS = 500;
/** For a host that does not read our stderr, no more than this is kept. The trace has all of it. */
const MAX_UNREAD_STDERR_BYTES = 8_000_000;

/** A line that is a frame. `bytes` has no newline. */
export interface Line {
  bytes: Buffer;
  frame: FrameFields;
  messages: Message[];
}

/** One run of the server's process. Replies to our own requests end here, and its other frames go to `onFrame`. */
export class ServerRun {
  readonly exited: Promise<void>;
  /** Resolves at a line that is too long. It may be a reply, for which the host would wait for ever. */
  readonly overflowed = defer<Failure>();
  isStopping = false;
  private readonly output: ServerOutput;
  private readonly asked = new Map<string, (reply: Message | undefined) => void>();
  private readonly closed: Promise<unknown>;
  private readonly takeRest: () => Buffer;

  constructor(
    readonly child: ChildProcessWithoutNullStreams,
    private readonly recorder: Recorder,
    private readonly host: HostStreams,
    private readonly onFrame: (line: Line) => void,
  ) {
    this.output = new ServerOutput(recorder, {
      frame: ({ content, value }) =>
        this.record({ type: 'frame', from: 'server', ...content }, readFrame(content.text, value)),
      lost: () => {}, // `readLines` has already dropped a line that is too long.
    });
    this.exited = new Promise((done) => child.once('exit', () => done()).once('error', () => done()));
    this.closed = new Promise((done) => child.once('close', done));
    this.takeRest = readLines(
      child.stdout,
      (line) => this.takeLine(line),
      () => this.overflowed.resolve(frameTooLarge()),
    );
    child.stderr.on('data', this.output.pushStderr).on('data', (chunk) => {
      if (host.stderr.writableLength < MAX_UNREAD_STDERR_BYTES) host.stderr.write(chunk);
    });
    // A write to a server that has exited fails. The exit is reported instead.
    child.stdin.on('error', () => {});
    host.stdout.on('drain', this.resume);
  }

  get stderrTail(): string[] {
    return this.output.stderrTail;
  }

  write(line: Buffer | string, [first]: Message[]): void {
    if (first?.method === 'server/discover') this.output.probeNoise.expect();
    if (this.child.stdin.writable) this.child.stdin.write(withNewline(line));
  }

  /** Sends a frame of our own. */
  send(text: string): void {
    if (this.isStopping) return;
    const messages = readFrame(text);
    this.recorder.record(hostFrame({ text, byTap: true }, messages), messages);
    this.write(text, messages);
  }

  /** Sends a request of our own. Resolves with undefined if the server ends first. */
  async ask(method: string, params?: string): Promise<Message | undefined> {
    if (this.isStopping) return undefined;
    const [id, reply] = [nextOwnId(), defer<Message | undefined>()];
    this.asked.set(id, reply.resolve);
    this.send(requestText(id, method, params));
    return reply.promise;
  }

  /** Closes stdin, ends the process tree once it has exited or `grace` is over, and reads its last output. */
  async stop(grace: Promise<unknown>): Promise<Exit> {
    const { child } = this;
    this.isStopping = true;
    this.resume();
    child.stdin.end();
    await Promise.race([this.exited, grace]);
    await endTree(child);
    await withTimeout(this.closed, DRAIN_MS);
    for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
    this.host.stdout.off('drain', this.resume);
    // Half a line is recorded but not forwarded, or it would spoil the next frame.
    this.output.pushStdout(this.takeRest());
    this.output.end();
    for (const resolve of this.asked.values()) resolve(undefined);
    return { code: child.exitCode, signal: child.signalCode };
  }

  private readonly resume = () => void this.child.stdout.resume();

  private takeLine(bytes: Buffer): void {
    const [text, eol] = withoutEol(bytes);
    const [part, ...glued] = splitStdoutLine(toContent(text));
    if (part?.isFrame && glued.length === 0) {
      const frame = { type: 'frame', from: 'server', ...part.content, eol } as const;
      const messages = readFrame(frame.text, part.value);
      if (this.askedIdIn(messages)) this.record(frame, messages);
      else this.onFrame({ bytes, frame, messages });
    } else {
      // The host gets stray output as it would without the tap.
      const line = withNewline(bytes) as Buffer;
      this.host.stdout.write(line);
      this.output.pushStdout(line);
    }
    if (this.host.stdout.writableNeedDrain && !this.isStopping) this.child.stdout.pause();
  }

  private askedIdIn([first]: Message[]): string | undefined {
    return first && idsAnsweredBy(first).find((id) => this.asked.has(id));
  }

  private record(frame: FrameFields, messages: Message[]): void {
    this.recorder.record(frame, messages);
    const id = this.askedIdIn(messages) ?? '';
    this.asked.get(id)?.(messages[0]);
    this.asked.delete(id);
  }
}
