import { compareDecimals, type Decimal, type JsonType, toDecimal, typeOf } from '@mcp-inspect/json';
import type { Table } from './find-table.ts';

export interface Sort {
  column: string;
  direction: 'ascending' | 'descending';
}

const TYPE_ORDER: JsonType[] = ['number', 'string', 'boolean', 'array', 'object', 'null'];
/** Puts "item 9" before "item 10". */
const collator = new Intl.Collator(undefined, { numeric: true });

interface Key {
  rank: number;
  isBlank: boolean;
  number?: Decimal;
  text: string;
}

function keyOf(cell: string | undefined): Key {
  if (cell === undefined) return { rank: TYPE_ORDER.length, isBlank: true, text: '' };
  const type = typeOf(cell);
  const text: string = type === 'string' ? JSON.parse(cell) : cell;
  // Prices and large ids often come as strings.
  const isNumeric = type === 'number' || (type === 'string' && /^-?\d+(\.\d+)?$/.test(text));
  const number = isNumeric ? toDecimal(text) : undefined;
  return { rank: TYPE_ORDER.indexOf(isNumeric ? 'number' : type), isBlank: type === 'null', number, text };
}

const compareKeys = (a: Key, b: Key) =>
  a.rank - b.rank || (a.number && b.number ? compareDecimals(a.number, b.number) : collator.compare(a.text, b.text));

/** The rows' indexes in this order. Equal cells keep the server's order, and null or missing ones come last. */
export function sortRows(rows: Table['rows'], sort: Sort | undefined): number[] {
  if (!sort) return [...rows.keys()];
  const sign = sort.direction === 'ascending' ? 1 : -1;
  return rows
    .map((row, index) => ({ index, ...keyOf(row.get(sort.column)) }))
    .sort((a, b) => (a.isBlank || b.isBlank ? a.rank - b.rank : sign * compareKeys(a, b)))
    .map(({ index }) => index);
}
