import type { Mark } from '@mcp-inspect/checks/browser';
import { formatCount } from '@mcp-inspect/i18n';
import { t } from '@mcp-inspect/i18n/translate';
import { clip } from '@mcp-inspect/json';
import type { ListKind } from '@mcp-inspect/protocol';
import { type KeyboardEvent, memo, type ReactNode, useId, useMemo, useState } from 'react';
import { type EntryId, showEntry } from '../../data/entry-id.ts';
import { useCatalogMarks } from '../../data/findings.ts';
import { type ListedEntry, searchEntries } from '../../data/listed-entries.ts';
import { useSlots } from '../../data/slots.ts';
import { Badge } from '../../ui/badge.tsx';
import { isComposing } from '../../ui/keys.ts';
import { EmptyState } from '../../ui/notice.tsx';
import { indexAfterKey, PickList } from '../../ui/pick-list.tsx';

const ROW_HEIGHT = 44;

const EntryLabel = memo(function EntryLabel({ entry, marks }: { entry: ListedEntry; marks?: Mark[] }) {
  const { kind, id, name, title, description, occurrence, destructive, hasView, hiddenFromModel } = entry;
  const { FindingMark } = useSlots();
  return (
    <>
      <div className="flex items-center gap-1.5">
        <span className="truncate font-mono text-xs/5 font-medium">{name ?? (clip(id) || t('(no name)'))}</span>{' '}
        {kind === 'templates' && <Badge>{t('template')}</Badge>}
        {hasView && (
          <Badge tone="accent" title={t('This tool has a view (MCP Apps).')}>
            {t('app')}
          </Badge>
        )}
        {hiddenFromModel && <Badge title={t('Hosts do not give this tool to the model.')}>{t('not for models')}</Badge>}
        {destructive && <Badge tone="bad">{t('destructive')}</Badge>}
        {occurrence > 0 && id && <Badge tone="warn">{t('duplicate')}</Badge>}
        <FindingMark marks={marks} />
      </div>
      <div className="h-4 truncate text-xs text-muted">{name ? clip(id) : (description ?? title)}</div>
    </>
  );
});

interface EntryListProps {
  tab: Exclude<ListKind, 'templates'>;
  entries: ListedEntry[];
  selected?: EntryId;
  onShow?: typeof showEntry;
  actions?: ReactNode;
  /** Shown above the entries. */
  children?: ReactNode;
}

export function EntryList({ tab, entries, selected, onShow = showEntry, actions, children }: EntryListProps) {
  const listId = useId();
  const [search, setSearch] = useState('');
  const found = useMemo(() => searchEntries(entries, search), [entries, search]);
  const { kind, id, occurrence } = selected ?? {};
  const current = useMemo(
    () => found.findIndex((entry) => entry.id === id && entry.kind === kind && entry.occurrence === occurrence),
    [found, kind, id, occurrence],
  );
  const marksOf = useCatalogMarks(tab);
  const filterLabel = t(
    'Filter {tab, select, tools {tools} resources {resources} skills {skills} events {event types} other {prompts}}',
    { tab },
  );

  function show(index: number, byKey: boolean) {
    if (found[index]) onShow(found[index], { replace: byKey });
  }

  function onSearchKey(event: KeyboardEvent) {
    const isEnter = event.key === 'Enter' && !event.ctrlKey && !event.metaKey && !isComposing(event.nativeEvent);
    const next = isEnter ? Math.max(0, current) : indexAfterKey(event, current, found.length);
    if (next !== undefined) show(next, true);
  }

  return (
    <div className="flex h-full flex-col bg-panel">
      <div className="toolbar gap-1 pr-1 pl-2">
        <input
          type="search"
          aria-label={filterLabel}
          aria-controls={listId}
          placeholder={filterLabel}
          className="field w-0 flex-1"
          value={search}
          onChange={(event) => setSearch(event.target.value)}
          onKeyDown={onSearchKey}
        />
        {search && (
          <span role="status" className="pl-1 text-xs text-muted tabular-nums">
            {formatCount(found.length)}
          </span>
        )}
        {actions}
      </div>
      {children}
      {found.length === 0 && (
        <EmptyState title={t('Nothing matches')}>{t('The filter searches names and descriptions.')}</EmptyState>
      )}
      <PickList
        id={listId}
        label={t(
          'The server’s {tab, select, tools {tools} resources {resources} skills {skills} events {event types} other {prompts}}',
          { tab },
        )}
        count={found.length}
        current={current}
        rowHeight={ROW_HEIGHT}
        className="flex-1"
        onPick={show}
      >
        {(index) => <EntryLabel entry={found[index] as ListedEntry} marks={marksOf(found[index])} />}
      </PickList>
    </div>
  );
}
