import { t } from '@mcp-inspect/i18n/translate';
import { stringAt } from '@mcp-inspect/json';
import { ArrowLeft, ListEnd } from 'lucide-react';
import { useState } from 'react';
import { navigate, useRoute } from '../../data/route.ts';
import { useSessionValue } from '../../data/session.ts';
import { useLiveQuery } from '../../data/use-query.ts';
import { Button } from '../../ui/button.tsx';
import { EmptyState, Notice } from '../../ui/notice.tsx';
import { Panes } from '../../ui/panes.tsx';
import { Segmented } from '../../ui/segmented.tsx';
import { type BodyView, EntryView } from '../log/entry-view.tsx';
import { rowNote } from '../log/labels.ts';
import { entryKey, select } from '../log/log-state.ts';
import { Diagram } from './diagram.tsx';
import { FlowView } from './flow-view.tsx';
import { type SequenceLine, toSequenceLines } from './sequence-lines.ts';
import { Summary } from './summary.tsx';

const keyOf = ({ row, entry }: SequenceLine) => `${row.id} ${entryKey(entry)}`;

function LineDetail({ line, onClose }: { line: SequenceLine; onClose(): void }) {
  const [view, setView] = useState<BodyView>('text');
  const remark = rowNote(line.row);
  return (
    <div className="flex h-full flex-col">
      <div className="toolbar justify-between px-1">
        <Button variant="quiet" icon={ArrowLeft} onClick={onClose}>
          {t('Summary')}
        </Button>
        <Button variant="quiet" icon={ListEnd} onClick={() => select(line.row.id, line.entry)}>
          {t('Show in the log')}
        </Button>
      </div>
      <div className="min-h-0 flex-1 space-y-1.5 overflow-auto px-4 py-2">
        {remark && <Notice>{remark.full}</Notice>}
        <EntryView key={keyOf(line)} entry={line.entry} view={view} setView={setView} />
      </div>
    </div>
  );
}

function ProtocolView() {
  const { data: handshake, error } = useLiveQuery('handshake', {});
  const [selectedKey, setSelectedKey] = useState<string>();
  if (!handshake) return <EmptyState title={error ?? t('Reading the handshake…')} />;

  const lines = toSequenceLines(handshake.steps);
  const selected = lines.find((line) => keyOf(line) === selectedKey);
  const diagram = (
    <div className="h-full overflow-auto">
      <Diagram
        lines={lines}
        client={stringAt(handshake.client.info, ['name']) ?? t('Client')}
        server={stringAt(handshake.server.info, ['name']) ?? t('Server')}
        selected={selected}
        onSelect={(line) => setSelectedKey(line === selected ? undefined : keyOf(line))}
      />
    </div>
  );
  const side = selected ? (
    <LineDetail line={selected} onClose={() => setSelectedKey(undefined)} />
  ) : (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the pane scrolls, and may contain no focusable element
    <section aria-label={t('What was agreed')} tabIndex={0} className="h-full overflow-auto">
      <Summary handshake={handshake} />
    </section>
  );
  return (
    <Panes
      id="handshake"
      panes={[
        { id: 'diagram', size: '54%', min: 420, content: diagram },
        { id: 'summary', resizeLabel: t('Resize the summary pane'), size: '46%', min: 340, content: side },
      ]}
    />
  );
}

/** These values appear in the page's address. */
const VIEWS = ['Protocol', 'Authorization'] as const;
const VIEW_LABELS = { Protocol: t('Protocol'), Authorization: t('Authorization') };

export function HandshakeTab() {
  const chosen = useRoute(({ item }) => VIEWS.find((view) => view === item));
  const hasAuth = useSessionValue(({ overview }) => overview.auth !== undefined);
  const isBlockedOnSignIn = useSessionValue(({ overview, signIn }) => signIn !== undefined || overview.auth?.hasFailed);
  if (!hasAuth) return <ProtocolView />;
  const view = chosen ?? (isBlockedOnSignIn ? 'Authorization' : 'Protocol');
  return (
    <div className="flex h-full flex-col">
      <div className="toolbar px-3">
        <Segmented
          label={t('Handshake of')}
          options={VIEWS}
          labels={VIEW_LABELS}
          value={view}
          onChange={(item) => navigate({ item })}
        />
      </div>
      <div className="min-h-0 flex-1">{view === 'Protocol' ? <ProtocolView /> : <FlowView />}</div>
    </div>
  );
}
