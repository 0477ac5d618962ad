import { t } from '@mcp-inspect/i18n/translate';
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

/** Shows the number of running taps, and opens the dialog that sets one up. */
export function TapButton({ session }: { session?: string }) {
  const count = useBackend(({ app }) => app?.taps?.length);
  const { isOpen } = useDialog();
  if (count === undefined) return null;
  return (
    <>
      <Button
        variant="quiet"
        icon={Cable}
        title={t('Record the messages between a host and a server')}
        onClick={showTapDialog}
      >
        <span className="max-xl:sr-only">{t('Taps')}</span> {count > 0 && <Badge tone="ok">{count}</Badge>}
      </Button>
      {isOpen && (
        <Suspense>
          <TapDialog session={session} onClose={() => useDialog.setState({ isOpen: false })} />
        </Suspense>
      )}
    </>
  );
}
