// The entry points import this first, because other modules keep their labels in constants.
import { type Language, languageCookie, matchLanguage, preferredLanguage } from '@mcp-inspect/i18n/languages';
import { setLanguage } from '@mcp-inspect/i18n/translate';
import type { StoreApi } from 'zustand';

const YEAR_SECONDS = 365 * 24 * 3600;
const KEY = languageCookie();
const page = document.documentElement;

// The proxy has chosen for a live page. An exported file holds every language, and has no cookies.
const language = import.meta.env.IS_VIEWER
  ? (matchLanguage(localStorage.getItem(KEY) ?? '') ?? preferredLanguage(navigator.languages))
  : (page.lang as Language);
const translations = document.getElementById(`translations-${language}`)?.textContent;
if (translations) setLanguage(language, JSON.parse(translations));
page.lang = translations ? language : 'en';

const kept = new Map<string, StoreApi<object>>();

/**
 * Carries a store over the reload that changes the language, for typed text that may hold secrets and so is no draft.
 * Returns whether it has just been restored.
 */
export function keepOverLanguageSwitch(name: string, store: StoreApi<object>): boolean {
  const key = `mcp-inspect.kept.${name}`;
  const state = sessionStorage.getItem(key);
  sessionStorage.removeItem(key);
  if (state) store.setState(JSON.parse(state));
  kept.set(key, store);
  return state !== null;
}

export function switchLanguage(next: Language): void {
  for (const [key, store] of kept) sessionStorage.setItem(key, JSON.stringify(store.getState()));
  if (import.meta.env.IS_VIEWER) localStorage.setItem(KEY, next);
  else {
    // The last name replaces an older choice against `--lang next`, which would outlive this one.
    for (const name of [KEY, languageCookie(page.dataset.givenLanguage), languageCookie(next)]) {
      // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing over plain HTTP, as with --host
      document.cookie = `${name}=${next}; Path=/; Max-Age=${YEAR_SECONDS}; SameSite=Lax`;
    }
  }
  location.reload();
}
