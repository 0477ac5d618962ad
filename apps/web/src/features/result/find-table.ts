import { itemsOf, type JsonPath, membersOf, typeOf } from '@mcp-inspect/json';

export const MAX_COLUMNS = 40;
const MAX_DEPTH = 2;

export interface Table {
  /** Where the list is in the value. */
  path: JsonPath;
  /** The value holds nothing but this list. */
  isWhole: boolean;
  columns: string[];
  /** Each object as exact JSON, and its values by key. */
  items: string[];
  rows: Map<string, string>[];
}

/** Objects are alike if they fill more than half of the table. One with a repeated key does not fit in a row. */
function asTable(list: string, path: JsonPath): Table | undefined {
  const rows: Table['rows'] = [];
  const columns = new Set<string>();
  let cells = 0;
  const items = itemsOf(list);
  for (const item of items) {
    const members = membersOf(item);
    const row = new Map(members);
    for (const key of row.keys()) columns.add(key);
    if (row.size === 0 || row.size < members.length || columns.size > MAX_COLUMNS) return undefined;
    rows.push(row);
    cells += row.size;
  }
  const areAlike = rows.length > 1 && cells * 2 > rows.length * columns.size;
  return areAlike ? { path, columns: [...columns], items, rows, isWhole: true } : undefined;
}

/** The longest list of like objects: the value itself, or one in its first two levels, as in `{"data":{"rows":[…]}}`. */
export function findTable(text: string, path: JsonPath = []): Table | undefined {
  if (typeOf(text) === 'array') return asTable(text, path);
  if (path.length >= MAX_DEPTH) return undefined;
  let longest: Table | undefined;
  const members = membersOf(text);
  for (const [key, value] of members) {
    const table = findTable(value, [...path, key]);
    if (table && table.rows.length > (longest?.rows.length ?? 0)) longest = table;
  }
  return longest && members.length > 1 ? { ...longest, isWhole: false } : longest;
}
