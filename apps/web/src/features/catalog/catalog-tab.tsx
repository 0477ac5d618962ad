import { LISTS, type ListKind } from '@mcp-inspect/protocol/spec';
import { Inbox, RefreshCw } from 'lucide-react';
import { memo, type ReactNode, useEffect, useLayoutEffect, useMemo } from 'react';
import { type CatalogTabName, type EntryId, entryKey, parseEntryKey, tabOf } from '../../data/entry-id.ts';
import { listEntries } from '../../data/listed-entries.ts';
import { navigate, useRoute } from '../../data/route.ts';
import { useCanSend, useSessionCall, useSessionId, useSessionValue } from '../../data/session.ts';
import { sessionStore } from '../../data/session-store.ts';
import { useQuery } from '../../data/use-query.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { EmptyState } from '../../ui/notice.tsx';
import { Panes } from '../../ui/panes.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { EntryList } from './entry-list.tsx';
import { EntryPane } from './entry-pane.tsx';
import { EntryResult } from './entry-result.tsx';
import { ListProblem } from './list-problem.tsx';

/** Each tab comes back to the entry that it last showed. */
const lastItems = sessionStore<Partial<Record<CatalogTabName, string>>>({});

function useSelection(tab: CatalogTabName, first: EntryId | undefined): EntryId | undefined {
  const item = useRoute((route) => route.item);
  const session = useSessionId();
  useLayoutEffect(() => {
    const last = lastItems.get(session)[tab];
    if (!useRoute.getState().item && last) navigate({ item: last }, { replace: true });
  }, [session, tab]);
  useEffect(() => lastItems.set(session, { [tab]: item }), [session, tab, item]);
  const routed = useMemo(() => parseEntryKey(item), [item]);
  return routed && tabOf(routed.kind) === tab ? routed : first;
}

function NoEntries({ tab, answered, children }: { tab: CatalogTabName; answered: boolean; children: ReactNode }) {
  const phase = useSessionValue(({ overview }) => overview.phase);
  const isLive = useSessionValue(({ live }) => live !== undefined);
  const declared = useSessionValue(({ overview }) => overview.capabilities.includes(tab));
  function explain(): [string, string] {
    if (answered)
      return [`The server lists no ${tab}`, `Register them before the server starts to serve, then restart it.`];
    if (!isLive) return [`No ${tab} in this trace`, `It holds no reply to ${LISTS[tab].method}.`];
    if (phase === 'connecting') return ['Connecting…', `The ${tab} appear once the server answers.`];
    if (phase !== 'ready')
      return [`No ${tab} were listed`, 'The server is not connected. The log shows how far it got.'];
    if (declared) return [`Listing ${tab}…`, `${LISTS[tab].method} has no reply yet. The log shows the request.`];
    return [
      `The server offers no ${tab}`,
      `It does not declare the “${tab}” capability, so hosts will not ask for any.`,
    ];
  }
  const [title, advice] = explain();
  return (
    <EmptyState icon={Inbox} title={title}>
      <p>{advice}</p>
      {children}
    </EmptyState>
  );
}

function Catalog({ tab }: { tab: CatalogTabName }) {
  const call = useSessionCall();
  const canSend = useCanSend();
  const version = useSessionValue(({ overview }) => overview.catalogVersion);
  const { data: main, error } = useQuery('catalog', { kind: tab }, version);
  const templates = useQuery('catalog', tab === 'resources' ? { kind: 'templates' } : undefined, version).data;
  const entries = useMemo(
    () => listEntries(tab, main?.items).concat(listEntries('templates', templates?.items)),
    [tab, main, templates],
  );
  const selected = useSelection(tab, entries[0]);
  const { kind = tab, id = '', occurrence } = selected ?? {};
  const definition = useQuery('definition', selected && { kind, id, occurrence }, version).data;

  const kinds: ListKind[] = tab === 'resources' ? [tab, 'templates'] : [tab];
  const refresh = () => attempt(() => Promise.all(kinds.map((each) => call('refresh', { kind: each }))));
  const problems = (
    <>
      <ListProblem kind={tab} listing={main} />
      <ListProblem kind="templates" listing={templates} />
    </>
  );

  if (main === undefined) return error && <EmptyState title={`The ${tab} could not be read`}>{error}</EmptyState>;
  if (!selected) {
    return (
      <NoEntries tab={tab} answered={main !== null}>
        {problems}
        {canSend && (
          <Button icon={RefreshCw} onClick={refresh}>
            Ask again
          </Button>
        )}
      </NoEntries>
    );
  }
  const key = entryKey(selected);
  const actions = <IconButton label="Refresh" icon={RefreshCw} disabled={!canSend} onClick={refresh} />;
  const list = (
    <EntryList tab={tab} entries={entries} selected={selected} actions={actions}>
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
          size: '41%',
          min: 300,
          content: <EntryPane key={key} entry={selected} definition={definition} />,
        },
        {
          id: 'outcome',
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
