import { stringAt } from '@mcp-inspect/json/slices';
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
import { type Beat, toBeats } from './beats.ts';
import { Diagram } from './diagram.tsx';
import { FlowView } from './flow-view.tsx';
import { Summary } from './summary.tsx';

const keyOf = ({ row, entry }: Beat) => `${row.id} ${entryKey(entry)}`;

function BeatDetail({ beat, onClose }: { beat: Beat; onClose(): void }) {
  const [view, setView] = useState<BodyView>('Exact text');
  const remark = rowNote(beat.row);
  return (
    <div className="flex h-full flex-col">
      <div className="toolbar justify-between px-1">
        <Button variant="quiet" icon={ArrowLeft} onClick={onClose}>
          Summary
        </Button>
        <Button variant="quiet" icon={ListEnd} onClick={() => select(beat.row.id, beat.entry)}>
          Show in the log
        </Button>
      </div>
      <div className="min-h-0 flex-1 space-y-1.5 overflow-auto px-4 py-2">
        {remark && <Notice>{remark.full}</Notice>}
        <EntryView key={keyOf(beat)} entry={beat.entry} view={view} setView={setView} />
      </div>
    </div>
  );
}

function ProtocolView() {
  const { data: handshake, error } = useLiveQuery('handshake', {});
  const [selectedKey, setSelectedKey] = useState<string>();
  if (!handshake) return <EmptyState title={error ?? 'Reading the handshake…'} />;

  const beats = toBeats(handshake.steps);
  const selected = beats.find((beat) => keyOf(beat) === selectedKey);
  const diagram = (
    <div className="h-full overflow-auto">
      <Diagram
        beats={beats}
        client={stringAt(handshake.client.info, ['name']) ?? 'Client'}
        server={stringAt(handshake.server.info, ['name']) ?? 'Server'}
        selected={selected}
        onSelect={(beat) => setSelectedKey(beat === selected ? undefined : keyOf(beat))}
      />
    </div>
  );
  const side = selected ? (
    <BeatDetail beat={selected} onClose={() => setSelectedKey(undefined)} />
  ) : (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold nothing else to focus
    <section aria-label="What was agreed" tabIndex={0} className="h-full overflow-auto">
      <Summary handshake={handshake} />
    </section>
  );
  return (
    <Panes
      id="handshake"
      panes={[
        { id: 'diagram', size: '54%', min: 420, content: diagram },
        { id: 'summary', size: '46%', min: 340, content: side },
      ]}
    />
  );
}

const VIEWS = ['Protocol', 'Authorization'] as const;

export function HandshakeTab() {
  const chosen = useRoute(({ item }) => VIEWS.find((view) => view === item));
  const hasAuth = useSessionValue(({ overview }) => overview.auth !== undefined);
  const isHeldUp = useSessionValue(({ overview, signIn }) => signIn !== undefined || overview.auth?.hasFailed);
  if (!hasAuth) return <ProtocolView />;
  const view = chosen ?? (isHeldUp ? 'Authorization' : 'Protocol');
  return (
    <div className="flex h-full flex-col">
      <div className="toolbar px-3">
        <Segmented label="Handshake of" options={VIEWS} value={view} onChange={(item) => navigate({ item })} />
      </div>
      <div className="min-h-0 flex-1">{view === 'Protocol' ? <ProtocolView /> : <FlowView />}</div>
    </div>
  );
}
