import type { Mark } from '@mcp-inspect/checks/browser';
import { t } from '@mcp-inspect/i18n/translate';
import { clip } from '@mcp-inspect/json';
import type { ListKind } from '@mcp-inspect/protocol';
import { memo, type ReactNode, useMemo, useState } from 'react';
import { type EntryId, showEntry } from '../../data/entry-id.ts';
import { useCatalogMarks } from '../../data/findings.ts';
import { type ListedEntry, searchEntries } from '../../data/listed-entries.ts';
import { useSlots } from '../../data/slots.ts';
import { Badge, DestructiveBadge } from '../../ui/badge.tsx';
import { FilterList } from '../../ui/filter-list.tsx';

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
        {destructive && <DestructiveBadge />}
        {occurrence > 0 && id && <Badge tone="warn">{t('duplicate')}</Badge>}
        <FindingMark marks={marks} />
      </div>
      <div className="h-4 truncate text-xs text-muted empty:hidden">{name ? clip(id) : (description ?? title)}</div>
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
  const [search, setSearch] = useState('');
  const found = useMemo(() => searchEntries(entries, search), [entries, search]);
  const { kind, id, occurrence } = selected ?? {};
  const listed = useMemo(
    () => entries.find((entry) => entry.id === id && entry.kind === kind && entry.occurrence === occurrence),
    [entries, kind, id, occurrence],
  );
  const marksOf = useCatalogMarks(tab);
  return (
    <FilterList
      kind={tab}
      search={search}
      onSearch={setSearch}
      found={found}
      current={listed ? found.indexOf(listed) : -1}
      onPick={(entry, byKey) => onShow(entry, { replace: byKey })}
      row={(entry) => <EntryLabel entry={entry} marks={marksOf(entry)} />}
      actions={actions}
      header={children}
    />
  );
}
