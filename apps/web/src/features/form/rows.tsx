import { t } from '@mcp-inspect/i18n/translate';
import { PAGE_ROWS } from '@mcp-inspect/schema';
import { Plus } from 'lucide-react';
import { createContext, type ReactNode, use, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { SmallButton } from './small-button.tsx';

const MAX_FIELDS = 600;
const CONTROL_SELECTOR = 'textarea, select, input:not([hidden]), [contenteditable]';

/** How many more fields may be rendered before the user clicks Show more. A value can have thousands of fields. */
const FieldBudget = createContext(MAX_FIELDS);

interface RowsProps {
  rows: ReactNode[];
  /** How many of the rows are objects or arrays. They share the remaining field budget. */
  containerCount: number;
  /** The root's rows are not indented. */
  nested: boolean;
  describedBy: string;
  /** Shown while there are no rows, to say what is sent. */
  blank: string;
  add?: { label: string; run(): void };
}

/** The members of an object or the items of an array, and the button that adds a row. */
export function Rows({ rows, containerCount, nested, describedBy, blank, add }: RowsProps) {
  const budget = use(FieldBudget);
  const firstPage = Math.min(rows.length, PAGE_ROWS);
  // The initial limit is computed only once, so that rows are not hidden while the user edits them.
  const [limit, setLimit] = useState(firstPage > budget ? 0 : PAGE_ROWS);
  // 'one': the user added a row beside visible rows. 'more': rows that were not rendered before may have appeared.
  const [lastExpansion, setLastExpansion] = useState<'more' | 'one'>();
  const budgetPerChild = ((lastExpansion ? MAX_FIELDS : budget) - firstPage) / Math.max(containerCount, 1);
  function showMore() {
    setLimit(limit + PAGE_ROWS);
    setLastExpansion('more');
  }
  const list = useRef<HTMLDivElement>(null);
  function addAndFocus() {
    flushSync(() => {
      add?.run();
      setLimit(Math.max(limit, rows.length + 1));
      setLastExpansion(limit < rows.length || rows.length === 0 ? 'more' : 'one');
    });
    list.current?.children[rows.length]?.querySelector<HTMLElement>(CONTROL_SELECTOR)?.focus();
  }
  return (
    <div className={nested && rows.length > 0 ? 'mt-1 ml-0.5 space-y-1 border-l-2 pl-3' : ''}>
      <div ref={list} className={nested ? 'space-y-1.5' : 'space-y-2.5'}>
        <FieldBudget value={lastExpansion === 'one' ? MAX_FIELDS : Math.max(budgetPerChild, 0)}>
          {rows.slice(0, limit)}
        </FieldBudget>
      </div>
      {(add || rows.length === 0 || rows.length > limit) && (
        <div className="flex items-center gap-2 text-xs text-muted">
          {rows.length > limit && (
            <button type="button" className="link" onClick={showMore}>
              {t('Show more ({count, number} hidden)', { count: rows.length - limit })}
            </button>
          )}
          {add && (
            <SmallButton
              data-repeatable
              icon={Plus}
              aria-describedby={describedBy}
              onClick={addAndFocus}
              className="-ml-1 text-accent!"
            >
              {add.label}
            </SmallButton>
          )}
          {rows.length === 0 && <span className="truncate">{blank}</span>}
        </div>
      )}
    </div>
  );
}
