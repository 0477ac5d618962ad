// For `uniqueItems` the library compares every pair, which takes minutes for a long list of rows.
import { isObject } from '@mcp-inspect/json';

export const LONG_LIST = 200;

const withSortedKeys = (_key: string, value: unknown) =>
  isObject(value) ? Object.fromEntries(Object.entries(value).sort(([one], [other]) => (one < other ? -1 : 1))) : value;

const repeatsAnItem = (list: unknown[]) =>
  new Set(list.map((item) => JSON.stringify(item, withSortedKeys))).size < list.length;

/** Whether a long list, anywhere in the value, repeats an item. */
export function hasRepeatInLongList(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (Array.isArray(value) && value.length >= LONG_LIST && repeatsAnItem(value)) return true;
  return Object.values(value).some(hasRepeatInLongList);
}
