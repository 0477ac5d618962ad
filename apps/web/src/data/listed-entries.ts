import type { ListKind } from '@mcp-inspect/protocol';
import type { CatalogItem } from '@mcp-inspect/trace';
import type { EntryId } from './entry-id.ts';

export interface ListedEntry extends CatalogItem, EntryId {
  /** The id and the name in lower case, for searching. */
  nameText: string;
  /** `nameText` plus the title and the description. */
  searchText: string;
}

export function listEntries(kind: ListKind, items: CatalogItem[] = []): ListedEntry[] {
  const seen = new Map<string, number>();
  return items.map((item) => {
    const occurrence = seen.get(item.id) ?? 0;
    seen.set(item.id, occurrence + 1);
    const nameText = `${item.id} ${item.name ?? ''}`.toLowerCase();
    return {
      ...item,
      kind,
      occurrence,
      nameText,
      searchText: `${nameText} ${item.title ?? ''} ${item.description ?? ''}`.toLowerCase(),
    };
  });
}

/** The entries that contain every word. Matches in the name come first. */
export function searchEntries(entries: ListedEntry[], search: string): ListedEntry[] {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return entries;
  const matching = (text: 'nameText' | 'searchText', among: ListedEntry[]) =>
    words.reduce((rest, word) => rest.filter((entry) => entry[text].includes(word)), among);
  const found = matching('searchText', entries);
  const byName = matching('nameText', found);
  return byName.length === found.length ? found : [...new Set(byName.concat(found))];
}
