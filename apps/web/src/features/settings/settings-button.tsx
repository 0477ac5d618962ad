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
  usePaletteActions([{ label: 'Client settings…', run: () => setOpen(true) }]);
  // Narrowed capabilities hide a server's tools, which must not look like the server's fault.
  const isCustom = useSessionValue(({ live }) => live?.settings.capabilities !== undefined);
  return (
    <>
      <Button
        variant="quiet"
        icon={SlidersHorizontal}
        title="Client settings"
        aria-haspopup="dialog"
        onClick={() => setOpen(true)}
      >
        <span className="sr-only">Client settings</span> {isCustom && <Badge tone="warn">custom</Badge>}
      </Button>
      <Suspense>{open && <SettingsDialog onClose={() => setOpen(false)} />}</Suspense>
    </>
  );
}
