import { t } from '@mcp-inspect/i18n/translate';
import type { TraceEvent } from '@mcp-inspect/trace';
import type { Style } from './terminal.ts';

const MAX_COMPARED_LINES = 1000;

/** Times and process ids differ from one start to the next. */
const withoutNumbers = (line: string) => line.replace(/\d+/g, '0');

/**
 * Avoids printing the same traceback or banner twice. Negotiation starts a crashed server again, because its version
 * probe may have caused the crash. If the second start's output differs, all of that output is printed.
 */
export class StartupOutput {
  /** The lines printed since the server last started. Undefined once it connects or closes. */
  private lines?: string[];
  /** The lines of the previous start. Cleared as soon as the current start prints a different line. */
  private expected: string[] = [];
  private held: [string, Style?][] = [];

  constructor(private readonly write: (line: string, style?: Style) => void) {}

  follow({ type }: TraceEvent): void {
    if (type === 'process-start') [this.expected, this.lines] = [this.lines ?? [], []];
    if (type !== 'ready' && type !== 'close') return;
    if (this.held.length === this.expected.length && this.held.length > 0) {
      this.write(t('(It printed the same again.)'), 'dim');
      this.held = [];
    }
    this.flush();
    this.lines = undefined;
  }

  print(line: string, style?: Style): void {
    if (this.lines && this.lines.length < MAX_COMPARED_LINES) this.lines.push(withoutNumbers(line));
    const expected = this.expected[this.held.length];
    this.held.push([line, style]);
    if (expected === undefined || expected !== withoutNumbers(line)) this.flush();
  }

  private flush(): void {
    for (const line of this.held) this.write(...line);
    this.held = [];
    this.expected = [];
  }
}
