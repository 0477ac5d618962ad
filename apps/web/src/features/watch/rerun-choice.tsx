import { t } from '@mcp-inspect/i18n/translate';
import { useEffect, useRef } from 'react';
import { type EntryId, entryKey } from '../../data/entry-id.ts';
import { useSessionCall, useSessionValue } from '../../data/session.ts';
import { attempt } from '../../ui/toasts.tsx';

/** While the box is checked, each press of Run replaces the call to re-run, so the latest arguments are used. */
export function RerunChoice({ entry, row, startedRow }: { entry: EntryId; row: number; startedRow?: number }) {
  const call = useSessionCall();
  const key = entryKey(entry);
  const rerunRow = useSessionValue(({ live }) => live?.watch.reruns[key]);
  const lastStartedRow = useRef(startedRow);
  useEffect(() => {
    if (startedRow === undefined || startedRow === lastStartedRow.current) return;
    lastStartedRow.current = startedRow;
    if (rerunRow !== undefined) void attempt(() => call('rerunOnRestart', { entry: key, row: startedRow }));
  }, [rerunRow, startedRow, key, call]);
  return (
    <label
      title={t('Sends this call again after each restart. Its side effects happen again.')}
      className="flex cursor-pointer items-center gap-1.5 whitespace-nowrap"
    >
      <input
        type="checkbox"
        checked={rerunRow !== undefined}
        onChange={({ target }) =>
          attempt(() => call('rerunOnRestart', { entry: key, row: target.checked ? row : undefined }))
        }
      />
      {t('Re-run on restart')}
    </label>
  );
}
