import { t } from '@mcp-inspect/i18n/translate';
import { Plus } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { SmallButton } from './small-button.tsx';

const PAGE = 100;
const CONTROL = 'textarea, select, input:not([hidden]), [contenteditable]';

interface RowsProps {
  rows: ReactNode[];
  /** The root's rows are not indented. */
  nested: boolean;
  describedBy: string;
  /** What is sent while there is no row. */
  blank: string;
  add?: { label: string; run(): void };
}

/** The members of an object or the items of an array, and the button that adds one. */
export function Rows({ rows, nested, describedBy, blank, add }: RowsProps) {
  const [limit, setLimit] = useState(PAGE);
  const list = useRef<HTMLDivElement>(null);
  function addAndFocus() {
    flushSync(() => {
      add?.run();
      setLimit(Math.max(limit, rows.length + 1));
    });
    list.current?.children[rows.length]?.querySelector<HTMLElement>(CONTROL)?.focus();
  }
  return (
    <div className={nested && rows.length > 0 ? 'mt-1 ml-0.5 space-y-1 border-l-2 pl-3' : ''}>
      <div ref={list} className={nested ? 'space-y-1.5' : 'space-y-2.5'}>
        {rows.slice(0, limit)}
      </div>
      {(add || rows.length === 0 || rows.length > limit) && (
        <div className="flex items-center gap-2 text-xs text-muted">
          {rows.length > limit && (
            <button type="button" className="link" onClick={() => setLimit(limit + PAGE)}>
              {t('Show more ({count, number} hidden)', { count: rows.length - limit })}
            </button>
          )}
          {add && (
            <SmallButton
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
