import { ERROR_MEANINGS } from '@mcp-inspect/protocol/spec';
import type { EntrySummary } from '@mcp-inspect/trace/view/entry-reader';
import type { Exchange } from '@mcp-inspect/trace/view/exchange-queries';
import { X } from 'lucide-react';
import { useState } from 'react';
import { useSlots } from '../../data/slots.ts';
import { useLiveQuery } from '../../data/use-query.ts';
import { IconButton } from '../../ui/button.tsx';
import { EmptyState, Notice } from '../../ui/notice.tsx';
import { Segmented } from '../../ui/segmented.tsx';
import { EntryList } from './entry-list.tsx';
import { type BodyView, EntryView } from './entry-view.tsx';
import { rowNote, statusOf, titleOf } from './labels.ts';
import { entryKey, select, useLogState } from './log-state.ts';
import { RowActions } from './row-actions.tsx';

const CloseButton = () => <IconButton label="Close the detail" icon={X} onClick={() => select(undefined)} />;

type Part = 'Request' | 'Message' | 'Response' | 'HTTP' | 'Others';

function explain({ row, reply, failure, progress }: Exchange): string | undefined {
  const stated = rowNote(row)?.full ?? reply?.verdict.fault?.message ?? failure?.message;
  if (stated) return stated;
  if (row.status === 'late') return 'The reply came after the timeout. A host would have given up.';
  if (row.status === 'error' && reply) return ERROR_MEANINGS[Number.parseInt(row.outcome ?? '', 10)];
  if (row.status !== 'pending') return undefined;
  return progress?.message ? `Waiting for the reply: ${progress.message}` : 'Waiting for the reply.';
}

/** Why a row has its status. */
function RowNotice({ exchange }: { exchange: Exchange }) {
  const text = explain(exchange);
  return text && <Notice tone={statusOf(exchange.row)?.tone}>{text}</Notice>;
}

function partOf(entry: EntrySummary, index: number, { row, reply }: Exchange): Part {
  if (entry.type.startsWith('http-')) return 'HTTP';
  if (row.kind === 'stderr' && row.entryCount > 1) return 'Others';
  if (index === 0) return row.kind === 'request' ? 'Request' : 'Message';
  return reply && entryKey(reply) === entryKey(entry) ? 'Response' : 'Others';
}

/** A row's entries under the tabs of its detail, in their order; a tab with none is left out. */
function splitIntoParts(exchange: Exchange): Map<Part, EntrySummary[]> {
  const order: Part[] = ['Request', 'Message', 'Response', 'HTTP', 'Others'];
  const inPart = (part: Part) => exchange.entries.filter((entry, index) => partOf(entry, index, exchange) === part);
  return new Map(order.map((part) => [part, inPart(part)] as const).filter(([, entries]) => entries.length > 0));
}

function ExchangeDetail({ exchange }: { exchange: Exchange }) {
  const { row, reply } = exchange;
  const { FindingNotes } = useSlots();
  const [preferred, setPreferred] = useState<Part>('Response');
  const [view, setView] = useState<BodyView>('Tree');
  const pickedKey = useLogState(({ picked }) => picked && entryKey(picked));
  const pickedPath = useLogState(({ picked }) => picked?.path);

  const parts = splitIntoParts(exchange);
  const names = [...parts.keys()];
  const picked = exchange.entries.find((entry) => entryKey(entry) === pickedKey);
  const part =
    names.find((name) => (picked ? parts.get(name)?.includes(picked) : name === preferred)) ?? (names[0] as Part);
  const entries = picked ? [picked] : (parts.get(part) ?? []);
  const faultPath = part === 'Response' && reply?.verdict.fault?.path.length ? reply.verdict.fault.path : undefined;
  const mark = pickedPath?.length ? pickedPath : faultPath;
  const omitted = row.entryCount - exchange.entries.length;

  function choose(name: Part): void {
    setPreferred(name);
    select(row.id);
  }

  return (
    <div className="flex h-full flex-col">
      <div className="toolbar gap-0 pr-1">
        {names.length > 1 ? (
          <Segmented label="Part of the exchange" options={names} value={part} onChange={choose} />
        ) : (
          <h3 className="truncate font-semibold">{titleOf(row)}</h3>
        )}
        <span className="flex-1" />
        <RowActions exchange={exchange} />
        <CloseButton />
      </div>
      <div key={`${row.id} ${part} ${mark}`} className="min-h-0 flex-1 space-y-1.5 overflow-auto px-3 py-1.5">
        <RowNotice exchange={exchange} />
        <FindingNotes row={row.id} inLog />
        {entries.length > (part === 'HTTP' ? 4 : 1) ? (
          <EntryList entries={entries} view={view} setView={setView} />
        ) : (
          entries.map((entry) => (
            <EntryView key={entryKey(entry)} entry={entry} mark={mark} view={view} setView={setView} />
          ))
        )}
        {part === 'Others' && omitted > 0 && (
          <p className="text-xs text-muted">
            {omitted.toLocaleString('en')} entries in the middle are not listed. The trace file has them all.
          </p>
        )}
      </div>
    </div>
  );
}

export function RowDetail({ row }: { row: number }) {
  const { latest, error } = useLiveQuery('exchange', { row });
  if (latest) return <ExchangeDetail exchange={latest} />;
  return (
    <div className="relative h-full">
      <EmptyState title={error ?? (latest === null ? `This log has no row ${row}` : 'Reading the row…')} />
      <div className="absolute top-1 right-1">
        <CloseButton />
      </div>
    </div>
  );
}
