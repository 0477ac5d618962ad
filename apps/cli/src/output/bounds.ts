import { fstatSync } from 'node:fs';
import { joinSentences, t } from '@mcp-inspect/i18n/translate';
import { startOf } from '@mcp-inspect/json';
import { type CallerStream, caller } from '../caller.ts';
import { print, printStderr } from './terminal.ts';

export const MAX_CHARACTERS = 16_000;

export interface OutputOptions {
  json?: boolean;
  quiet?: boolean;
  full?: boolean;
  session?: string;
  trace?: string;
}

/**
 * Whether long text is cut. A terminal has a person in front of it, and a named session a person or an agent. Any
 * other pipe or file may belong to a script, which needs every byte.
 */
export const isBounded = ({ full, session }: OutputOptions, stream: CallerStream = caller().stdout): boolean =>
  !full && (session !== undefined || stream.isTTY === true);

export const isStdoutAFile = (): boolean => caller().stdout.isFile ?? fstatSync(1).isFile();

/** The start of a long text, up to the end of a line if one is near. */
export function boundedText(text: string): string {
  if (text.length <= MAX_CHARACTERS) return text;
  const start = startOf(text, MAX_CHARACTERS);
  const lineEnd = start.lastIndexOf('\n');
  // biome-ignore lint/suspicious/noControlCharactersInRegex: a colour must not be cut in half, or stay switched on
  return lineEnd > MAX_CHARACTERS * 0.9 ? start.slice(0, lineEnd) : start.replace(/\x1b(?!.*\x1b\[0m).*$/, '');
}

/** `advice` is a sentence on how to get the rest. */
export function describeCut(shown: string, whole: string, advice = t('Add --full for all of it.')): string {
  const counts = { shown: shown.length, all: whole.length };
  return joinSentences(t('Cut after {shown, number} of {all, number} characters.', counts), advice);
}

/** Prints the start of a text that is safe for a terminal, and says on stderr if that is not all. */
export function printBounded(safeText: string, advice?: string): void {
  const shown = boundedText(safeText);
  print(shown);
  if (shown !== safeText) printStderr(describeCut(shown, safeText, advice), 'yellow');
}
