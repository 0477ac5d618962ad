import { t } from '@mcp-inspect/i18n/translate';
import { Monitor, Moon, Plus, Sun } from 'lucide-react';
import { useLayoutEffect, useState } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { useBackend } from '../data/backend.ts';
import { showConnectScreen } from '../data/route.ts';
import { SessionScope } from '../data/session-scope.tsx';
import { TapButton } from '../features/connect/tap-button.tsx';
import { PaletteButton } from '../features/palette/palette-button.tsx';
import icon from '../icon.svg';
import { IconButton } from '../ui/button.tsx';
import { lazyExport } from '../ui/lazy-export.ts';
import { Menu } from '../ui/menu.tsx';
import { LanguageSwitch } from './language-switch.tsx';
import { SessionActions } from './session-actions.tsx';
import { SessionChip } from './session-chip.tsx';

const PaletteMatches = lazyExport(() => import('./palette-matches.tsx'), 'PaletteMatches');

const THEME_KEY = 'mcp-inspect.theme';
const SYSTEM = { id: 'system', label: t('System'), icon: Monitor };
const THEMES = [{ id: 'light', label: t('Light'), icon: Sun }, { id: 'dark', label: t('Dark'), icon: Moon }, SYSTEM];

function ThemeSwitch() {
  const [theme, setTheme] = useState(() => THEMES.find(({ id }) => id === localStorage.getItem(THEME_KEY)) ?? SYSTEM);
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme.id;
  }, [theme]);
  const items = THEMES.map((each) => ({
    ...each,
    hint: each === theme ? t('in use') : undefined,
    run() {
      localStorage.setItem(THEME_KEY, each.id);
      setTheme(each);
    },
  }));
  return <Menu label={t('Theme')} icon={theme.icon} iconOnly items={items} />;
}

export function Header({ session }: { session?: string }) {
  const ids = useBackend(useShallow(({ app }) => app?.sessions.map(({ id }) => id) ?? []));
  const isExported = useBackend((state) => state.isExported);
  // With many sessions, the chips get a separate row. Beside the buttons, each name would shrink to a letter or two.
  const hasOwnRow = ids.length > 3;
  return (
    <header
      className={`flex min-h-11 shrink-0 items-center gap-x-0.5 gap-y-1 border-b bg-panel py-1.5 pr-2 pl-3 ${hasOwnRow ? 'flex-wrap' : 'max-lg:flex-wrap'}`}
    >
      <h1 className="mr-2 flex shrink-0 items-center gap-2 font-semibold">
        <img src={icon} alt="" className="size-5" />
        <span className={ids.length > 0 ? 'max-xl:sr-only' : ''}>mcp-inspect</span>
      </h1>
      {ids.length > 0 && (
        <nav
          aria-label={t('Servers')}
          className={`flex min-w-0 items-center gap-1 ${hasOwnRow ? 'order-last basis-full' : 'max-lg:order-last max-lg:basis-full'}`}
        >
          <ul
            className={
              hasOwnRow
                ? 'flex max-h-25 min-w-0 flex-wrap gap-1 overflow-y-auto'
                : 'grid auto-cols-[minmax(4.5rem,max-content)] grid-flow-col gap-1 overflow-x-auto'
            }
          >
            {ids.map((id) => (
              <SessionScope key={id} id={id}>
                <SessionChip shown={id === session} count={ids.length} />
              </SessionScope>
            ))}
          </ul>
          {!isExported && (
            <IconButton
              label={t('Connect to another server')}
              icon={Plus}
              aria-pressed={!session}
              onClick={() => showConnectScreen()}
            />
          )}
        </nav>
      )}
      <span className="flex-1" />
      {session && (
        <SessionScope key={session} id={session}>
          <SessionActions />
        </SessionScope>
      )}
      <TapButton session={session} />
      <PaletteButton session={session} Matches={PaletteMatches} />
      <LanguageSwitch />
      <ThemeSwitch />
    </header>
  );
}
