import type { ProfileId } from '@mcp-inspect/apps';
import { useSyncExternalStore } from 'react';
import { sessionStore } from '../../data/session-store.ts';

/** A missing member follows the page, the browser or the profile. */
export interface ViewSettings {
  profile: ProfileId;
  theme?: 'light' | 'dark';
  locale?: string;
  width?: number;
}

/** One choice for all of a session's views, so that it holds for the next run too. */
export const viewSettings = sessionStore<ViewSettings>({ profile: 'spec' }, 'view-settings');

const MAX_SAVED_STATES = 20;
const savedStates = sessionStore<{ states: [key: string, state: string][] }>({ states: [] }, 'view-states');

/** What a view saved with `ui/set-view-state`. It comes back when the same call's view is drawn again. */
export const viewStateOf = (session: string, key: string) => ({
  read: () => savedStates.get(session).states.find(([each]) => each === key)?.[1],
  write(state: string) {
    const others = savedStates.get(session).states.filter(([each]) => each !== key);
    savedStates.set(session, { states: [...others.slice(1 - MAX_SAVED_STATES), [key, state]] });
  },
});

const PREFERS_DARK = '(prefers-color-scheme: dark)';

function onThemeChange(notify: () => void): () => void {
  const media = matchMedia(PREFERS_DARK);
  const observer = new MutationObserver(notify);
  media.addEventListener('change', notify);
  observer.observe(document.documentElement, { attributeFilter: ['data-theme'] });
  return () => {
    media.removeEventListener('change', notify);
    observer.disconnect();
  };
}

function pageTheme(): 'light' | 'dark' {
  const chosen = document.documentElement.dataset.theme;
  if (chosen === 'light' || chosen === 'dark') return chosen;
  return matchMedia(PREFERS_DARK).matches ? 'dark' : 'light';
}

export const usePageTheme = () => useSyncExternalStore(onThemeChange, pageTheme);
