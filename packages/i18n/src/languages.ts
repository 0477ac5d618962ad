/** Each language under its own name, which is never translated. */
export const LANGUAGES = { en: 'English', 'zh-CN': '简体中文' } as const;
export type Language = keyof typeof LANGUAGES;

const TRADITIONAL_CHINESE = /^zh-(hant|tw|hk|mo)\b/;

/** `zh_CN.UTF-8` and `zh-Hans-CN` become `zh-cn` and `zh-hans-cn`. */
const normalize = (tag: string) =>
  tag
    .trim()
    .toLowerCase()
    .replace(/[.@;].*/s, '')
    .replaceAll('_', '-');

/** Reads a BCP 47 tag or a POSIX locale. Traditional Chinese is another written language, which we do not have. */
export function matchLanguage(tag: string): Language | undefined {
  const name = normalize(tag);
  if (/^en(-|$)/.test(name)) return 'en';
  return /^zh(-|$)/.test(name) && !TRADITIONAL_CHINESE.test(name) ? 'zh-CN' : undefined;
}

/** The first language that we have in a reader's list, else English. */
export function preferredLanguage(tags: readonly string[]): Language {
  const names = tags.map(normalize);
  // Browsers add a bare `zh` after `zh-TW` by themselves, so there it does not ask for Simplified Chinese.
  const readsTraditional = TRADITIONAL_CHINESE.test(names.find((name) => name.startsWith('zh')) ?? '');
  return names.flatMap((name) => (readsTraditional && name === 'zh' ? [] : (matchLanguage(name) ?? [])))[0] ?? 'en';
}

/**
 * The cookie that holds the choice made in the page. A command that was given a language reads a cookie of its own, so
 * that an earlier choice does not override the flag, while the switch still works.
 */
export const languageCookie = (given?: string): string => `mcp-inspect.language${given ? `.${given}` : ''}`;
