import type { GetICUArgs } from '@schummar/icu-type-parser';
import { ENGLISH, formatParts, type Grammar } from './icu.ts';

/** A list is written as "a, b and c". */
export type Param = string | number | Translatable | readonly (string | Translatable)[];
export type Params = Record<string, Param>;

/** A fact as a code with parameters. Logic reads these, and never the words. */
export interface Coded<Code extends string = string> {
  code: Code;
  params?: Params;
}

/** Plain JSON, so it can cross the socket, a worker's port or a file before `translate` puts it in words. */
export interface Translatable<Code extends string = string> extends Coded<Code> {
  english: string;
}

type NamedIn<Message extends string> = GetICUArgs<Message, { ICUArgument: Param; ICUNumberArgument: number }>;

/** The compiler reads the message, so a missing or misspelled parameter is a type error. */
export type ParamsOf<Message extends string> = string extends Message
  ? [message: never]
  : keyof NamedIn<Message> extends never
    ? []
    : [params: NamedIn<Message>];

export const VERBATIM = 'verbatim';
export const SENTENCES = 'sentences';

export function formatMessage(
  message: string,
  params: Params | undefined,
  grammar: Grammar,
  inWords: (text: Translatable) => string,
): string {
  if (!params && !/['{]/.test(message)) return message;
  const itemOf = (item: string | number | Translatable) => (typeof item === 'object' ? inWords(item) : item);
  const values: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(params ?? {})) {
    values[name] = Array.isArray(value) ? grammar.formatList(value.map(itemOf) as string[]) : itemOf(value as string);
  }
  return formatParts('plain', message, values, grammar).join('');
}

export const inEnglish = ({ english }: Translatable): string => english;

/** A fact with its English, in ICU MessageFormat. Both must be literals, so that they can be extracted. */
export function msg<const Code extends string, const Message extends string>(
  code: Code,
  message: Message,
  ...rest: ParamsOf<Message>
): Translatable<Code> {
  const params = rest[0] as Params | undefined;
  return { code, params, english: formatMessage(message, params, ENGLISH, inEnglish) };
}

/** Text that is not ours to translate: a server's, the system's, or that of an older trace. */
export const verbatim = (english: string): Translatable<typeof VERBATIM> => ({ code: VERBATIM, english });

/** Whole sentences, one after the other. Absent ones are left out. */
export function sentences(...given: (Translatable | false | undefined)[]): Translatable {
  const parts = given.filter((part) => !!part);
  if (parts.length === 1) return parts[0] as Translatable;
  return { code: SENTENCES, params: { parts }, english: parts.map(inEnglish).join(' ') };
}

/** For a stored format, which keeps the English in a field of its own. */
export const toCoded = ({ code, params }: Translatable): Coded | undefined =>
  code === VERBATIM ? undefined : { code, params };

const MAX_NESTING = 10;

function isCoded(value: unknown, depth: number): value is Coded {
  if (typeof value !== 'object' || value === null || depth > MAX_NESTING) return false;
  const { code, params = {} } = value as Coded;
  const isItem = (item: unknown) =>
    typeof item !== 'object' || (isCoded(item, depth + 1) && typeof (item as Translatable).english === 'string');
  return typeof code === 'string' && params !== null && Object.values(params).flat().every(isItem);
}

/** A file may hold anything, or be older than codes. Then its English is all that there is. */
export const fromCoded = (english: string, coded: unknown): Translatable =>
  isCoded(coded, 0) ? { code: coded.code, params: coded.params, english } : verbatim(english);
