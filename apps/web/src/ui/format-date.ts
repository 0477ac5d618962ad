import { matchLanguage } from '@mcp-inspect/i18n/languages';
import { currentLanguage } from '@mcp-inspect/i18n/translate';

/** The browser's own locale if it is of the page's language, so that a British reader keeps British dates. */
export const DATE_LOCALE =
  navigator.languages.find((tag) => matchLanguage(tag) === currentLanguage()) ?? currentLanguage();

const FORMAT = new Intl.DateTimeFormat(DATE_LOCALE, {
  month: 'short',
  day: 'numeric',
  hour: '2-digit',
  minute: '2-digit',
});

/** Empty for an invalid date, which a trace file may contain. */
export const formatDateTime = (time: string): string => (Date.parse(time) ? FORMAT.format(Date.parse(time)) : '');
