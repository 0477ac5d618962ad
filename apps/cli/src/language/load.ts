import { readFileSync } from 'node:fs';
import type { Language } from '@mcp-inspect/i18n/languages';
import { type LanguageSetting, setLanguage, settingOf, type Translations } from '@mcp-inspect/i18n/translate';

// Nothing of this app may be imported here, or its labels would be made before the language is set.
const loaded: Partial<Record<Language, Translations>> = { en: { messages: {} } };

function translationsOf(language: Language): Translations {
  loaded[language] ??= JSON.parse(readFileSync(new URL(`locales/${language}.json`, import.meta.url), 'utf8'));
  return loaded[language] as Translations;
}

export const loadLanguage = (language: Language, inReports: boolean): void =>
  setLanguage(language, translationsOf(language), { inReports });

/** The language of another terminal, for which this process runs a command. */
export const languageSetting = (language: Language, inReports: boolean): LanguageSetting =>
  settingOf(language, translationsOf(language), inReports);
