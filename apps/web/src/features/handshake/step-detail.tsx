import { t } from '@mcp-inspect/i18n/translate';
import { ArrowLeft, ScrollText } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../ui/button.tsx';

interface StepDetailProps {
  onClose(): void;
  onShowInLog(): void;
  children: ReactNode;
}

/** Stands in for the summary beside a diagram while one of its lines is selected. */
export function StepDetail({ onClose, onShowInLog, children }: StepDetailProps) {
  return (
    <div className="flex h-full flex-col">
      <div className="toolbar justify-between px-1">
        <Button variant="quiet" icon={ArrowLeft} onClick={onClose}>
          {t('Summary')}
        </Button>
        <Button variant="quiet" icon={ScrollText} onClick={onShowInLog}>
          {t('Show in the log')}
        </Button>
      </div>
      <div className="min-h-0 flex-1 space-y-2 overflow-auto px-4 py-2">{children}</div>
    </div>
  );
}
