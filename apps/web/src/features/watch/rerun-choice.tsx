import { useEffect, useRef } from 'react';
import { type EntryId, entryKey } from '../../data/entry-id.ts';
import { useSessionCall, useSessionValue } from '../../data/session.ts';
import { attempt } from '../../ui/toasts.tsx';

/** Once chosen, it follows the Run button, so that what is sent again is what the user last sent. */
export function RerunChoice({ entry, row, startedRow }: { entry: EntryId; row: number; startedRow?: number }) {
  const call = useSessionCall();
  const key = entryKey(entry);
  const chosen = useSessionValue(({ live }) => live?.watch.reruns[key]);
  const followed = useRef(startedRow);
  useEffect(() => {
    if (startedRow === undefined || startedRow === followed.current) return;
    followed.current = startedRow;
    if (chosen !== undefined) void attempt(() => call('rerunOnRestart', { entry: key, row: startedRow }));
  }, [chosen, startedRow, key, call]);
  return (
    <label
      title="Sends this call again after each restart, side effects and all"
      className="flex cursor-pointer items-center gap-1.5 whitespace-nowrap"
    >
      <input
        type="checkbox"
        checked={chosen !== undefined}
        onChange={({ target }) =>
          attempt(() => call('rerunOnRestart', { entry: key, row: target.checked ? row : undefined }))
        }
      />
      Re-run on restart
    </label>
  );
}
