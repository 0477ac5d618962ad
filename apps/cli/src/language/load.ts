import { readFileSync } from 'node:fs';
import type { Language } from '@mcp-inspect/i18n/languages';
import { setLanguage } from '@mcp-inspect/i18n/translate';

// Nothing of this app may be imported here, or its labels would be made before the language is set.
export function loadLanguage(language: Language, inReports: boolean): void {
  const file = new URL(`locales/${language}.json`, import.meta.url);
  setLanguage(language, JSON.parse(readFileSync(file, 'utf8')), { inReports });
}
