import { t } from '@mcp-inspect/i18n/translate';
import { Fragment, type KeyboardEvent, useState } from 'react';
import { navigate } from '../data/route.ts';
import { useSessionValue } from '../data/session.ts';
import { SecurityStatus } from '../features/handshake/auth-buttons.tsx';
import { Count } from '../ui/badge.tsx';
import { Menu } from '../ui/menu.tsx';
import { type Tab, useTabs } from './tabs.tsx';

const MENU_HEADINGS: Partial<Record<Tab['group'], string>> = { debug: t('Debug'), test: t('Test') };
const isInMenu = ({ group }: Tab) => group in MENU_HEADINGS;

const select = (tab: Tab) => navigate({ tab: tab.id, item: undefined, run: undefined });

function TabButton({ tab, isCurrent }: { tab: Tab; isCurrent: boolean }) {
  const count = useSessionValue(({ overview }) => tab.count?.(overview));
  return (
    <button
      id={`tab-${tab.id}`}
      type="button"
      role="tab"
      aria-selected={isCurrent}
      aria-controls="tab-panel"
      tabIndex={isCurrent ? 0 : -1}
      onClick={() => isCurrent || select(tab)}
      title={tab.purpose}
      className="relative -mb-px flex h-9 items-center gap-1 border-b-2 border-transparent px-1.75 font-medium whitespace-nowrap hover:text-accent aria-selected:border-accent aria-selected:text-accent lg:gap-1.5 lg:px-2.5"
    >
      {tab.label}{' '}
      {tab.badge ??
        (count !== undefined && (
          <span className="flex max-md:sr-only">
            <Count>{count}</Count>
          </span>
        ))}
    </button>
  );
}

/** A tab of the menu joins the bar while it is in use, and so does the one that was opened last. */
function useTabsInBar(tabs: Tab[], current: Tab): Tab[] {
  const [opened, setOpened] = useState<Tab>();
  const inUse = useSessionValue((session) => tabs.flatMap(({ id, isInUse }) => (isInUse?.(session) ? id : [])).join());
  const stays = (tab: Tab) => !isInMenu(tab) || inUse?.split(',').includes(tab.id);
  // Going to a tab that stays anyway must not push another out, or the bar would shift under the pointer.
  if (!stays(current) && current !== opened) setOpened(current);
  return tabs.filter((tab) => stays(tab) || tab === opened);
}

export function TabBar({ current }: { current: Tab }) {
  const tabs = useTabs();
  const inBar = useTabsInBar(tabs, current);
  const items = tabs.filter(isInMenu).map((tab) => ({
    label: tab.label,
    icon: tab.icon,
    description: tab.purpose,
    heading: MENU_HEADINGS[tab.group],
    run: () => tab === current || select(tab),
  }));

  function move({ key }: KeyboardEvent) {
    const at = inBar.indexOf(current);
    const index = { ArrowLeft: at - 1, ArrowRight: (at + 1) % inBar.length, Home: 0, End: -1 }[key];
    const next = index === undefined ? undefined : inBar.at(index);
    if (!next) return;
    if (next !== current) select(next);
    document.getElementById(`tab-${next.id}`)?.focus();
  }

  return (
    <div className="flex shrink-0 items-start border-b px-1.25 lg:px-0.5">
      <div role="tablist" aria-label={t('Views')} onKeyDown={move} className="flex flex-wrap items-center">
        {inBar.map((tab, index) => (
          <Fragment key={tab.id}>
            {index > 0 && tab.group !== inBar[index - 1]?.group && (
              <span className="mx-0.5 h-4 border-l border-edge lg:mx-1.5" />
            )}
            <TabButton tab={tab} isCurrent={tab === current} />
          </Fragment>
        ))}
      </div>
      <div className="flex h-8.5 flex-1 items-center gap-1">
        {/* The palette has its own "Go to" for every tab. */}
        <Menu label={t('More')} items={items} isInPalette={false} className="mr-auto" />
        <SecurityStatus />
      </div>
    </div>
  );
}
