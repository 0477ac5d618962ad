import { t, translate } from '@mcp-inspect/i18n/translate';
import { errorMeaning, failureText } from '@mcp-inspect/protocol';
import type { EntrySummary, Exchange } from '@mcp-inspect/trace';
import { X } from 'lucide-react';
import { useState } from 'react';
import { useWaitingForAnswerText } from '../../data/session.ts';
import { useSlots } from '../../data/slots.ts';
import { useLiveQuery } from '../../data/use-query.ts';
import { IconButton } from '../../ui/button.tsx';
import { lazyWithSuspense } from '../../ui/lazy-export.ts';
import { EmptyState, Loading, Notice } from '../../ui/notice.tsx';
import { Segmented } from '../../ui/segmented.tsx';
import { EntryList } from './entry-list.tsx';
import { type BodyView, EntryView } from './entry-view.tsx';
import { rowNote, rowTitle, statusOf } from './labels.ts';
import { entryKey, select, useLogState } from './log-state.ts';
import { RowActions } from './row-actions.tsx';
import { useRowExchange } from './use-row-exchange.ts';

const ModelAnswer = lazyWithSuspense(() => import('./model-answer.tsx'), 'ModelAnswer');

const CloseButton = () => <IconButton label={t('Close the detail')} icon={X} onClick={() => select(undefined)} />;

const PARTS = ['request', 'message', 'response', 'http', 'output', 'others'] as const;
type Part = (typeof PARTS)[number];
const PART_LABELS = {
  request: t('Request'),
  message: t('Message'),
  response: t('Response'),
  http: 'HTTP',
  output: t('Output'),
  others: t('Others'),
};

function explainStatus(
  { row, reply, failure, progress, afterCancel }: Exchange,
  waitForAnswer?: string,
): string | undefined {
  if (row.kind === 'webhook') return row.outcome && translate(row.outcome);
  if (afterCancel?.isRefusal) return t('The server refused to cancel the task. It may still be running.');
  if (afterCancel) return t('The call was cancelled, and the server replied after that.');
  const problem = reply?.verdict.fault?.message ?? (failure && failureText(failure));
  const reason = rowNote(row)?.full ?? (problem && translate(problem));
  if (reason) return reason;
  if (row.status === 'late') return t('The reply came after the timeout. A host would have stopped waiting.');
  const meaning = errorMeaning(row.errorCode ?? 0);
  if (row.status === 'error' && meaning) return translate(meaning);
  if (row.status !== 'pending') return undefined;
  if (waitForAnswer) return waitForAnswer;
  return progress?.message
    ? t('Waiting for the reply: {progress}', { progress: progress.message })
    : t('Waiting for the reply.');
}

/** Why a row has its status. */
function RowNotice({ exchange }: { exchange: Exchange }) {
  const text = explainStatus(exchange, useWaitingForAnswerText(exchange.row.id));
  return text && <Notice tone={statusOf(exchange.row)?.tone}>{text}</Notice>;
}

function partOf(entry: EntrySummary, { row, reply, delivered }: Exchange): Part {
  if (entry.type === 'model-request') return 'request';
  if (entry.type.startsWith('http-') || row.kind === 'model') return 'http';
  if (row.fold || (row.kind === 'stderr' && row.entryCount > 1)) return 'others';
  if (entryKey(entry) === entryKey(delivered))
    return row.kind === 'request' || (row.kind === 'app' && entry.kind === 'request') ? 'request' : 'message';
  return reply && entryKey(reply) === entryKey(entry) ? 'response' : 'others';
}

/** Groups a row's entries by the tabs of the detail pane. Empty tabs are left out. */
function splitIntoParts(exchange: Exchange, hasOutput: boolean): Map<Part, EntrySummary[]> {
  const inPart = (part: Part) => exchange.entries.filter((entry) => partOf(entry, exchange) === part);
  // A model's answer is no one entry: it is put together from all of them.
  const isAnswer = (part: Part) => part === 'response' && exchange.entries[0]?.type === 'model-request';
  const parts = PARTS.map((part) => [part, inPart(part)] as const);
  return new Map(
    parts.filter(([part, entries]) => entries.length > 0 || isAnswer(part) || (part === 'output' && hasOutput)),
  );
}

