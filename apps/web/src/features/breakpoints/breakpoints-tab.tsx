import { t } from '@mcp-inspect/i18n/translate';
import { CircleDot, CirclePause } from 'lucide-react';
import { useState } from 'react';
import { useSession } from '../../data/session.ts';
import { EmptyState } from '../../ui/notice.tsx';
import { Panes } from '../../ui/panes.tsx';
import { rich } from '../../ui/rich.tsx';
import { BreakpointList } from './breakpoint-list.tsx';
import { HeldEditor } from './held-editor.tsx';
import { HeldList } from './held-list.tsx';

function NoHeldFrames({ hasBreakpoints }: { hasBreakpoints: boolean }) {
  if (hasBreakpoints) {
    return (
      <EmptyState icon={CirclePause} title={t('Waiting for a frame that matches')}>
        <p>{t('A matching frame is held here. Closing the page releases it and removes the breakpoints.')}</p>
      </EmptyState>
    );
  }
  return (
    <EmptyState icon={CircleDot} title={t('Stop a frame on its way')}>
      <p>
        {rich(
          'Add a breakpoint, such as {example}. You can then edit, drop, delay or answer each frame that matches, and see how the other side reacts.',
          { example: <code className="font-mono text-ink">method:tools/call</code> },
        )}
      </p>
    </EmptyState>
  );
}

export function BreakpointsTab() {
  const { breakpoints } = useSession();
  const [chosen, setChosen] = useState<number>();
  if (!breakpoints) {
    return (
      <EmptyState icon={CircleDot} title={t('This session is not running')}>
        <p>{t('Breakpoints work only on a running tap or a live connection.')}</p>
      </EmptyState>
    );
  }
  const { filters, held } = breakpoints;
  const shown = held.find(({ hold }) => hold === chosen) ?? held.find(({ delayMs }) => !delayMs) ?? held[0];
  const lists = (
    <div className="h-full overflow-y-auto bg-panel">
      <BreakpointList filters={filters} />
      {shown && <HeldList held={held} shown={shown} onShow={setChosen} />}
    </div>
  );
  const editor = shown ? (
    <HeldEditor key={shown.hold} frame={shown} />
  ) : (
    <NoHeldFrames hasBreakpoints={filters.length > 0} />
  );
  return (
    <Panes
      id="breakpoints"
      panes={[
        { id: 'breakpoints', size: '31%', min: 250, content: lists },
        { id: 'held frame', resizeLabel: t('Resize the held frame pane'), size: '69%', min: 440, content: editor },
      ]}
    />
  );
}
