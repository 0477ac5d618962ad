import { t } from '@mcp-inspect/i18n/translate';
import type { ListKind } from '@mcp-inspect/protocol';
import { memo, useEffect, useLayoutEffect, useMemo } from 'react';
import { type CatalogTabName, type EntryId, entryKey, parseEntryKey, tabOf } from '../../data/entry-id.ts';
import { listEntries } from '../../data/listed-entries.ts';
import { navigate, useRoute } from '../../data/route.ts';
import { useCatalogVersion, useSessionId } from '../../data/session.ts';
import { sessionStore } from '../../data/session-store.ts';
import { useQuery } from '../../data/use-query.ts';
import { ErrorState } from '../../ui/notice.tsx';
import { Panes } from '../../ui/panes.tsx';
import { RefreshButton } from '../../ui/refresh-button.tsx';
import { EntryList } from './entry-list.tsx';
import { EntryPane } from './entry-pane.tsx';
import { EntryResult } from './entry-result.tsx';
import { ListProblem } from './list-problem.tsx';
import { NoEntries } from './no-entries.tsx';

/** The entry that each tab last showed. It is selected again when the tab is reopened. */
const lastItems = sessionStore<Partial<Record<CatalogTabName, string>>>({}, 'entries');

function useSelection(tab: CatalogTabName, first: EntryId | undefined, isListed: boolean): EntryId | undefined {
  const item = useRoute((route) => route.item);
  const session = useSessionId();
  useLayoutEffect(() => {
    const last = lastItems.get(session)[tab];
    if (!useRoute.getState().item && last) navigate({ item: last }, { replace: true });
  }, [session, tab]);
  useEffect(() => lastItems.set(session, { [tab]: item }), [session, tab, item]);
  const routed = useMemo(() => parseEntryKey(item), [item]);
  const chosen = routed && tabOf(routed.kind) === tab ? routed : undefined;
  // Put the first entry's key in the route, so that the same form stays open when the list changes.
  const firstKey = first && isListed && !chosen ? entryKey(first) : undefined;
  useEffect(() => {
    if (firstKey && useRoute.getState().item === item) navigate({ item: firstKey }, { replace: true });
  }, [firstKey, item]);
  return chosen ?? first;
}

function Catalog({ tab }: { tab: CatalogTabName }) {
  const version = useCatalogVersion();
  const { data: main, error } = useQuery('catalog', { kind: tab }, version);
  const templates = useQuery('catalog', tab === 'resources' ? { kind: 'templates' } : undefined, version).data;
  const entries = useMemo(
    () => listEntries(tab, main?.items).concat(listEntries('templates', templates?.items)),
    [tab, main, templates],
  );
  const selected = useSelection(tab, entries[0], Boolean(main));
  const { kind = tab, id = '', occurrence } = selected ?? {};
  const definition = useQuery('definition', selected && { kind, id, occurrence }, version).data;

  const kinds: ListKind[] = tab === 'resources' ? [tab, 'templates'] : [tab];
  const problems = (
    <>
      <ListProblem kind={tab} listing={main} />
      <ListProblem kind="templates" listing={templates} />
    </>
  );

  if (main === undefined)
    return (
      error && (
        <ErrorState
          title={t('The {tab, select, tools {tools} resources {resources} other {prompts}} could not be read', { tab })}
          error={error}
        />
      )
    );
  if (!selected) {
    return (
      <NoEntries tab={tab} answered={main !== null}>
        {problems}
        <RefreshButton kinds={kinds} showLabel />
      </NoEntries>
    );
  }
  const key = entryKey(selected);
  const list = (
    <EntryList tab={tab} entries={entries} selected={selected} actions={<RefreshButton kinds={kinds} />}>
      {problems}
    </EntryList>
  );
  return (
    <Panes
      id="catalog"
      panes={[
        { id: 'list', size: '21%', min: 150, content: list },
        {
          id: 'entry',
          resizeLabel: t('Resize the entry pane'),
          size: '41%',
          min: 300,
          content: <EntryPane key={key} entry={selected} definition={definition} />,
        },
        {
          id: 'outcome',
          resizeLabel: t('Resize the outcome pane'),
          size: '38%',
          min: 280,
          content: <EntryResult key={key} entry={selected} definition={definition} />,
        },
      ]}
    />
  );
}

export const CatalogTab = memo(function CatalogTab({ tab }: { tab: CatalogTabName }) {
  return <Catalog key={`${useSessionId()} ${tab}`} tab={tab} />;
});