function ExchangeDetail({ exchange }: { exchange: Exchange }) {
  const { row, reply } = exchange;
  const { CallOutput, ChatLinks, FindingNotes, RowStack } = useSlots();
  const [preferred, setPreferred] = useState<Part>('response');
  const [view, setView] = useState<BodyView>('tree');
  const pickedKey = useLogState(({ picked }) => picked && entryKey(picked));
  const pickedPath = useLogState(({ picked }) => picked?.path);

  const hasOutput = !!useLiveQuery('callOutputVersion', { row: row.id }).data;
  const parts = splitIntoParts(exchange, hasOutput);
  const names = [...parts.keys()];
  const picked = exchange.entries.find((entry) => entryKey(entry) === pickedKey);
  const part =
    names.find((name) => (picked ? parts.get(name)?.includes(picked) : name === preferred)) ?? (names[0] as Part);
  // The lines of a repeat are all the same, so one stands for them.
  const entries = picked ? [picked] : (parts.get(part) ?? []).slice(0, row.fold === 'repeat' ? 1 : undefined);
  const faultPath = part === 'response' && reply?.verdict.fault?.path.length ? reply.verdict.fault.path : undefined;
  const mark = pickedPath?.length ? pickedPath : faultPath;
  const omitted = row.fold === 'repeat' ? 0 : row.entryCount - exchange.entries.length;

  function choose(name: Part): void {
    setPreferred(name);
    select(row.id);
  }

  return (
    <div className="flex h-full flex-col">
      <div className="toolbar h-auto min-h-9 flex-wrap gap-0 py-0.75 pr-1">
        {names.length > 1 ? (
          <Segmented
            label={t('Part of the exchange')}
            options={names}
            labels={PART_LABELS}
            value={part}
            onChange={choose}
          />
        ) : (
          <h3 className="w-0 flex-1 truncate font-semibold">{rowTitle(row)}</h3>
        )}
        <div className="ml-auto flex">
          <RowActions exchange={exchange} />
          <CloseButton />
        </div>
      </div>
      <div key={`${row.id} ${part} ${mark}`} className="min-h-0 flex-1 space-y-1.5 overflow-auto px-3 py-1.5">
        <RowNotice exchange={exchange} />
        <ChatLinks row={row.id} />
        <FindingNotes row={row.id} inLog />
        {row.kind === 'model' && part === 'response' && <ModelAnswer row={row} />}
        {part === 'output' && <CallOutput row={row.id} />}
        {row.isStack && !picked ? (
          <RowStack row={row} />
        ) : entries.length > (part === 'http' ? 4 : 1) ? (
          <EntryList entries={entries} view={view} setView={setView} />
        ) : (
          entries.map((entry) => (
            <EntryView key={entryKey(entry)} entry={entry} mark={mark} view={view} setView={setView} />
          ))
        )}
        {part === (row.kind === 'model' ? 'http' : 'others') && omitted > 0 && (
          <p className="text-xs text-muted">
            {t(
              '{omitted, plural, one {# entry in the middle is} other {# entries in the middle are}} not listed. The trace file contains all entries.',
              { omitted },
            )}
          </p>
        )}
      </div>
    </div>
  );
}

export function RowDetail({ row }: { row: number }) {
  const { latest, error } = useRowExchange(row);
  if (latest) return <ExchangeDetail exchange={latest} />;
  return (
    <div className="relative h-full">
      {latest === null && !error ? (
        <EmptyState title={t('This log has no row {row}', { row })} />
      ) : (
        <Loading error={error}>{t('Reading the row…')}</Loading>
      )}
      <div className="absolute top-1 right-1">
        <CloseButton />
      </div>
    </div>
  );
}
