import { parsePlain, startOf } from '@mcp-inspect/json';
import type { Content, Recorder } from '@mcp-inspect/trace';
import { LineSplitter } from '@mcp-inspect/trace/node';
import { frameTooLarge, type TransportSink, toContent } from '../transport.ts';
import { ProbeNoise } from './probe-noise.ts';
import { StdioLines, withoutEol } from './stdio-lines.ts';
import { splitStdoutLine } from './stdout-line.ts';

/** After this much silence, a line that lacks its newline is shown anyway. */
const IDLE_MS = 1000;
const MAX_UNFINISHED_BYTES = 1_000_000;
const STDERR_TAIL_LINES = 30;
const STDERR_TAIL_WIDTH = 1000;

/** Turns what a server writes into frames, stray stdout and stderr. */
export class ServerOutput {
  readonly probeNoise = new ProbeNoise();
  readonly stderrTail: string[] = [];
  private readonly stdout = new StdioLines(
    (content, eol) => this.handleStdoutLine(content, eol),
    (start) => this.handleOverflow(start),
  );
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
    this.recorder.atOnce(() => this.stdout.push(chunk));
  };

  pushStderr = (chunk: Buffer): void => {
    this.idle.refresh();
    // The lines of an error's message are known by their times.
    this.recorder.atOnce(() => this.stderr.push(chunk));
    if (this.stderr.bufferedBytes > MAX_UNFINISHED_BYTES) this.handleStderrLine(this.stderr.takeRest(), '');
  };

  end(): void {
    clearTimeout(this.idle);
    this.stdout.flush();
    if (this.stderr.bufferedBytes > 0) this.handleStderrLine(this.stderr.takeRest(), '');
  }

  private showUnfinishedLines(): void {
    if (this.stderr.bufferedBytes > 0) this.handleStderrLine(this.stderr.takeRest(), '');
    if (this.stdout.unfinishedBytes > MAX_UNFINISHED_BYTES) return;
    const rest = this.stdout.peek().toString();
    const mayBePartialFrame = rest.includes('{') && parsePlain(rest) === undefined;
    if (!mayBePartialFrame) this.stdout.flush();
  }

  private handleOverflow(start: Content): void {
    this.overflowed = true;
    this.recorder.record({ type: 'stdout', ...start, eol: '', cut: true });
    this.sink.lost(frameTooLarge());
  }

  private handleStdoutLine(line: Content, eol: Content['eol']): void {
    if (this.overflowed) return;
    const parts = splitStdoutLine(line);
    for (const part of parts) {
      const { isFrame, content, value } = part;
      const ending = part === parts[parts.length - 1] ? eol : '';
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
