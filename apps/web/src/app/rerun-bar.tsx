import { t } from '@mcp-inspect/i18n/translate';
import { Repeat } from 'lucide-react';
import { useState } from 'react';
import { type EntryId, entryKey } from '../data/entry-id.ts';
import { useSessionCall, useSessionValue } from '../data/session.ts';
import { RepeatPanel } from '../features/timing/repeat-panel.tsx';
import { RerunChoice } from '../features/watch/rerun-choice.tsx';
import { Button } from '../ui/button.tsx';
import { usePaletteActions } from '../ui/palette-actions.ts';

/** Controls that send a result's call again. They are positioned beside the heading of the run history. */
export function RerunBar({ entry, row, startedRow }: { entry: EntryId; row: number; startedRow?: number }) {
  const key = entryKey(entry);
  const isRunning = useSessionValue(({ live }) => live?.repeat?.entry === key && live.repeat.status === 'running');
  const [isOpen, setOpen] = useState(isRunning ?? false);
  const call = useSessionCall();
  usePaletteActions([
    { label: t('Repeat this call…'), detail: entry.id, isCurrent: true, run: () => setOpen(true) },
    { label: t('Stop repeating'), isCurrent: true, disabled: !isRunning, run: () => call('cancelRepeat', {}) },
  ]);
  return (
    <div className="text-xs">
      <div className="absolute top-px right-1 flex h-6 items-center gap-1.5">
        <RerunChoice entry={entry} row={row} startedRow={startedRow} />
        <Button variant="quiet" icon={Repeat} aria-expanded={isOpen} className="h-6!" onClick={() => setOpen(!isOpen)}>
          <span className="@max-xs:sr-only">{t('Repeat…')}</span>
        </Button>
      </div>
      {isOpen && <RepeatPanel entry={key} row={row} />}
    </div>
  );
}
