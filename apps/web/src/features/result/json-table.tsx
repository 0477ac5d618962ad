import { t } from '@mcp-inspect/i18n/translate';
import { clip, formatPath, preview, typeOf } from '@mcp-inspect/json';
import { ArrowDown, ArrowUp, ChevronRight, ChevronsUpDown } from 'lucide-react';
import { useMemo, useState } from 'react';
import { Button } from '../../ui/button.tsx';
import { colourOf, JsonTree } from '../../ui/json-tree.tsx';
import type { Table } from './find-table.ts';
import { type Sort, sortRows } from './sort-rows.ts';

const PAGE_SIZE = 100;
const MAX_CELL_LENGTH = 80;
const CELL = 'border-b px-2 whitespace-pre';
const SORT_ICONS = { ascending: ArrowUp, descending: ArrowDown };

function Cell({ text }: { text: string | undefined }) {
  if (text === undefined) return <td className={CELL} />;
  const type = typeOf(text);
  if (type === 'object' || type === 'array') return <td className={`${CELL} text-muted`}>{preview(text, 40)}</td>;
  // A string keeps its quotes, so that "1" and 1 look different without colour.
  const shown =
    type === 'string' ? JSON.stringify(clip(JSON.parse(text), MAX_CELL_LENGTH)) : clip(text, MAX_CELL_LENGTH);
  return <td className={`${CELL} ${colourOf(type)} ${type === 'number' ? 'text-right' : ''}`}>{shown}</td>;
}

function Row({ table: { rows, columns, items }, index }: { table: Table; index: number }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <tr className="hover:bg-hover">
        <th scope="row" className="border-b font-normal text-muted">
          <button
            type="button"
            data-repeatable
            aria-expanded={open}
            title={t('Show the whole row')}
            className="flex h-6 w-full items-center gap-1 pr-2 pl-1"
            onClick={() => setOpen(!open)}
          >
            <ChevronRight size={12} aria-hidden className={`shrink-0 ${open ? 'rotate-90' : ''}`} />
            {index}
          </button>
        </th>
        {columns.map((column) => (
          <Cell key={column} text={rows[index]?.get(column)} />
        ))}
      </tr>
      {open && (
        <tr>
          <td colSpan={columns.length + 1} className="border-b bg-panel">
            <div className="sticky left-0 w-[100cqw] p-1.5">
              <JsonTree text={items[index] ?? ''} />
            </div>
          </td>
        </tr>
      )}
    </>
  );
}

function Heading({ column, sort, onSort }: { column: string; sort?: Sort; onSort(sort: Sort | undefined): void }) {
  const direction = sort?.column === column ? sort.direction : undefined;
  const Icon = direction ? SORT_ICONS[direction] : ChevronsUpDown;
  const next = direction === 'ascending' ? 'descending' : 'ascending';
  return (
    <th scope="col" aria-sort={direction} className="border-b font-semibold">
      <button
        type="button"
        data-repeatable
        className="flex h-6 w-full items-center gap-1 px-2 whitespace-pre hover:bg-hover"
        onClick={() => onSort(direction === 'descending' ? undefined : { column, direction: next })}
      >
        {clip(column, 40) || '""'}
        <Icon size={12} aria-hidden className={`shrink-0 ${direction ? 'text-accent' : 'text-muted opacity-60'}`} />
      </button>
    </th>
  );
}

/** A list of like objects. A click on a heading sorts up, then down, then back to the server's order. */
export function JsonTable({ table }: { table: Table }) {
  const { path, columns, rows } = table;
  const [sort, setSort] = useState<Sort>();
  const [limit, setLimit] = useState(PAGE_SIZE);
  const order = useMemo(() => sortRows(rows, sort), [rows, sort]);
  const count = rows.length;
  const caption =
    path.length === 0
      ? t('{count, number} rows', { count })
      : t('{count, number} rows of {path}', { count, path: clip(formatPath(path), 80) });
  return (
    <div className="space-y-1.5">
      <div className="@container max-h-80 overflow-auto rounded-md border">
        <table aria-label={caption} className="w-full border-separate border-spacing-0 font-mono text-xs/5">
          <thead className="sticky top-0 z-1 bg-panel">
            <tr>
              <th scope="col" className="w-0 border-b pr-2 pl-5 text-left font-normal text-muted">
                #
              </th>
              {columns.map((column) => (
                <Heading key={column} column={column} sort={sort} onSort={setSort} />
              ))}
            </tr>
          </thead>
          <tbody>
            {order.slice(0, limit).map((index) => (
              <Row key={index} table={table} index={index} />
            ))}
          </tbody>
        </table>
      </div>
      <div className="flex items-center gap-2">
        <p className="min-w-0 flex-1 truncate text-xs text-muted">{caption}</p>
        {count > limit && (
          <Button data-repeatable onClick={() => setLimit(limit + PAGE_SIZE)}>
            {t('Show more ({count} left)', { count: count - limit })}
          </Button>
        )}
      </div>
    </div>
  );
}
