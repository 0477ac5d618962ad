import { t } from '@mcp-inspect/i18n/translate';
import { stringAt } from '@mcp-inspect/json';
import { useState } from 'react';
import { navigate, useRoute } from '../../data/route.ts';
import { useSessionValue } from '../../data/session.ts';
import { useLiveQuery } from '../../data/use-query.ts';
import { Loading, Notice } from '../../ui/notice.tsx';
import { Panes } from '../../ui/panes.tsx';
import { Segmented } from '../../ui/segmented.tsx';
import { type BodyView, EntryView } from '../log/entry-view.tsx';
import { rowNote } from '../log/labels.ts';
import { select } from '../log/log-state.ts';
import { FlowView } from './flow-view.tsx';
import { SequenceDiagram } from './sequence-diagram.tsx';
import { type SequenceLine, toSequenceLines } from './sequence-lines.ts';
import { StepDetail } from './step-detail.tsx';
import { Summary } from './summary.tsx';

function LineDetail({ line, onClose }: { line: SequenceLine; onClose(): void }) {
  const [view, setView] = useState<BodyView>('text');
  const remark = rowNote(line.row);
  return (
    <StepDetail onClose={onClose} onShowInLog={() => select(line.row.id, line.entry)}>
      {remark && <Notice>{remark.full}</Notice>}
      <EntryView key={line.key} entry={line.entry} view={view} setView={setView} />
    </StepDetail>
  );
}

function ProtocolView() {
  const { data: handshake, error } = useLiveQuery('handshake', {});
  const [selectedKey, setSelectedKey] = useState<string>();
  if (!handshake) return <Loading error={error}>{t('Reading the handshake…')}</Loading>;

  const lines = toSequenceLines(handshake.steps);
  const selected = lines.find(({ key }) => key === selectedKey);
  const diagram = (
    <SequenceDiagram
      label={t('Sequence')}
      participants={[
        { role: 'client', name: stringAt(handshake.client.info, ['name']) ?? t('Client') },
        { role: 'server', name: stringAt(handshake.server.info, ['name']) ?? t('Server') },
      ]}
      lines={lines}
      captionWidth={68}
      selectedKey={selectedKey}
      onSelect={setSelectedKey}
    />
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
