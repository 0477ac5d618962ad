// Translates text for the user. Only apps import this file, because the page and the terminal may use different
// languages.
import { ENGLISH, formatParts, type Grammar, grammarOf } from './icu.ts';
import type { Language } from './languages.ts';
import { recognize, type Wording } from './recognize.ts';
import { formatMessage, inEnglish, type Params, type ParamsOf, SENTENCES, type Translatable } from './translatable.ts';

/** A language as `scripts/translations.mjs` compiles it. */
export interface Translations {
  /** ICU messages by key: the code of a `msg`, or the English of a `t` or a `rich`. */
  messages: Record<string, string>;
  /** The English of the messages that a trace may hold without a code. */
  wordings?: Wording[];
}

interface Reader extends Translations {
  language: Language;
  grammar: Grammar;
}

const readerOf = (language: Language, translations: Translations): Reader => ({
  ...translations,
  language,
  grammar: grammarOf(language),
});

export interface LanguageSetting {
  /** Absent for English. */
  reader?: Reader;
  inReports: boolean;
}

export const settingOf = (language: Language, translations: Translations, inReports: boolean): LanguageSetting => ({
  reader: language === 'en' ? undefined : readerOf(language, translations),
  inReports,
});

let own: LanguageSetting = { inReports: false };
let findOther: (() => LanguageSetting | undefined) | undefined;

const current = () => findOther?.() ?? own;

/** For a program that also works for other readers. `find` gives the language of the one that it works for now. */
export function findLanguageWith(find: () => LanguageSetting | undefined): void {
  findOther = find;
}

/**
 * Call it before the code that shows text is loaded, because that code may keep labels in constants. `inReports` says
 * that the user asked for this language by name, so JSON and JUnit use it too.
 */
export function setLanguage(language: Language, translations: Translations, { inReports = false } = {}): void {
  own = settingOf(language, translations, inReports);
}

export const currentLanguage = (): Language => current().reader?.language ?? 'en';

/** Undefined if there is no translation, or if formatting fails. An old trace may have different parameters. */
function translated<Result>(
  reader: Reader | undefined,
  key: string,
  format: (message: string, grammar: Grammar) => Result,
): Result | undefined {
  if (!reader || !Object.hasOwn(reader.messages, key)) return undefined;
  try {
    return format(reader.messages[key] as string, reader.grammar);
  } catch {
    return undefined;
  }
}

function translateFor(reader: Reader | undefined, text: Translatable): string {
  if (!reader) return text.english;
  const { code, params, english } = text.isUncoded ? recognize(text.english, reader.wordings ?? []) : text;
  const inner = (part: string | Translatable) => (typeof part === 'string' ? part : translateFor(reader, part));
  if (code === SENTENCES && Array.isArray(params?.parts)) return joinSentences(...params.parts.map(inner));
  return translated(reader, code, (message, grammar) => formatMessage(message, params, grammar, inner)) ?? english;
}

export const translate = (text: Translatable): string => translateFor(current().reader, text);

/** For JSON and JUnit, which scripts read: English, unless the user asked for a language by name. */
export const translateForReport = (text: Translatable): string =>
  current().inReports ? translate(text) : text.english;

/** A `translate` for another reader than this program's own, such as a browser. */
export function translatorFor(language: Language, translations: Translations): typeof translate {
  const reader = readerOf(language, translations);
  return (text) => translateFor(reader, text);
}

/** Text of the page or the terminal itself, in ICU MessageFormat. It must be a literal, so that it can be extracted. */
export function t<const Message extends string>(message: Message, ...rest: ParamsOf<Message>): string {
  const params = rest[0] as Params | undefined;
  return (
    translated(current().reader, message, (translation, grammar) =>
      formatMessage(translation, params, grammar, translate),
    ) ?? formatMessage(message, params, ENGLISH, inEnglish)
  );
}

/**
 * Like `t`, for a sentence with UI elements. A value may be an element. For a `<tag>`, pass a function that creates an
 * element.
 */
export function richParts(message: string, values: Record<string, unknown>): unknown[] {
  return (
    translated(current().reader, message, (translation, grammar) =>
      formatParts('rich', translation, values, grammar),
    ) ?? formatParts('rich', message, values, ENGLISH)
  );
}

type Part = string | false | 0 | undefined;

/** Chinese punctuation has its space built in. */
const needsSpace = (before: string, after: string) => /[^。！？：；，）]$/.test(before) && !after.startsWith('（');

/** Joins translated sentences, and leaves out empty ones. */
export const joinSentences = (...parts: Part[]): string =>
  parts.reduce<string>((text, part) => (part ? `${text}${needsSpace(text, part) ? ' ' : ''}${part}` : text), '');

/** What goes between two sentences that are separate elements of the page. */
export const sentenceGap = (): string => (current().reader ? '' : ' ');

/** Joins translated phrases with commas, as in "2 errors, 1 hint", and leaves out empty ones. */
export const joinPhrases = (parts: readonly Part[]): string =>
  parts.filter(Boolean).join(current().reader ? '，' : ', ');
