import { formatCount } from '@mcp-inspect/i18n';
import { t } from '@mcp-inspect/i18n/translate';
import type { ListKind } from '@mcp-inspect/protocol';
import { type KeyboardEvent, type ReactNode, useId } from 'react';
import { isComposing } from './keys.ts';
import { EmptyState } from './notice.tsx';
import { indexAfterKey, PickList } from './pick-list.tsx';

const ROW_HEIGHT = 44;

interface FilterListProps<Item> {
  kind: Exclude<ListKind, 'templates'>;
  search: string;
  onSearch(search: string): void;
  /** The items that match `search`. */
  found: Item[];
  /** The index in `found` of the selected item. */
  current: number;
  onPick(item: Item, byKey: boolean): void;
  row(item: Item): ReactNode;
  /** Beside the filter. */
  actions?: ReactNode;
  header?: ReactNode;
  footer?: ReactNode;
}

/** One of the server's lists under its filter. The arrow keys and Enter also work from the filter. */
export function FilterList<Item>(props: FilterListProps<Item>) {
  const { kind: tab, search, onSearch, found, current, onPick, row, actions, header, footer } = props;
  const listId = useId();
  const filterLabel = t(
    'Filter {tab, select, tools {tools} resources {resources} skills {skills} events {event types} other {prompts}}',
    { tab },
  );

  function pick(index: number, byKey: boolean) {
    if (found[index]) onPick(found[index], byKey);
  }

  function onSearchKey(event: KeyboardEvent) {
    const isEnter = event.key === 'Enter' && !event.ctrlKey && !event.metaKey && !isComposing(event.nativeEvent);
    const next = isEnter ? Math.max(0, current) : indexAfterKey(event, current, found.length);
    if (next !== undefined) pick(next, true);
  }

  return (
    <div className="@container flex h-full flex-col bg-panel">
      <div className="toolbar gap-1 pr-1 pl-2">
        <input
          type="search"
          aria-label={filterLabel}
          aria-controls={listId}
          placeholder={filterLabel}
          className="field w-0 flex-1"
          value={search}
          onChange={(event) => onSearch(event.target.value)}
          onKeyDown={onSearchKey}
        />
        {search && (
          <span role="status" className="pl-1 text-xs text-muted tabular-nums">
            {formatCount(found.length)}
          </span>
        )}
        {actions}
      </div>
      {header}
      {found.length === 0 && search && (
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
        onPick={pick}
      >
        {(index) => row(found[index] as Item)}
      </PickList>
      {footer}
    </div>
  );
}
