import { type MessageFormatElement, parse } from '@formatjs/icu-messageformat-parser';
import { type Formats, type Formatters, formatToParts } from 'intl-messageformat';
import { formatCount } from './units.ts';

/** A language's rules for numbers, plurals and lists. */
export interface Grammar extends Formatters {
  formatList(items: string[]): string;
}

/** Implemented without `Intl`, because the first use of `Intl.NumberFormat` would add over 10 ms to every command. */
export const ENGLISH = {
  getNumberFormat: () => ({ format: formatCount }),
  getPluralRules: () => ({ select: (count: number) => (count === 1 ? 'one' : 'other') }),
  formatList: (items: string[]) => [items.slice(0, -1).join(', '), items.at(-1)].filter(Boolean).join(' and '),
} as unknown as Grammar;

export function grammarOf(locale: string): Grammar {
  let [numbers, plurals, lists]: [Intl.NumberFormat?, Intl.PluralRules?, Intl.ListFormat?] = [];
  return {
    getNumberFormat: () => (numbers ??= new Intl.NumberFormat(locale)),
    getPluralRules: () => (plurals ??= new Intl.PluralRules(locale)),
    getDateTimeFormat: (_locale, options) => new Intl.DateTimeFormat(locale, options),
    formatList(items) {
      lists ??= new Intl.ListFormat(locale);
      // Chinese keeps a space between its own characters and Latin letters or digits, which Intl leaves out.
      return lists
        .formatToParts(items)
        .map(({ type, value }, at, parts) => {
          if (type !== 'literal' || !/^[\u4e00-\u9fff]+$/.test(value)) return value;
          const gap = (character = '') => (/[!-~]/.test(character) ? ' ' : '');
          return gap(parts[at - 1]?.value.at(-1)) + value + gap(parts[at + 1]?.value[0]);
        })
        .join('');
    },
  };
}

const NO_NAMED_FORMATS: Formats = { number: {}, date: {}, time: {} };
const parsed = { plain: new Map<string, MessageFormatElement[]>(), rich: new Map<string, MessageFormatElement[]>() };

/** Only a `rich` message has tags. In a `plain` one, `<name>` is text. */
export function formatParts(
  kind: keyof typeof parsed,
  message: string,
  values: Record<string, unknown>,
  grammar: Grammar,
): unknown[] {
  let elements = parsed[kind].get(message);
  if (!elements) {
    elements = parse(message, { ignoreTag: kind === 'plain' });
    parsed[kind].set(message, elements);
  }
  return formatToParts(elements, [], grammar, NO_NAMED_FORMATS, values).map(({ value }) => value);
}
