import type { GetICUArgs } from '@schummar/icu-type-parser';
import { ENGLISH, formatParts, type Grammar } from './icu.ts';

/** A list is written as "a, b and c". */
export type Param = string | number | Translatable | readonly (string | Translatable)[];
export type Params = Record<string, Param>;

/** A message as a code with parameters. Program logic may read the code and parameters, but never the text. */
export interface Coded<Code extends string = string> {
  code: Code;
  params?: Params;
}

/** Plain JSON, so it can be sent over a socket, passed to a worker or stored in a file, and translated later. */
export interface Translatable<Code extends string = string> extends Coded<Code> {
  english: string;
  /** A file had only the English. It may still be a message of ours, which a translation then looks for. */
  isUncoded?: true;
}

type ArgumentsOf<Message extends string> = GetICUArgs<Message, { ICUArgument: Param; ICUNumberArgument: number }>;

/** The compiler reads the message, so a missing or misspelled parameter is a type error. */
export type ParamsOf<Message extends string> = string extends Message
  ? [message: never]
  : keyof ArgumentsOf<Message> extends never
    ? []
    : [params: ArgumentsOf<Message>];

export const VERBATIM = 'verbatim';
export const SENTENCES = 'sentences';

export function formatMessage(
  message: string,
  params: Params | undefined,
  grammar: Grammar,
  toText: (text: Translatable) => string,
): string {
  // Most messages have no ICU syntax, and hundreds of them are made at start.
  if (!params && !/\{|'['<>}]/.test(message)) return message;
  const itemOf = (item: string | number | Translatable) => (typeof item === 'object' ? toText(item) : item);
  const values: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(params ?? {})) {
    values[name] = Array.isArray(value) ? grammar.formatList(value.map(itemOf) as string[]) : itemOf(value as string);
  }
  return formatParts('plain', message, values, grammar).join('');
}

export const inEnglish = ({ english }: Translatable): string => english;

/**
 * Creates a message from a code and English text in ICU MessageFormat. Both must be literals, so that they can be
 * extracted.
 */
export function msg<const Code extends string, const Message extends string>(
  code: Code,
  message: Message,
  ...rest: ParamsOf<Message>
): Translatable<Code> {
  const params = rest[0] as Params | undefined;
  return { code, params, english: formatMessage(message, params, ENGLISH, inEnglish) };
}

/** Text that is never translated, because it comes from a server, the system or an older trace. */
export const verbatim = (english: string): Translatable<typeof VERBATIM> => ({ code: VERBATIM, english });

/** Joins whole sentences. Arguments that are `false` or `undefined` are left out. */
export function sentences(...given: (Translatable | false | undefined)[]): Translatable {
  const parts = given.filter((part) => !!part);
  if (parts.length === 1) return parts[0] as Translatable;
  return { code: SENTENCES, params: { parts }, english: parts.map(inEnglish).join(' ') };
}

/** The code and parameters only, for file formats that store the English text in a separate field. */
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

/** Falls back to the English text if the stored code is invalid, or missing as in older files. */
export const fromCoded = (english: string, coded: unknown): Translatable =>
  isCoded(coded, 0) ? { code: coded.code, params: coded.params, english } : { ...verbatim(english), isUncoded: true };
