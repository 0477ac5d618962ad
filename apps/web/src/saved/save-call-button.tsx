import type { Proposal } from '@mcp-inspect/calls/propose';
import type { CallSource } from '@mcp-inspect/proxy/contract';
import { BookmarkPlus } from 'lucide-react';
import { Suspense, useState } from 'react';
import { useBackend } from '../backend/backend.ts';
import { lazyExport } from '../shell/lazy-export.ts';
import { IconButton } from '../ui/button.tsx';

const SaveDialog = lazyExport(() => import('./save-dialog.tsx'), 'SaveDialog');

export interface SaveRequest {
  from: CallSource;
  /** In place of what would be proposed. */
  preset?: Partial<Pick<Proposal, 'name' | 'outcome'>>;
}

/** False in an exported page, which has no folder to save to. */
export const useHasCallsFile = (): boolean => useBackend(({ app }) => app?.callsVersions !== undefined);

export function SaveCallButton({ from, preset }: Partial<SaveRequest>) {
  const [request, setRequest] = useState<SaveRequest>();
  if (!useHasCallsFile()) return null;
  return (
    <>
      <IconButton
        label="Save call"
        icon={BookmarkPlus}
        aria-haspopup="dialog"
        disabled={!from}
        onClick={() => setRequest(from && { from, preset })}
      />
      <Suspense>{request && <SaveDialog {...request} onClose={() => setRequest(undefined)} />}</Suspense>
    </>
  );
}
