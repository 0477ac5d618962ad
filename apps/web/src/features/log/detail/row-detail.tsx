import type { Exchange } from '@mcp-inspect/trace/view/exchange-queries';
import { X } from 'lucide-react';
import { useState } from 'react';
import { useLiveQuery } from '../../../data/use-query.ts';
import { IconButton } from '../../../ui/button.tsx';
import { EmptyState } from '../../../ui/notice.tsx';
import { Segmented } from '../../../ui/segmented.tsx';
import { FindingNotes } from '../../findings/lazy.tsx';
import { titleOf } from '../labels.ts';
import { entryKey, select, useLogState } from '../log-state.ts';
import { EntryList } from './entry-list.tsx';
import { EntryView, type Form } from './entry-view.tsx';
import { type Part, splitIntoParts } from './parts.ts';
import { RowActions } from './row-actions.tsx';
import { RowNotice } from './row-notice.tsx';

const CloseButton = () => <IconButton label="Close the detail" icon={X} onClick={() => select(undefined)} />;

function ExchangeDetail({ exchange }: { exchange: Exchange }) {
  const { row, reply } = exchange;
  const [preferred, setPreferred] = useState<Part>('Response');
  const [form, setForm] = useState<Form>('Tree');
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
          <EntryList entries={entries} form={form} setForm={setForm} />
        ) : (
          entries.map((entry) => (
            <EntryView key={entryKey(entry)} entry={entry} mark={mark} form={form} setForm={setForm} />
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
