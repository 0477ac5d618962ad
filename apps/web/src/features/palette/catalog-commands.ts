import { t } from '@mcp-inspect/i18n/translate';
import { clip } from '@mcp-inspect/json';
import { CORE_LIST_KINDS, type ListKind } from '@mcp-inspect/protocol';
import { useMemo } from 'react';
import { focusEntry, KIND_LABELS } from '../../data/entry-id.ts';
import { listEntries } from '../../data/listed-entries.ts';
import { showSavedCall, useSavedCalls } from '../../data/saved-calls.ts';
import { useCatalogVersion, useSessionValue } from '../../data/session.ts';
import { useQuery } from '../../data/use-query.ts';
import type { Command } from './search.ts';

function useListing(kind: ListKind) {
  const version = useCatalogVersion();
  return useQuery('catalog', version === undefined ? undefined : { kind }, version);
}

/** Commands that show the current session's catalog entries and the saved calls. They send nothing to the server. */
export function useCatalogCommands(): { commands: Command[]; isLoading: boolean } {
  const hasSession = useSessionValue(() => true) ?? false;
  const queries = [useListing('tools'), useListing('resources'), useListing('templates'), useListing('prompts')];
  const [tools, resources, templates, prompts] = queries.map(({ data }) => data);
  const saved = useSavedCalls().data;
  const commands = useMemo(() => {
    const listings = { tools, resources, templates, prompts };
    const entries = CORE_LIST_KINDS.flatMap((kind) => listEntries(kind, listings[kind]?.items)).map((entry) => ({
      kind: KIND_LABELS[entry.kind],
      label: entry.name ?? entry.id,
      detail: entry.name ? clip(entry.id) : [entry.title, entry.description].filter(Boolean).join(': '),
      allowsFuzzyMatch: true,
      run: () => focusEntry(entry),
    }));
    const calls = (saved?.calls ?? []).map(({ name, method }) => ({
      kind: t('saved call'),
      label: name,
      detail: method,
      allowsFuzzyMatch: true,
      run: () => showSavedCall(name),
    }));
    return [...entries, ...calls];
  }, [tools, resources, templates, prompts, saved]);
  return { commands, isLoading: hasSession && queries.some(({ data, error }) => data === undefined && !error) };
}
