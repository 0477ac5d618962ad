import { t } from '@mcp-inspect/i18n/translate';
import { Inbox } from 'lucide-react';
import { useMemo, useState } from 'react';
import { type EntryId, entryKey, parseEntryKey } from '../../data/entry-id.ts';
import { listEntries } from '../../data/listed-entries.ts';
import { useRoute } from '../../data/route.ts';
import { useCatalogVersion, useSessionId } from '../../data/session.ts';
import { useSlots } from '../../data/slots.ts';
import { useQuery } from '../../data/use-query.ts';
import { EmptyState, ErrorState } from '../../ui/notice.tsx';
import { Panes } from '../../ui/panes.tsx';
import { RefreshButton } from '../../ui/refresh-button.tsx';
import { SubscribePane } from './subscribe-pane.tsx';
import { SubscriptionsPane } from './subscriptions-pane.tsx';

function Events() {
  const { EntryList, ListProblem } = useSlots();
  const version = useCatalogVersion();
  const { data: listing, error } = useQuery('catalog', { kind: 'events' }, version);
  const entries = useMemo(() => listEntries('events', listing?.items), [listing]);
  const routed = parseEntryKey(useRoute((route) => route.item));
  // The same form stays open when the list changes.
  const [first, setFirst] = useState<EntryId>();
  if (!first && entries[0]) setFirst(entries[0]);
  const selected = routed?.kind === 'events' ? routed : first;
  if (listing === undefined)
    return error && <ErrorState title={t('The event types could not be read')} error={error} />;

  const problem = <ListProblem kind="events" listing={listing} />;
  const list = (
    <EntryList tab="events" entries={entries} selected={selected} actions={<RefreshButton kinds={['events']} />}>
      {selected && problem}
    </EntryList>
  );
  const none = (
    <EmptyState
      icon={Inbox}
      title={listing ? t('The server lists no event types') : t('There is no answer to events/list')}
    >
      {problem}
      <p>{t('A server lists its event types in its reply to events/list. Register one, then refresh.')}</p>
    </EmptyState>
  );
  const form = selected ? <SubscribePane key={entryKey(selected)} entry={selected} /> : none;
  const feed = <SubscriptionsPane name={selected?.id} />;
  return (
    <Panes
      id="events"
      panes={[
        { id: 'list', size: '21%', min: 150, content: list },
        { id: 'type', resizeLabel: t('Resize the event type pane'), size: '33%', min: 300, content: form },
        { id: 'feed', resizeLabel: t('Resize the subscriptions pane'), size: '46%', min: 340, content: feed },
      ]}
    />
  );
}

export const EventsTab = () => <Events key={useSessionId()} />;
