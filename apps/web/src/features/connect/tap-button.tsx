import { Cable } from 'lucide-react';
import { Suspense } from 'react';
import { create } from 'zustand';
import { useBackend } from '../../data/backend.ts';
import { Badge } from '../../ui/badge.tsx';
import { Button } from '../../ui/button.tsx';
import { lazyExport } from '../../ui/lazy-export.ts';

const TapDialog = lazyExport(() => import('./tap-dialog.tsx'), 'TapDialog');

const useDialog = create(() => ({ isOpen: false }));
export const showTapDialog = (): void => useDialog.setState({ isOpen: true });

/** In the header: how many taps run, and the way to set one up for the server on screen. */
export function TapButton({ session }: { session?: string }) {
  const count = useBackend(({ app }) => app?.taps?.length);
  const { isOpen } = useDialog();
  if (count === undefined) return null;
  return (
    <>
      <Button variant="quiet" icon={Cable} title="Watch a real host talk to a server" onClick={showTapDialog}>
        <span className="max-xl:sr-only">Taps</span> {count > 0 && <Badge tone="ok">{count}</Badge>}
      </Button>
      {isOpen && (
        <Suspense>
          <TapDialog session={session} onClose={() => useDialog.setState({ isOpen: false })} />
        </Suspense>
      )}
    </>
  );
}
