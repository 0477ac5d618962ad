import { t } from '@mcp-inspect/i18n/translate';
import { BookmarkPlus } from 'lucide-react';
import { Suspense, useState } from 'react';
import { useBackend } from '../../data/backend.ts';
import type { SaveRequest } from '../../data/slots.ts';
import { IconButton } from '../../ui/button.tsx';
import { lazyExport } from '../../ui/lazy-export.ts';
import { usePaletteActions } from '../../ui/palette-actions.ts';

const SaveDialog = lazyExport(() => import('./save-dialog.tsx'), 'SaveDialog');

export function SaveCallButton({ from, preset }: Partial<SaveRequest>) {
  const [request, setRequest] = useState<SaveRequest>();
  const detail = preset?.name ?? (from && 'row' in from ? t('The selected row of the log') : t('The form'));
  // An exported page has no folder to save to.
  const hasFile = useBackend(({ app }) => app?.callsVersions !== undefined);
  const open = () => setRequest(from && { from, preset });
  usePaletteActions([{ label: t('Save call…'), detail, disabled: !from || !hasFile, run: open }]);
  if (!hasFile) return null;
  return (
    <>
      <IconButton label={t('Save call')} icon={BookmarkPlus} aria-haspopup="dialog" disabled={!from} onClick={open} />
      <Suspense>{request && <SaveDialog {...request} onClose={() => setRequest(undefined)} />}</Suspense>
    </>
  );
}
