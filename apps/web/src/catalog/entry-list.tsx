import type { Mark } from '@mcp-inspect/checks/queries';
import { clip } from '@mcp-inspect/trace/log/describe';
import { useVirtualizer } from '@tanstack/react-virtual';
import { type KeyboardEvent, memo, type ReactNode, useEffect, useId, useMemo, useRef, useState } from 'react';
import { FindingMark, useCatalogMarks } from '../findings/marks.tsx';
import { Badge } from '../ui/badge.tsx';
import { EmptyState } from '../ui/notice.tsx';
import { type ListedEntry, searchEntries } from './listed-entries.ts';
import { type CatalogTabName, type EntryId, showEntry } from './selection.ts';

const ROW_HEIGHT = 44;
const SHORT_LIST = 50;
const rowHeight = () => ROW_HEIGHT;
const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10 };
const JUMPS: Record<string, number> = { Home: Number.NEGATIVE_INFINITY, End: Number.POSITIVE_INFINITY };

const EntryLabel = memo(function EntryLabel({ entry, marks }: { entry: ListedEntry; marks?: Mark[] }) {
  const { kind, id, name, title, description, occurrence, destructive } = entry;
  return (
    <>
      <div className="flex items-center gap-1.5">
        <span className="truncate font-mono text-xs/5 font-medium">{name ?? (clip(id) || '(no name)')}</span>{' '}
        {kind === 'templates' && <Badge>template</Badge>}
        {destructive && <Badge tone="bad">destructive</Badge>}
        {occurrence > 0 && id && <Badge tone="warn">duplicate</Badge>}
        <FindingMark marks={marks} />
      </div>
      <div className="h-4 truncate text-xs text-muted">{name ? clip(id) : (description ?? title)}</div>
    </>
  );
});

interface EntryListProps {
  tab: CatalogTabName;
  entries: ListedEntry[];
  selected?: EntryId;
  onShow?: typeof showEntry;
  actions?: ReactNode;
  /** Shown above the entries. */
  children?: ReactNode;
}

export function EntryList({ tab, entries, selected, onShow = showEntry, actions, children }: EntryListProps) {
  const listId = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const [search, setSearch] = useState('');
  const found = useMemo(() => searchEntries(entries, search), [entries, search]);
  const { kind, id, occurrence } = selected ?? {};
  const current = useMemo(
    () => found.findIndex((entry) => entry.id === id && entry.kind === kind && entry.occurrence === occurrence),
    [found, kind, id, occurrence],
  );
  const list = useVirtualizer({
    count: found.length,
    getScrollElement: () => scroller.current,
    estimateSize: rowHeight,
    // A short list is there whole, for screen readers and the browser's own search.
    overscan: found.length <= SHORT_LIST ? SHORT_LIST : 4,
  });
  const marksOf = useCatalogMarks(tab);
  const rows = list.getVirtualItems();

  // biome-ignore lint/correctness/useExhaustiveDependencies: a new search starts from the top or the selection
  useEffect(() => list.scrollToIndex(Math.max(0, current)), [list, current, search]);

  function move(event: KeyboardEvent, step: number | undefined) {
    if (step === undefined || event.nativeEvent.isComposing) return;
    event.preventDefault();
    const next = found[Math.max(0, Math.min(found.length - 1, current + step))];
    if (next) onShow(next, { replace: true });
  }

  return (
    <div className="flex h-full flex-col bg-panel">
      <div className="toolbar gap-1 pr-1 pl-2">
        <input
          type="search"
          aria-label={`Filter ${tab}`}
          aria-controls={listId}
          placeholder={`Filter ${tab}`}
          className="field w-0 flex-1"
          value={search}
          onChange={(event) => setSearch(event.target.value)}
          onKeyDown={(event) =>
            move(event, event.key === 'Enter' && !event.ctrlKey && !event.metaKey ? 0 : STEPS[event.key])
          }
        />
        {search && (
          <span role="status" className="pl-1 text-xs text-muted tabular-nums">
            {found.length.toLocaleString('en')}
          </span>
        )}
        {actions}
      </div>
      {children}
      {found.length === 0 && <EmptyState title="Nothing matches">Names and descriptions are searched.</EmptyState>}
      <div
        ref={scroller}
        id={listId}
        role="listbox"
        aria-label={`The server’s ${tab}`}
        aria-activedescendant={rows.some((row) => row.index === current) ? `${listId}-${current}` : undefined}
        tabIndex={0}
        hidden={found.length === 0}
        onKeyDown={(event) => move(event, STEPS[event.key] ?? JUMPS[event.key])}
        className="min-h-0 flex-1 overflow-y-auto"
      >
        <div className="relative" style={{ height: list.getTotalSize() }}>
          {rows.map(({ index, start }) => (
            // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the listbox has the focus and the keys
            <div
              key={index}
              id={`${listId}-${index}`}
              role="option"
              aria-selected={index === current}
              aria-posinset={index + 1}
              aria-setsize={found.length}
              onClick={() => onShow(found[index] as ListedEntry)}
              style={{ top: start, height: ROW_HEIGHT }}
              className="absolute inset-x-0 cursor-pointer border-l-2 border-transparent px-2.5 py-1 hover:bg-hover aria-selected:border-accent aria-selected:bg-accent-soft"
            >
              <EntryLabel entry={found[index] as ListedEntry} marks={marksOf(found[index])} />
            </div>
          ))}
        </div>
      </div>
    </div>
  );
}
