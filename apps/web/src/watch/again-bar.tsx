import { Repeat } from 'lucide-react';
import { useState } from 'react';
import { useSessionValue } from '../backend/session.ts';
import { type EntryId, entryKey } from '../catalog/selection.ts';
import { RepeatPanel } from '../timing/repeat-panel.tsx';
import { Button } from '../ui/button.tsx';
import { RerunChoice } from './rerun-choice.tsx';

/** Under a result: the ways to send its call again. */
export function AgainBar({ entry, row }: { entry: EntryId; row: number }) {
  const key = entryKey(entry);
  const isRunning = useSessionValue(({ live }) => live?.repeat?.entry === key && live.repeat.status === 'running');
  const [isOpen, setOpen] = useState(isRunning ?? false);
  return (
    <div className="shrink-0 border-t text-xs">
      <div className="flex h-8 items-center justify-between pr-1 pl-3">
        <RerunChoice entry={entry} row={row} />
        <Button variant="quiet" icon={Repeat} aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          Repeat…
        </Button>
      </div>
      {isOpen && <RepeatPanel entry={key} row={row} />}
    </div>
  );
}
