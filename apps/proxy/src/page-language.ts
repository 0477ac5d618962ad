import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Language, languageCookie, matchLanguage, preferredLanguage } from '@mcp-inspect/i18n/languages';
import { translatorFor } from '@mcp-inspect/i18n/translate';
import { embedTranslations, type Reader } from '@mcp-inspect/inspector';
import type { Request } from 'express';

export interface LanguageOptions {
  localesFolder: string;
  /** The language that the command was given by name. */
  language?: Language;
}

type Headers = Request['headers'];

/** Chooses each browser's language: its choice in the page, else the command's, else its own setting. */
export class PageLanguage {
  constructor(private readonly options: LanguageOptions) {}

  private languageOf({ cookie = '', 'accept-language': accepted = '' }: Headers): Language {
    const { language: given } = this.options;
    const start = `${languageCookie(given)}=`;
    const chosen = cookie.split('; ').find((each) => each.startsWith(start)) ?? '';
    return matchLanguage(chosen.slice(start.length)) ?? given ?? preferredLanguage(accepted.split(','));
  }

  private read = (language: Language) => readFileSync(join(this.options.localesFolder, `${language}.json`), 'utf8');

  /** For the few texts that the proxy writes itself. Reads the translations only if one is shown. */
  readerOf(headers: Headers): Reader {
    const language = this.languageOf(headers);
    return {
      language,
      translate: (text) =>
        language === 'en' ? text.english : translatorFor(language, JSON.parse(this.read(language)))(text),
    };
  }

  /** The translations come inside the page, because its scripts need them before anything else. */
  fillPage(html: string, headers: Headers): string {
    const language = this.languageOf(headers);
    return html
      .replace('<html lang="en">', `<html lang="${language}" data-given-language="${this.options.language ?? ''}">`)
      .replace('</body>', (end) => (language === 'en' ? end : embedTranslations(language, this.read(language)) + end));
  }
}
