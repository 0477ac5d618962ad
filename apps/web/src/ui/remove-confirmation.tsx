import { t } from '@mcp-inspect/i18n/translate';
import type { ReactNode } from 'react';
import { Button } from './button.tsx';
import { Dialog } from './dialog.tsx';

interface RemoveConfirmationProps {
  name: string;
  onRemove(): void;
  onClose(): void;
  /** What the removal does. */
  children: ReactNode;
}

export function RemoveConfirmation({ name, onRemove, onClose, children }: RemoveConfirmationProps) {
  const actions = (
    <>
      <Button onClick={onClose}>{t('Cancel')}</Button>
      <Button variant="danger" onClick={onRemove}>
        {t('Remove')}
      </Button>
    </>
  );
  return (
    <Dialog title={t('Remove “{name}”?', { name })} actions={actions} onClose={onClose}>
      <p>{children}</p>
    </Dialog>
  );
}
