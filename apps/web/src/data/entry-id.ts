import { t } from '@mcp-inspect/i18n/translate';
import type { ListKind } from '@mcp-inspect/protocol';
import { create } from 'zustand';
import { navigate } from './route.ts';

export type CatalogTabName = 'tools' | 'resources' | 'prompts';

export interface EntryId {
  kind: ListKind;
  id: string;
  /** Counts from 0 among entries that share an id. */
  occurrence: number;
}

/** Do not insert these labels into a sentence, which could not be translated. Use an ICU `select` on the kind. */
export const KIND_LABELS: Record<ListKind, string> = {
  tools: t('tool'),
  resources: t('resource'),
  templates: t('template'),
  prompts: t('prompt'),
  skills: t('skill'),
  events: t('event type'),
};

export const tabOf = (kind: ListKind): Exclude<ListKind, 'templates'> => (kind === 'templates' ? 'resources' : kind);

/** An entry as it is written in the URL: `tools/echo`, or `tools.1/echo` for the second of that name. */
export const entryKey = ({ kind, id, occurrence }: EntryId): string =>
  `${kind}${occurrence ? `.${occurrence}` : ''}/${id}`;

export function parseEntryKey(key: string | undefined): EntryId | undefined {
  const [, kind, occurrence = 0, id = ''] =
    /^(tools|resources|templates|prompts|skills|events)(?:\.(\d+))?\/(.*)$/s.exec(key ?? '') ?? [];
  return kind ? { kind: kind as ListKind, id, occurrence: Number(occurrence) } : undefined;
}

/** Shows an entry with its latest run. */
export function showEntry(entry: EntryId, options?: { replace: boolean }): void {
  navigate({ screen: undefined, tab: tabOf(entry.kind), item: entryKey(entry), run: undefined }, options);
}

/** The entry whose form takes the focus as soon as it is on screen. */
export const useEntryToFocus = create<{ key?: string }>(() => ({}));

export function focusEntry(entry: EntryId): void {
  showEntry(entry);
  useEntryToFocus.setState({ key: entryKey(entry) });
}
