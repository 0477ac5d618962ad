// Translates text for the user. Only apps import this file, because the page and the terminal may use different
// languages.
import { ENGLISH, formatParts, type Grammar, grammarOf } from './icu.ts';
import { formatMessage, inEnglish, type Params, type ParamsOf, SENTENCES, type Translatable } from './translatable.ts';

/** ICU messages by key: the code of a `msg`, or the English of a `t` or a `rich`. */
export type Translations = Record<string, string>;

let language: { grammar: Grammar; messages: Map<string, string> } | undefined;

/** Call it before the code that shows text is loaded, because that code may keep labels in constants. */
export function setLanguage(locale: string, translations: Translations): void {
  language = { grammar: grammarOf(locale), messages: new Map(Object.entries(translations)) };
}

/** Undefined if there is no translation, or if formatting fails. An old trace may have different parameters. */
function translated<Result>(key: string, format: (message: string, grammar: Grammar) => Result): Result | undefined {
  const message = language?.messages.get(key);
  try {
    return language && message ? format(message, language.grammar) : undefined;
  } catch {
    return undefined;
  }
}

export function translate(text: Translatable): string {
  const { code, params, english } = text;
  if (!language) return english;
  if (code === SENTENCES && Array.isArray(params?.parts)) return params.parts.map(translate).join(' ');
  return translated(code, (message, grammar) => formatMessage(message, params, grammar, translate)) ?? english;
}

/** Text of the page or the terminal itself, in ICU MessageFormat. It must be a literal, so that it can be extracted. */
export function t<const Message extends string>(message: Message, ...rest: ParamsOf<Message>): string {
  const params = rest[0] as Params | undefined;
  return (
    translated(message, (translation, grammar) => formatMessage(translation, params, grammar, translate)) ??
    formatMessage(message, params, ENGLISH, inEnglish)
  );
}

/**
 * Like `t`, for a sentence with UI elements. A value may be an element. For a `<tag>`, pass a function that creates an
 * element.
 */
export function richParts(message: string, values: Record<string, unknown>): unknown[] {
  return (
    translated(message, (translation, grammar) => formatParts('rich', translation, values, grammar)) ??
    formatParts('rich', message, values, ENGLISH)
  );
}
