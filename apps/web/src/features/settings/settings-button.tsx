import { t } from '@mcp-inspect/i18n/translate';
import { SlidersHorizontal } from 'lucide-react';
import { Suspense, useState } from 'react';
import { useSessionValue } from '../../data/session.ts';
import { Badge } from '../../ui/badge.tsx';
import { Button } from '../../ui/button.tsx';
import { lazyExport } from '../../ui/lazy-export.ts';
import { usePaletteActions } from '../../ui/palette-actions.ts';

const SettingsDialog = lazyExport(() => import('./settings-dialog.tsx'), 'SettingsDialog');

export function SettingsButton() {
  const [open, setOpen] = useState(false);
  usePaletteActions([
    { label: t('Client settings…'), run: () => setOpen(true) },
    { label: t('Change the timeout…'), run: () => setOpen(true) },
  ]);
  // With fewer capabilities a server may list fewer tools. The badge shows that this setting is the reason.
  const isCustom = useSessionValue(({ live }) => live?.settings.capabilities !== undefined);
  return (
    <>
      <Button
        variant="quiet"
        icon={SlidersHorizontal}
        title={t('Client settings')}
        aria-haspopup="dialog"
        onClick={() => setOpen(true)}
      >
        <span className="sr-only">{t('Client settings')}</span> {isCustom && <Badge tone="warn">{t('custom')}</Badge>}
      </Button>
      <Suspense>{open && <SettingsDialog onClose={() => setOpen(false)} />}</Suspense>
    </>
  );
}
