import { t } from '@mcp-inspect/i18n/translate';
import type { KeyboardEvent } from 'react';
import { navigate } from '../data/route.ts';
import { useSessionValue } from '../data/session.ts';
import { SecurityStatus } from '../features/handshake/auth-buttons.tsx';
import { type Tab, useTabs } from './tabs.tsx';

function Count({ tab }: { tab: Tab }) {
  const count = useSessionValue(({ overview }) => tab.count?.(overview));
  if (count === undefined) return null;
  return <span className="rounded-full bg-hover px-1.5 text-xs text-muted tabular-nums">{count}</span>;
}

export function TabBar({ current }: { current: Tab }) {
  const tabs = useTabs();
  const firstAdvanced = tabs.find((tab) => tab.advanced);
  const select = (tab: Tab) => tab !== current && navigate({ tab: tab.id, item: undefined, run: undefined });

  function move({ key }: KeyboardEvent) {
    const at = tabs.indexOf(current);
    const index = { ArrowLeft: at - 1, ArrowRight: (at + 1) % tabs.length, Home: 0, End: -1 }[key];
    const next = index === undefined ? undefined : tabs.at(index);
    if (!next) return;
    select(next);
    document.getElementById(`tab-${next.id}`)?.focus();
  }

  return (
    <div className="flex shrink-0 items-center gap-1 border-b px-1">
      <div role="tablist" aria-label={t('Views')} onKeyDown={move} className="flex flex-1 flex-wrap">
        {tabs.map((tab) => (
          <button
            key={tab.id}
            id={`tab-${tab.id}`}
            type="button"
            role="tab"
            aria-selected={tab === current}
            aria-controls="tab-panel"
            tabIndex={tab === current ? 0 : -1}
            onClick={() => select(tab)}
            title={tab.advanced?.purpose}
            className={`relative -mb-px flex h-9 items-center gap-1.5 border-b-2 border-transparent whitespace-nowrap hover:text-accent aria-selected:border-accent aria-selected:text-accent ${tab.advanced ? 'px-2 text-xs text-muted' : 'px-2 font-medium md:px-3'} ${tab === firstAdvanced ? 'max-md:ml-auto lg:ml-auto' : ''}`}
          >
            {tab.advanced && <tab.advanced.icon size={13} className="md:max-xl:hidden" aria-hidden />}
            <span className={tab.advanced && tab !== current ? 'max-md:sr-only' : ''}>{tab.label}</span>{' '}
            {tab.badge ?? <Count tab={tab} />}
          </button>
        ))}
      </div>
      <SecurityStatus />
    </div>
  );
}
