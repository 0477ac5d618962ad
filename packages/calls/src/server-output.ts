// What the server printed during a call, for reports that are plain text.
import { clip } from '@mcp-inspect/json';
import {
  type CallOutput,
  firstLineOf,
  locationOf,
  mainError,
  type OutputItem,
  type Stack,
  type StackError,
  throwingFrame,
  withoutColour,
} from '@mcp-inspect/trace';
import { joinWrapped, SecretMasker } from '@mcp-inspect/trace/secrets';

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
const RICH_CONTINUATION = /^ {29}/;

export const lastStackOf = ({ items }: CallOutput): Stack | undefined => items.findLast(({ stack }) => stack)?.stack;

/** A server also prints secrets that we were not given, such as those in its own `.env`. Their names and shapes show them. */
function withLikelySecrets(maskGiven: Mask): Mask {
  const masker = new SecretMasker();
  return (text) => {
    const masked = masker.mask(maskGiven(text));
    return masker.maskKnownValues() ? masker.mask(masked) : masked;
  };
}

export function thrownIn(stack: Stack, maskGiven: Mask): Thrown {
  const mask = withLikelySecrets(maskGiven);
  const error = mainError(stack);
  const { file, line, name, code } = throwingFrame(error) ?? {};
  return { error: clip(mask(firstLineOf(error)), 1000), file, line, name, code: code && mask(code) };
}

/** The error, its place and its line of source, in a form that terminals and editors turn into a link. */
export function thrownLines({ error, code, ...frame }: Thrown): string[] {
  const place = frame.file && `  ${locationOf(frame)}${frame.name ? ` (${frame.name})` : ''}`;
  return [error, place, code && `    ${code}`].filter((line): line is string => !!line);
}

/** Rich wraps a log record, perhaps inside a secret or after its name. A record that holds one becomes a single line. */
function unwrapSecrets(lines: string[], mask: Mask): string[] {
  const records: string[][] = [];
  for (const line of lines) {
    const last = RICH_CONTINUATION.test(line) ? records.at(-1) : undefined;
    if (last) last.push(line);
    else records.push([line]);
  }
  return records.flatMap((record) => {
    if (record.length === 1) return record;
    const whole = record.reduce(joinWrapped);
    return mask(whole) === whole ? record : mask(whole);
  });
}

function itemLines({ source, lines, stack }: OutputItem, mask: Mask): string[] {
  const plain = lines.map(withoutColour);
  // Rich may have wrapped a secret over two lines, where it is not found. The parser has joined them again.
  const wrapsSecret = ({ message }: StackError) => mask(message) !== message && !plain.join('\n').includes(message);
  if (stack?.errors.some(wrapsSecret)) return thrownLines(thrownIn(stack, mask));
  return plain.map((line) => (source === 'stderr' ? line : `[${source}] ${line}`));
}

/** The output as one text. If it is too long, its end is kept, since that is where an error is. */
export function outputText({ items, omitted, isShared }: CallOutput, maskGiven: Mask): string | undefined {
  if (items.length === 0) return undefined;
  const mask = withLikelySecrets(maskGiven);
  const lines = items.flatMap((item) => itemLines(item, mask));
  const text = mask(unwrapSecrets(lines, mask).join('\n'));
  const notes = [
    isShared && '[Another call ran at the same time. Output is linked to calls by time.]',
    (omitted > 0 || text.length > MAX_REPORTED_LENGTH) && '[Some output is left out. --trace records all of it.]',
  ];
  return [...notes.filter(Boolean), text.slice(-MAX_REPORTED_LENGTH)].join('\n');
}
