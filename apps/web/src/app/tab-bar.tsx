import { t } from '@mcp-inspect/i18n/translate';
import { Fragment, type KeyboardEvent, useState } from 'react';
import { navigate } from '../data/route.ts';
import { useSessionValue } from '../data/session.ts';
import { SecurityStatus } from '../features/handshake/auth-buttons.tsx';
import { Count } from '../ui/badge.tsx';
import { Menu } from '../ui/menu.tsx';
import { type Tab, useTabs } from './tabs.tsx';
import { useCrowdedOut } from './use-crowded-out.ts';

const MENU_HEADINGS: Partial<Record<Tab['group'], string>> = { debug: t('Debug'), test: t('Test') };
const isInMenu = ({ group }: Tab) => group in MENU_HEADINGS;
const idsOf = (tabs: Tab[]) => tabs.map(({ id }) => id);
/** Takes no room, but keeps its width. */
const UNSEEN = 'invisible absolute';

const select = (tab: Tab) => navigate({ tab: tab.id, item: undefined, run: undefined });

function TabButton({ tab, isCurrent, isShown }: { tab: Tab; isCurrent: boolean; isShown: boolean }) {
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
      className={`-mb-px flex h-9 shrink-0 items-center gap-1 border-b-2 border-transparent px-1.75 font-medium whitespace-nowrap hover:text-accent aria-selected:border-accent aria-selected:text-accent lg:gap-1.5 lg:px-2.5 ${isShown ? 'relative' : UNSEEN}`}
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

/**
 * A tab of the menu joins the bar while it is in use, and so does the one that was opened last. If the bar is then too
 * long, its last tabs go to the menu, except those with a badge.
 */
function useTabsInBar(tabs: Tab[], current: Tab) {
  const [opened, setOpened] = useState<Tab>();
  const inUse = useSessionValue((session) => tabs.flatMap(({ id, isInUse }) => (isInUse?.(session) ? id : [])).join());
  const belongs = (tab: Tab) => !isInMenu(tab) || inUse?.split(',').includes(tab.id);
  const wanted = tabs.filter((tab) => belongs(tab) || tab === opened);
  const spare = wanted.filter((tab) => !tab.badge && tab !== current && tab !== opened);
  const [barRef, crowdedOut] = useCrowdedOut(idsOf(spare).reverse(), idsOf(wanted).join());
  // Going to a tab that stays anyway must not push another out, or the bar would shift under the pointer.
  if ((!belongs(current) || crowdedOut.includes(current.id)) && current !== opened) setOpened(current);
  return { barRef, wanted, inBar: wanted.filter((tab) => tab === current || !crowdedOut.includes(tab.id)) };
}

export function TabBar({ current }: { current: Tab }) {
  const tabs = useTabs();
  const { barRef, wanted, inBar } = useTabsInBar(tabs, current);
  const items = tabs
    .filter((tab) => isInMenu(tab) || !inBar.includes(tab))
    .map((tab) => ({
      label: tab.label,
      icon: tab.icon,
      description: tab.purpose,
      heading: MENU_HEADINGS[tab.group],
      run: () => tab === current || select(tab),
    }));
  const hasDivider = ({ group }: Tab) => inBar.findIndex((tab) => tab.group === group) > 0;

  function move({ key }: KeyboardEvent) {
    const at = inBar.indexOf(current);
    const index = { ArrowLeft: at - 1, ArrowRight: (at + 1) % inBar.length, Home: 0, End: -1 }[key];
    const next = index === undefined ? undefined : inBar.at(index);
    if (!next) return;
    if (next !== current) select(next);
    document.getElementById(`tab-${next.id}`)?.focus();
  }

  return (
    <div className="shrink-0 border-b px-1.25 lg:px-0.5">
      <div ref={barRef} className="flex items-start">
        <div
          role="tablist"
          aria-label={t('Views')}
          onKeyDown={move}
          className="relative flex min-w-0 items-center overflow-x-clip"
        >
          {wanted.map((tab, index) => (
            <Fragment key={tab.id}>
              {index > 0 && tab.group !== wanted[index - 1]?.group && (
                <span className={`px-0.5 lg:px-1.5 ${hasDivider(tab) ? '' : UNSEEN}`}>
                  <span className="block h-4 border-l border-edge" />
                </span>
              )}
              <TabButton tab={tab} isCurrent={tab === current} isShown={inBar.includes(tab)} />
            </Fragment>
          ))}
        </div>
        {/* The palette has its own "Go to" for every tab. */}
        <Menu label={t('More')} items={items} isInPalette={false} className="mt-0.75 mr-auto" />
        <div className="flex h-8.5 shrink-0 items-center gap-1">
          <SecurityStatus />
        </div>
      </div>
    </div>
  );
}
