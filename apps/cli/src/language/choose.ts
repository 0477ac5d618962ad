// Runs before everything else, and loads nothing more for English.
import { LANGUAGES, type Language, matchLanguage, preferredLanguage } from '@mcp-inspect/i18n/languages';

type Variables = Record<string, string | undefined>;

/** Reads the variables as gettext does. Windows has none of them, unless a shell such as Git Bash sets one. */
export function systemLanguage({ LC_ALL, LC_MESSAGES, LANG, LANGUAGE }: Variables, platform: string): Language {
  const locale = LC_ALL || LC_MESSAGES || LANG || '';
  // We print UTF-8, which a terminal set to another encoding would garble.
  if (/^(C|POSIX)\b|\.(?!utf-?8)/i.test(locale)) return 'en';
  // Of all that Intl offers, PluralRules starts soonest.
  const fallback = locale || (platform === 'win32' ? new Intl.PluralRules().resolvedOptions().locale : '');
  return preferredLanguage([...(LANGUAGE?.split(':') ?? []), fallback]);
}

/** The language that the user asked for by name, with `--lang` or the variable. */
export let givenLanguage: Language | undefined;
export let chosenLanguage: Language = 'en';

/** Sets the language. Returns the arguments without `--lang`, or undefined after it has refused that flag. */
export async function chooseLanguage(argv: string[]): Promise<string[] | undefined> {
  // Scripts written for the official Inspector compare its output.
  if (argv[0] === '--cli') return argv;
  const { flag, rest } = argv.some((word) => word.startsWith('--lang'))
    ? (await import('./flag.ts')).takeLanguageFlag(argv)
    : { flag: undefined, rest: argv };
  const asked = flag ?? (process.env.MCP_INSPECT_LANG || undefined);
  givenLanguage = asked === undefined ? undefined : matchLanguage(asked);
  const language = givenLanguage ?? systemLanguage(process.env, process.platform);
  chosenLanguage = language;
  if (language !== 'en') (await import('./load.ts')).loadLanguage(language, givenLanguage !== undefined);
  if (asked === undefined || givenLanguage) return rest;

  const [{ t }, { printStderr }] = [await import('@mcp-inspect/i18n/translate'), await import('../output/terminal.ts')];
  const params = { asked, languages: Object.keys(LANGUAGES) };
  if (flag === undefined) {
    // A tap that a host starts should not fail for this.
    printStderr(t('MCP_INSPECT_LANG is "{asked}", which is ignored. The languages are {languages}.', params), 'yellow');
    return rest;
  }
  printStderr(t('--lang cannot be "{asked}". The languages are {languages}.', params), 'red');
  process.exitCode = 1;
  return undefined;
}
