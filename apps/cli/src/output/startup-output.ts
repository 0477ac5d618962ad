import { t } from '@mcp-inspect/i18n/translate';
import type { TraceEvent } from '@mcp-inspect/trace';
import { printStderr, type Style } from './terminal.ts';

const MAX_COMPARED = 1000;

/** Times and process ids differ from one start to the next. */
const withoutNumbers = (line: string) => line.replace(/\d+/g, '0');

/**
 * Negotiation cannot print a crash at start from a crash at its probe, so it starts the server again. This keeps the
 * same traceback or banner from being printed twice. Output that turns out to differ is printed whole.
 */
export class StartupOutput {
  /** The lines of the current start, until it is connected. */
  private lines?: string[];
  /** The lines of the previous start, for as long as the current one repeats them. */
  private expected: string[] = [];
  private held: [string, Style?][] = [];

  follow({ type }: TraceEvent): void {
    if (type === 'process-start') [this.expected, this.lines] = [this.lines ?? [], []];
    if (type !== 'ready' && type !== 'close') return;
    if (this.held.length === this.expected.length && this.held.length > 0) {
      printStderr(t('(It printed the same again.)'), 'dim');
      this.held = [];
    }
    this.release();
    this.lines = undefined;
  }

  print(line: string, style?: Style): void {
    if (this.lines && this.lines.length < MAX_COMPARED) this.lines.push(withoutNumbers(line));
    const expected = this.expected[this.held.length];
    this.held.push([line, style]);
    if (expected === undefined || expected !== withoutNumbers(line)) this.release();
  }

  private release(): void {
    for (const line of this.held) printStderr(...line);
    this.held = [];
    this.expected = [];
  }
}
