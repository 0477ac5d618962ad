import { t } from '@mcp-inspect/i18n/translate';
import { Share } from 'lucide-react';
import { Suspense, useState } from 'react';
import { useBackend } from '../../data/backend.ts';
import { useSessionValue } from '../../data/session.ts';
import { Button } from '../../ui/button.tsx';
import { lazyExport } from '../../ui/lazy-export.ts';
import { usePaletteActions } from '../../ui/palette-actions.ts';

const ExportDialog = lazyExport(() => import('./export-dialog.tsx'), 'ExportDialog');

export function ExportButton() {
  const [isOpen, setOpen] = useState(false);
  const isLoading = useSessionValue(({ recording }) => recording !== undefined && recording.loaded < 1);
  const isExported = useBackend((state) => state.isExported);
  usePaletteActions([{ label: t('Export the trace…'), disabled: isLoading || isExported, run: () => setOpen(true) }]);
  if (isExported) return null;
  return (
    <>
      <Button
        variant="quiet"
        icon={Share}
        title={t('Save this trace to share')}
        disabled={isLoading}
        onClick={() => setOpen(true)}
      >
        <span className="@max-2xl:sr-only">{t('Export')}</span>
      </Button>
      <Suspense>{isOpen && <ExportDialog onClose={() => setOpen(false)} />}</Suspense>
    </>
  );
}
