import { Dialog as Base } from '@base-ui/react/dialog';
import { t } from '@mcp-inspect/i18n/translate';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from './button.tsx';

interface DialogProps {
  title: string;
  wide?: boolean;
  /** The buttons in the footer. */
  actions?: ReactNode;
  onClose(): void;
  children: ReactNode;
}

/**
 * The dialog is open while it is rendered. A click outside does not close it, so that typed text is not lost.
 * Import it only from modules that load lazily.
 */
export function Dialog({ title, wide, actions, onClose, children }: DialogProps) {
  return (
    <Base.Root open disablePointerDismissal onOpenChange={onClose}>
      <Base.Portal>
        <Base.Backdrop forceRender className="fixed inset-0 z-30 bg-scrim" />
        <Base.Popup
          className={`fixed top-[8vh] left-1/2 z-30 flex max-h-[84vh] max-w-[94vw] -translate-x-1/2 flex-col rounded-xl border border-edge bg-surface shadow-2xl outline-none ${wide ? 'w-240' : 'w-150'}`}
        >
          <Base.Title className="truncate border-b py-2.5 pr-12 pl-4 font-semibold">{title}</Base.Title>
          <div className="min-h-0 space-y-3 overflow-auto p-4">{children}</div>
          {actions && <div className="flex items-center justify-end gap-2 border-t px-4 py-2.5">{actions}</div>}
          <IconButton label={t('Close')} icon={X} onClick={onClose} className="absolute top-1.5 right-2" />
        </Base.Popup>
      </Base.Portal>
    </Base.Root>
  );
}
