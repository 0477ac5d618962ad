import { formatBytes, formatDuration } from '@mcp-inspect/i18n';
import { t } from '@mcp-inspect/i18n/translate';
import type { Exchange } from '@mcp-inspect/trace';
import { Play, ScrollText } from 'lucide-react';
import { Fragment, type ReactNode, useState } from 'react';
import { showRow } from '../../data/route.ts';
import { useCanSend, useSessionValue } from '../../data/session.ts';
import { useSlots } from '../../data/slots.ts';
import { useQuery } from '../../data/use-query.ts';
import { Badge, StatusBadge } from '../../ui/badge.tsx';
import { IconButton } from '../../ui/button.tsx';
import { Kbd } from '../../ui/kbd.tsx';
import { COMMAND_KEY } from '../../ui/keys.ts';
import { EmptyState, Notice } from '../../ui/notice.tsx';
import { Segmented } from '../../ui/segmented.tsx';
import { EditBadge } from './edit-badge.tsx';
import { Outcome } from './outcome.tsx';
import { Pending } from './pending.tsx';
import { RawReply } from './raw-reply.tsx';
import { formatTokenEstimate } from './tokens.ts';
import { useExchange } from './use-exchange.ts';

const WRAP_BELOW_WHEN_NARROW = '@max-lg:order-last @max-lg:basis-full @max-lg:pb-1.5';
const VIEWS = ['rendered', 'raw', 'diff'] as const;
const VIEW_LABELS = { rendered: t('Rendered'), raw: t('Raw'), diff: t('Diff') };

const SHORTCUT_HINTS = [
  [`${COMMAND_KEY} ↵`, t('Send this request')],
  [`${COMMAND_KEY} K`, t('Find a tool or an action')],
  ['?', t('See all shortcuts')],
] as const;

function NoResult({ hint }: { hint: string }) {
  const canSend = useCanSend();
  return (
    <EmptyState icon={Play} title={t('No result yet')}>
      <p>{hint}</p>
      {canSend && (
        <dl className="mx-auto grid w-fit grid-cols-[auto_auto] items-baseline gap-x-3 gap-y-2 pt-3 text-xs">
          {SHORTCUT_HINTS.map(([keys, description]) => (
            <Fragment key={keys}>
              <dt className="text-right">
                <Kbd>{keys}</Kbd>
              </dt>
              <dd className="text-left">{description}</dd>
            </Fragment>
          ))}
        </dl>
      )}
    </EmptyState>
  );
}

interface ResultPaneProps {
  row?: number;
  /** The row's exchange, if it is known to have ended. */
  ended?: Exchange;
  outputSchema?: string;
  /** The name of the tool, if it has a view (MCP Apps). */
  toolWithView?: string;
  /** Tells the user how to get a first result. Absent while it is still unknown whether a result exists. */
  hint?: string;
  /** For a row of another session than the one on screen. */
  onShowInLog?(): void;
  /** Shown under the result. */
  children?: ReactNode;
}

export function ResultPane({ row, ended, outputSchema, toolWithView, hint, onShowInLog, children }: ResultPaneProps) {
  const { AppView, CallOutput, FindingNotes, ResultDiff } = useSlots();
  const { data: exchange = ended, error } = useExchange(ended ? undefined : row);
  const [view, setView] = useState<(typeof VIEWS)[number]>('rendered');
  const { status, durationMs, size = 0 } = exchange?.row ?? {};
  const cost = useQuery('resultCost', exchange?.reply && { row: exchange.row.id }).data;
  const connectionSeq = useSessionValue(({ overview }) => overview.connectionSeq) ?? 0;
  const metrics = [
    durationMs !== undefined && formatDuration(durationMs),
    exchange?.reply && formatBytes(size),
    cost?.tokens && formatTokenEstimate(cost.tokens),
  ];

  function content() {
    if (!row || exchange === null) return hint && <NoResult hint={hint} />;
    if (!exchange) return error && <Notice tone="bad" title={error} />;
    if (status === 'pending') return <Pending exchange={exchange} />;
    if (view === 'raw' && exchange.reply) return <RawReply seq={exchange.reply.seq} member={exchange.reply.member} />;
    if (view === 'diff' && exchange.reply) return <ResultDiff row={exchange.row} />;
    // An edit at a breakpoint may have changed the tool or the result, so the output schema may not apply.
    return (
      <Outcome exchange={exchange} outputSchema={exchange.row.intervention === 'edit' ? undefined : outputSchema} />
    );
  }

  return (
    <section aria-label={t('Result')} className="flex h-full flex-col">
      <div className="toolbar @container h-auto min-h-9 flex-wrap gap-y-0 pr-1">
        <h2 className="leading-8.75 font-semibold">{t('Result')}</h2>
        <p role="status" className="contents text-xs text-muted tabular-nums">
          {status && <StatusBadge status={status} />}{' '}
          <span className={`min-w-0 grow-1000 basis-0 truncate ${exchange?.reply ? WRAP_BELOW_WHEN_NARROW : ''}`}>
            {metrics.filter(Boolean).join(' · ')}
          </span>
        </p>
        <span className="-ml-2 grow" />
        {exchange?.reply && (
          <Segmented
            label={t('View')}
            options={VIEWS}
            labels={VIEW_LABELS}
            value={view}
            onChange={(next) => setView(next)}
          />
        )}
        {exchange && (
          <IconButton
            label={t('Show in the log')}
            icon={ScrollText}
            onClick={onShowInLog ?? (() => showRow(exchange.row.id))}
          />
        )}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <div key={row} tabIndex={0} className="min-h-0 flex-1 space-y-2 overflow-y-auto p-3">
        {exchange && (
          <p className="flex gap-1.5 empty:hidden">
            <EditBadge row={exchange.row} />
            {exchange.row.seq < connectionSeq && <Badge>{t('from before the restart')}</Badge>}
          </p>
        )}
        {exchange && <FindingNotes row={exchange.row.id} />}
        {status === 'pending' && content()}
        {exchange && toolWithView !== undefined && (
          // The view keeps running, at its width, behind Raw and Diff.
          <div className={view === 'rendered' || !exchange.reply ? undefined : 'invisible m-0 h-0 overflow-clip'}>
            <AppView tool={toolWithView} row={exchange.row.id} />
          </div>
        )}
        {status !== 'pending' && content()}
        {exchange && <CallOutput row={exchange.row.id} call={exchange.row} />}
      </div>
      {children}
    </section>
  );
}
