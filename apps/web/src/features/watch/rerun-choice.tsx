import { useEffect, useRef } from 'react';
import { useSessionCall, useSessionValue } from '../../data/session.ts';
import { attempt } from '../../ui/toasts.tsx';
import { type EntryId, entryKey } from '../catalog/selection.ts';
import { useStartedRun } from '../catalog/use-run.ts';

/** Once chosen, it follows the Run button, so that what is sent again is what the user last sent. */
export function RerunChoice({ entry, row }: { entry: EntryId; row: number }) {
  const call = useSessionCall();
  const key = entryKey(entry);
  const chosen = useSessionValue(({ live }) => live?.watch.reruns[key]);
  const started = useStartedRun(entry)?.row;
  const followed = useRef(started);
  useEffect(() => {
    if (started === undefined || started === followed.current) return;
    followed.current = started;
    if (chosen !== undefined) void attempt(() => call('rerunOnRestart', { entry: key, row: started }));
  }, [chosen, started, key, call]);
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
