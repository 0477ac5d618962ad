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

const GROUP_NAMES = { debug: t('Debug'), test: t('Test') };

/** The Chinese labels are shorter, so they still fit where the English ones do not. */
const HIDDEN_IF_NARROW = '@max-[33rem]:sr-only [&:lang(en)]:@max-[39rem]:sr-only';

const select = (tab: Tab) => navigate({ tab: tab.id, item: undefined, run: undefined });

function TabButton({ tab, isCurrent }: { tab: Tab; isCurrent: boolean }) {
  const { id, label, advanced } = tab;
  return (
    <button
      id={`tab-${id}`}
      type="button"
      role="tab"
      aria-selected={isCurrent}
      aria-controls="tab-panel"
      tabIndex={isCurrent ? 0 : -1}
      onClick={() => isCurrent || select(tab)}
      title={advanced && t('{tab}: {purpose}', { tab: label, purpose: advanced.purpose })}
      className={`relative -mb-px flex h-9 items-center gap-1.5 border-b-2 border-transparent whitespace-nowrap hover:text-accent aria-selected:border-accent aria-selected:text-accent ${advanced ? 'px-1.75 text-xs text-muted' : 'px-2 font-medium xl:px-3'}`}
    >
      {advanced && <advanced.icon size={14} aria-hidden />}
      <span className={advanced && !isCurrent ? HIDDEN_IF_NARROW : ''}>{label}</span> {tab.badge ?? <Count tab={tab} />}
    </button>
  );
}

export function TabBar({ current }: { current: Tab }) {
  const tabs = useTabs();
  const buttons = (isInGroup: (tab: Tab) => unknown) =>
    tabs.filter(isInGroup).map((tab) => <TabButton key={tab.id} tab={tab} isCurrent={tab === current} />);

  function move({ key, currentTarget }: KeyboardEvent) {
    const shown = [...currentTarget.querySelectorAll<HTMLElement>('[role=tab]')];
    const at = shown.findIndex(({ id }) => id === `tab-${current.id}`);
    const index = { ArrowLeft: at - 1, ArrowRight: (at + 1) % shown.length, Home: 0, End: -1 }[key];
    const button = index === undefined ? undefined : shown.at(index);
    const next = tabs.find(({ id }) => `tab-${id}` === button?.id);
    if (next && next !== current) select(next);
    button?.focus();
  }

  return (
    <div className="flex shrink-0 items-center gap-1 border-b px-1">
      <div role="tablist" aria-label={t('Views')} onKeyDown={move} className="flex flex-1 flex-wrap items-center">
        {buttons((tab) => !tab.advanced && !tab.isDiagnosis)}
        <span className="mx-1.5 h-4 border-l border-edge" />
        {buttons((tab) => tab.isDiagnosis)}
        <div className="@container flex flex-1 basis-68 flex-wrap justify-end">
          {Object.entries(GROUP_NAMES).map(([group, name]) => {
            const members = buttons((tab) => tab.advanced?.group === group);
            return (
              members.length > 0 && (
                <div key={group} className="flex items-center">
                  <span
                    aria-hidden
                    className="ml-1.5 border-l border-edge pr-1 pl-2.5 text-[0.625rem]/4 font-semibold tracking-wide text-muted uppercase @max-[23rem]:px-0 @max-[23rem]:text-[0px]/4"
                  >
                    {name}
                  </span>
                  {members}
                </div>
              )
            );
          })}
        </div>
      </div>
      <SecurityStatus />
    </div>
  );
}
