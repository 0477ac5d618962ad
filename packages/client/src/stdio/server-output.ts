import { parsePlain, startOf } from '@mcp-inspect/json';
import type { Content, Recorder } from '@mcp-inspect/trace';
import { LineSplitter, LineTooLongError } from '@mcp-inspect/trace/node';
import { frameTooLarge, MAX_FRAME_BYTES, OVERSIZE_PREVIEW_BYTES, type TransportSink, toContent } from '../transport.ts';
import { ProbeNoise } from './probe-noise.ts';
import { splitStdoutLine } from './stdout-line.ts';

const CARRIAGE_RETURN = 0x0d;
/** After this much silence, a line that lacks its newline is shown anyway. */
const IDLE_MS = 1000;
const MAX_UNFINISHED_BYTES = 1_000_000;
const STDERR_TAIL_LINES = 30;
const STDERR_TAIL_WIDTH = 1000;

export function withoutEol(line: Buffer): [Buffer, Content['eol']] {
  return line[line.length - 1] === CARRIAGE_RETURN ? [line.subarray(0, -1), '\r\n'] : [line, undefined];
}

/** Turns what a server writes into frames, stray stdout and stderr. */
export class ServerOutput {
  readonly probeNoise = new ProbeNoise();
  readonly stderrTail: string[] = [];
  private readonly stdout = new LineSplitter((line) => this.handleStdoutLine(...withoutEol(line)), MAX_FRAME_BYTES);
  private readonly stderr = new LineSplitter(
    (line) => this.handleStderrLine(...withoutEol(line)),
    Number.POSITIVE_INFINITY,
  );
  private readonly idle = setTimeout(() => this.showUnfinishedLines(), IDLE_MS).unref();
  private overflowed = false;

  constructor(
    private readonly recorder: Recorder,
    private readonly sink: Pick<TransportSink, 'frame' | 'lost'>,
  ) {}

  pushStdout = (chunk: Buffer): void => {
    if (this.overflowed) return;
    this.idle.refresh();
    try {
      this.stdout.push(chunk);
    } catch (error) {
      if (!(error instanceof LineTooLongError)) throw error;
      this.overflowed = true;
      const start = toContent(this.stdout.takeRest(OVERSIZE_PREVIEW_BYTES));
      this.recorder.record({ type: 'stdout', ...start, eol: '', cut: true });
      this.sink.lost(frameTooLarge());
    }
  };

  pushStderr = (chunk: Buffer): void => {
    this.idle.refresh();
    // The lines of an error's message are known by their times.
    this.recorder.atOnce(() => this.stderr.push(chunk));
    if (this.stderr.bufferedBytes > MAX_UNFINISHED_BYTES) this.handleStderrLine(this.stderr.takeRest(), '');
  };

  end(): void {
    clearTimeout(this.idle);
    if (this.stdout.bufferedBytes > 0) this.handleStdoutLine(this.stdout.takeRest(), '');
    if (this.stderr.bufferedBytes > 0) this.handleStderrLine(this.stderr.takeRest(), '');
  }

  private showUnfinishedLines(): void {
    if (this.stderr.bufferedBytes > 0) this.handleStderrLine(this.stderr.takeRest(), '');
    if (this.stdout.bufferedBytes === 0 || this.stdout.bufferedBytes > MAX_UNFINISHED_BYTES) return;
    const rest = this.stdout.takeRest();
    const mayBePartialFrame = rest.includes('{') && parsePlain(rest.toString()) === undefined;
    if (mayBePartialFrame) this.stdout.push(rest);
    else this.handleStdoutLine(rest, '');
  }

  private handleStdoutLine(line: Buffer, eol: Content['eol']): void {
    const parts = splitStdoutLine(line);
    for (const part of parts) {
      const { isFrame, content, value } = part;
      const ending = part === parts.at(-1) ? eol : '';
      if (ending !== undefined) content.eol = ending;
      if (isFrame) this.sink.frame({ content, value });
      else this.recorder.record({ type: 'stdout', ...content, glued: parts.length > 1 || undefined });
    }
  }

  private handleStderrLine(line: Buffer, eol: Content['eol']): void {
    const content = toContent(line);
    const probe = this.probeNoise.includes(content.text) || undefined;
    if (!probe) this.stderrTail.push(startOf(content.text, STDERR_TAIL_WIDTH));
    if (this.stderrTail.length > STDERR_TAIL_LINES) this.stderrTail.shift();
    this.recorder.record({ type: 'stderr', ...content, eol, probe });
  }
}
