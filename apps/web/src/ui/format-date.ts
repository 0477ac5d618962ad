import { matchLanguage } from '@mcp-inspect/i18n/languages';
import { currentLanguage } from '@mcp-inspect/i18n/translate';

/** The browser's own locale if it is of the page's language, so that a British reader keeps British dates. */
export const DATE_LOCALE =
  navigator.languages.find((tag) => matchLanguage(tag) === currentLanguage()) ?? currentLanguage();

/** Made at first use, because loading a locale's data would delay the first screen. */
let format: Intl.DateTimeFormat | undefined;

/** Empty for an invalid date, which a trace file may contain. */
export function formatDateTime(time: string): string {
  format ??= new Intl.DateTimeFormat(DATE_LOCALE, {
    month: 'short',
    day: 'numeric',
    hour: '2-digit',
    minute: '2-digit',
  });
  return Date.parse(time) ? format.format(Date.parse(time)) : '';
}
