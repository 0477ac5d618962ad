import { Monitor, Moon, Sun } from 'lucide-react';
import { useLayoutEffect, useState } from 'react';
import { Menu } from '../ui/menu.tsx';

const THEME_KEY = 'mcp-inspect.theme';
const SYSTEM = { id: 'system', label: 'System', icon: Monitor };
const THEMES = [{ id: 'light', label: 'Light', icon: Sun }, { id: 'dark', label: 'Dark', icon: Moon }, SYSTEM];

export function ThemeSwitch() {
  const [theme, setTheme] = useState(() => THEMES.find(({ id }) => id === localStorage.getItem(THEME_KEY)) ?? SYSTEM);
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme.id;
  }, [theme]);
  const items = THEMES.map((each) => ({
    ...each,
    hint: each === theme ? 'in use' : undefined,
    run() {
      localStorage.setItem(THEME_KEY, each.id);
      setTheme(each);
    },
  }));
  return <Menu label="Theme" icon={theme.icon} iconOnly items={items} />;
}
