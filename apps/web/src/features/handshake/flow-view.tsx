import { t, translate } from '@mcp-inspect/i18n/translate';
import { failureAdvice } from '@mcp-inspect/protocol';
import { eventText } from '@mcp-inspect/trace';
import { useState } from 'react';
import { useSession } from '../../data/session.ts';
import { useLiveQuery } from '../../data/use-query.ts';
import { Loading, Notice } from '../../ui/notice.tsx';
import { Panes } from '../../ui/panes.tsx';
import { type BodyView, EntryView } from '../log/entry-view.tsx';
import { Pairs } from '../log/event-facts.tsx';
import { select } from '../log/log-state.ts';
import { SignOutButton } from './auth-buttons.tsx';
import { type FlowLine, toFlowLines } from './flow-lines.ts';
import { SequenceDiagram } from './sequence-diagram.tsx';
import { StepDetail } from './step-detail.tsx';
import { TokenCard } from './token-card.tsx';

function LineDetail({ line: { step, about }, onClose }: { line: FlowLine; onClose(): void }) {
  const [view, setView] = useState<BodyView>('tree');
  const { url, token } = step.event ?? {};
  const advice = step.event && failureAdvice(step.event);
  const [address, query] = url?.split(/\?(.*)/s) ?? [];
  return (
    <StepDetail onClose={onClose} onShowInLog={() => select(step.row, step.entries[0])}>
      <p className="wrap-anywhere">
        {about} {advice && translate(advice)}
      </p>
      {address && <p className="wire">{address}</p>}
      {query && <Pairs pairs={[...new URLSearchParams(query)]} />}
      {token && <TokenCard token={token} />}
      {step.entries.map((entry) => (
        <EntryView key={entry.seq} entry={entry} view={view} setView={setView} />
      ))}
    </StepDetail>
  );
}

function Outcome({ lines, onSelect }: { lines: FlowLine[]; onSelect(key: string): void }) {
  const token = useSession().overview.auth?.token;
  const [before, last] = [lines.at(-2), lines.at(-1)?.step.event];
  const advice = last && failureAdvice(last);
  return (
    <div className="space-y-2.5 px-4 py-3">
      {last?.step === 'failed' && (
        <Notice tone="bad" title={translate(eventText(last))}>
          {advice && <p>{translate(advice)}</p>}
          {before?.arrow && (
            <button type="button" className="link min-h-6" onClick={() => onSelect(before.key)}>
              {t('Show the last step: {title}', { title: before.caption })}
            </button>
          )}
        </Notice>
      )}
      <div className="flex items-center justify-between">
        <h2 className="text-base font-semibold">{token ? t('Access token') : t('No token')}</h2>
        <SignOutButton />
      </div>
      {token && <TokenCard token={token} />}
      <p className="text-muted">
        {t('Choose a step to see its request and answer. Tokens, codes and secrets are masked.')}
      </p>
    </div>
  );
}

/** The OAuth steps that the trace recorded. */
export function FlowView() {
  const { data: steps, error } = useLiveQuery('authSteps', {});
  const [selectedKey, setSelectedKey] = useState<string>();
  if (!steps) return <Loading error={error}>{t('Reading the sign-in…')}</Loading>;

  const lines = toFlowLines(steps);
  const selected = lines.find(({ key }) => key === selectedKey);
  const diagram = (
    <SequenceDiagram
      label={t('Sign-in steps')}
      participants={[
        { role: 'server', name: t('MCP server') },
        { role: 'client', name: 'mcp-inspect' },
        { role: 'issuer', name: t('Authorization server') },
      ]}
      lines={lines}
      captionWidth={132}
      follows
      selectedKey={selectedKey}
      onSelect={setSelectedKey}
    />
  );
  const side = (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the pane scrolls, and may contain no focusable element
    <section aria-label={t('Authorization')} tabIndex={0} className="h-full overflow-auto">
      {selected ? (
        <LineDetail line={selected} onClose={() => setSelectedKey(undefined)} />
      ) : (
        <Outcome lines={lines} onSelect={setSelectedKey} />
      )}
    </section>
  );
  return (
    <Panes
      id="authorization"
      panes={[
        { id: 'flow', size: '64%', min: 560, content: diagram },
        { id: 'token', resizeLabel: t('Resize the token pane'), size: '36%', min: 320, content: side },
      ]}
    />
  );
}
