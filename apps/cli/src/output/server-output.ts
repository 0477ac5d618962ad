import { joinSentences, t } from '@mcp-inspect/i18n/translate';
import { clip } from '@mcp-inspect/json';
import { caller } from '../caller.ts';
import { isBounded, type OutputOptions } from './bounds.ts';
import { logCommand } from './log-command.ts';
import { printStderr, type Style } from './terminal.ts';

const FIRST_CHARACTERS = 6000;
const FIRST_LINES = 100;
export const LAST_LINES = 20;
export const MAX_LINE_LENGTH = 500;

/** Prints the server's own lines. Of a flood it prints the start and the end, and with `--quiet` only on request. */
export class ServerOutput {
  private readonly isWhole: boolean;
  private readonly room = { characters: FIRST_CHARACTERS, lines: FIRST_LINES };
  private last: [string, Style?][] = [];
  private heldCount = 0;

  constructor(private readonly options: OutputOptions) {
    this.isWhole = !options.quiet && !isBounded(options, caller().stderr);
    if (options.quiet) this.room.lines = 0;
  }

  print = (line: string, style?: Style): void => {
    this.room.characters -= line.length;
    if (this.isWhole || (--this.room.lines >= 0 && this.room.characters >= 0)) printStderr(line, style);
    else {
      this.heldCount++;
      // Copy it: a substring would keep the whole text in memory.
      const kept = line.length > MAX_LINE_LENGTH ? structuredClone(clip(line, MAX_LINE_LENGTH)) : line;
      if (this.last.push([kept, style]) > LAST_LINES) this.last.shift();
    }
  };

  /** Drops the lines that are held back. */
  forget(): void {
    this.last = [];
    this.heldCount = 0;
  }

  /** Prints the last of the lines that are held back. */
  flush(): void {
    const count = this.heldCount - this.last.length;
    if (count > 0 || this.last.some(([line]) => line.length > MAX_LINE_LENGTH)) {
      const what =
        count > 0
          ? t("{count, plural, one {# line} other {# lines}} of the server's output left out.", { count })
          : t("Long lines of the server's output are cut.");
      printStderr(joinSentences(what, this.advice()), 'dim');
    }
    for (const line of this.last) printStderr(...line);
    this.forget();
  }

  private advice(): string {
    const command = logCommand(this.options);
    if (command) return t('To read it: {command}', { command });
    return this.options.quiet ? t('Leave out --quiet to see it.') : t('Add --full for all of it.');
  }
}
