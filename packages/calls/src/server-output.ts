// What the server printed during a call, for reports that are plain text.
import { clip } from '@mcp-inspect/json';
import {
  type CallOutput,
  firstLineOf,
  locationOf,
  mainError,
  type OutputItem,
  type Stack,
  throwingFrame,
  withoutColour,
} from '@mcp-inspect/trace';

/** An error and the place that threw it. */
export interface Thrown {
  error: string;
  file?: string;
  line?: number;
  /** The function's name. */
  name?: string;
  code?: string;
}

export type Mask = (text: string) => string;

const MAX_REPORTED_LENGTH = 50_000;

export const lastStackOf = ({ items }: CallOutput): Stack | undefined => items.findLast(({ stack }) => stack)?.stack;

export function thrownIn(stack: Stack, mask: Mask): Thrown {
  const error = mainError(stack);
  const { file, line, name, code } = throwingFrame(error) ?? {};
  return { error: clip(mask(firstLineOf(error)), 1000), file, line, name, code };
}

/** The error, its place and its line of source, in a form that terminals and editors turn into a link. */
export function thrownLines({ error, code, ...frame }: Thrown): string[] {
  const place = frame.file && `  ${locationOf(frame)}${frame.name ? ` (${frame.name})` : ''}`;
  return [error, place, code && `    ${code}`].filter((line): line is string => !!line);
}

function itemLines({ source, lines, stack }: OutputItem, mask: Mask): string[] {
  // Rich may have wrapped a secret over two lines, where it is not found. The parser has joined them again.
  if (stack?.errors.some(({ message }) => mask(message) !== message)) return thrownLines(thrownIn(stack, mask));
  return lines.map((line) => (source === 'stderr' ? '' : `[${source}] `) + withoutColour(line));
}

/** The output as one text. If it is too long, its end is kept, since that is where an error is. */
export function outputText({ items, omitted, isShared }: CallOutput, mask: Mask): string | undefined {
  if (items.length === 0) return undefined;
  const text = mask(items.flatMap((item) => itemLines(item, mask)).join('\n'));
  const notes = [
    isShared && '[Another call ran at the same time. Output is linked to calls by time.]',
    (omitted > 0 || text.length > MAX_REPORTED_LENGTH) && '[Some output is left out. --trace records all of it.]',
  ];
  return [...notes.filter(Boolean), text.slice(-MAX_REPORTED_LENGTH)].join('\n');
}
