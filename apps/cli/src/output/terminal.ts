import { fstatSync, writeFileSync } from 'node:fs';
import { t } from '@mcp-inspect/i18n/translate';
import { indent, unicodeEscape } from '@mcp-inspect/json';
import { type CallerStream, caller, perCaller } from '../caller.ts';
import { EXIT } from '../exit.ts';
import { commandEscaper, inGithubActions } from './github-actions.ts';
import { cutToWidth } from './width.ts';

// Control characters and bidirectional marks, with which a server could rewrite the screen.
// biome-ignore lint/suspicious/noControlCharactersInRegex: the pattern must match control characters
const UNSAFE = /[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]|\r(?!\n)/;
const EACH_UNSAFE = new RegExp(UNSAFE, 'g');

/** Escapes characters that are unsafe in a terminal. It uses JSON escapes, so JSON text keeps its value. */
export function printable(text: string): string {
  return UNSAFE.test(text) ? text.replace(EACH_UNSAFE, unicodeEscape) : text;
}

export const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();

const STYLES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33 };
export type Style = keyof typeof STYLES;

/** Escapes the text, and colours it if the stream is a terminal. */
export function styled(text: string, style: Style | undefined, stream: CallerStream = caller().stdout): string {
  const safe = printable(text);
  return style && stream.isTTY && !caller().env.NO_COLOR ? `\x1b[${STYLES[style]}m${safe}\x1b[0m` : safe;
}

const escaper = () => (inGithubActions() ? commandEscaper() : (text: string) => text);

const terminal = perCaller(() => ({
  escapeStdout: escaper(),
  escapeStderr: escaper(),
  unwritten: '',
  /** It always came before `unwritten`, which is for stderr. */
  unwrittenStdout: '',
  isStatusShown: false,
  isStatusHidden: false,
  isPretty: false,
}));

/** Writes the lines that wait, and removes the status line. */
export function flushOutput(): void {
  const state = terminal();
  if (state.unwrittenStdout) writeStdout(state.unwrittenStdout);
  state.unwrittenStdout = '';
  if (state.isStatusShown) caller().stderr.write('\r\x1b[K');
  state.isStatusShown = false;
  if (state.unwritten) caller().stderr.write(state.unwritten);
  state.unwritten = '';
}

process.on('exit', flushOutput);
// Ignore write errors on stderr. The command's result goes to stdout, so the command can continue.
process.stderr.on('error', () => {});

/** Lines are batched per turn of the event loop, because single writes are slow. */
function queueStderr(text: string): void {
  const state = terminal();
  if (!state.unwritten) setImmediate(flushOutput);
  state.unwritten += text;
}

/** Prints a line on stderr. The caller must escape the text first. */
export const printSafeStderr = (safeText: string): void => queueStderr(terminal().escapeStderr(`${safeText}\n`));

export const printStderr = (text: string, style?: Style): void => printSafeStderr(styled(text, style, caller().stderr));

/** The only way to print a line that GitHub Actions obeys. The runner reads stderr too, so stdout stays as it is. */
export const printWorkflowCommand = (command: string): void => queueStderr(`${command}\n`);

export function hideStatus(): void {
  terminal().isStatusHidden = true;
}

/** Shows a status line that the next output replaces. Does nothing unless stderr is a terminal. */
export function showStatus(text: string): void {
  if (!caller().stderr.isTTY || terminal().isStatusHidden) return;
  flushOutput();
  caller().stderr.write(cutToWidth(printable(oneLine(text)), (caller().stderr.columns || 80) - 10));
  terminal().isStatusShown = true;
}

let hasWriteFailed = false;

export function reportWriteFailure(error: NodeJS.ErrnoException): void {
  // `| head` closes the pipe early, which is not an error.
  if (error.code === 'EPIPE' || hasWriteFailed) return;
  hasWriteFailed = true;
  printStderr(t('Cannot write the output, so it is incomplete: {reason}', { reason: error.message }), 'red');
  process.on('exit', () => {
    process.exitCode ||= EXIT.usage;
  });
}

let writeOwnStdout: ((text: string) => void) | undefined;

function openStdout(): (text: string) => void {
  process.stdout.on('error', reportWriteFailure);
  if (!fstatSync(process.stdout.fd).isFile()) return (text) => process.stdout.write(text);
  // Write to a file directly. Node's stream ignores a partial write, so a full disk would go unnoticed.
  return (text) => {
    try {
      writeFileSync(process.stdout.fd, text);
    } catch (error) {
      reportWriteFailure(error as NodeJS.ErrnoException);
    }
  };
}

function writeStdout(safeText: string): void {
  const text = terminal().escapeStdout(safeText);
  if (caller() === process) {
    writeOwnStdout ??= openStdout();
    writeOwnStdout(text);
  } else caller().stdout.write(text);
}

/** Prints on stdout. The caller must escape the text first. If the write fails, the command fails. */
export function printPart(safeText: string): void {
  flushOutput();
  writeStdout(safeText);
}

/** Prints a line, as `printPart` does. */
export const print = (safeText: string): void => printPart(`${safeText}\n`);

const STDOUT_BATCH_MS = 20;

/** As `print`, for lines that may come by the thousand: those of a short interval share one write. */
export function printSoon(safeText: string): void {
  const state = terminal();
  if (state.unwritten || state.isStatusShown) flushOutput();
  // If the lines are written before that, a status line may follow them, and it must stay.
  if (!state.unwrittenStdout) setTimeout(() => state.unwrittenStdout && flushOutput(), STDOUT_BATCH_MS).unref();
  state.unwrittenStdout += `${safeText}\n`;
}

export function indentJsonOutput(): void {
  terminal().isPretty = true;
}

/** Prints JSON with its tokens unchanged, except that unsafe characters are escaped if stdout is a terminal. */
export function printJson(json: string): void {
  const text = terminal().isPretty ? indent(json) : json;
  print(caller().stdout.isTTY ? printable(text.replaceAll('\r', ' ')) : text);
}
