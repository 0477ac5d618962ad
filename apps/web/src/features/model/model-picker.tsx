import { t } from '@mcp-inspect/i18n/translate';
import type { ModelChoice } from '@mcp-inspect/model';
import { Bot, ChevronDown } from 'lucide-react';
import { useState } from 'react';
import { Badge } from '../../ui/badge.tsx';
import { Button } from '../../ui/button.tsx';
import { lazyWithSuspense } from '../../ui/lazy-export.ts';
import { DestinationIcon, destinationText } from './destination.tsx';
import { findEndpoint, useKeyStatus, useModelChoice } from './use-model-choice.ts';

const ModelDialog = lazyWithSuspense(() => import('./model-dialog.tsx'), 'ModelDialog');

interface ModelPickerProps {
  /** With `onChange`, the picker shows `value` in place of the page's choice. */
  value?: ModelChoice;
  onChange?(choice: ModelChoice): void;
  /** The button's text while nothing is chosen. */
  placeholder?: string;
  /** Makes that button the screen's main one. */
  isPrimary?: boolean;
  disabled?: boolean;
}

/** A button that shows the chosen model and where it runs, and opens a dialog to choose another. */
export function ModelPicker({ value, onChange, placeholder, isPrimary, disabled }: ModelPickerProps) {
  const shared = useModelChoice().choice;
  const choice = onChange ? value : shared;
  const endpoint = findEndpoint(choice);
  const lacksKey = useKeyStatus(endpoint?.needsKey ? choice : undefined)?.source.kind === 'none';
  const [isOpen, setOpen] = useState(false);
  const trigger = { disabled, 'aria-haspopup': 'dialog', onClick: () => setOpen(true) } as const;
  return (
    <>
      {choice && endpoint ? (
        <Button {...trigger} title={destinationText(endpoint)} className="max-w-full min-w-0 shrink!">
          <DestinationIcon endpoint={endpoint} className="text-muted" />
          <span className="sr-only">{t('Model:')}</span> <span className="truncate">{choice.model}</span>{' '}
          <span className="shrink-[4] truncate text-xs font-normal text-muted max-md:hidden">{endpoint.name}</span>
          {lacksKey && <Badge tone="warn">{t('no key')}</Badge>}
          <ChevronDown size={12} className="shrink-0 text-muted" aria-hidden />
        </Button>
      ) : (
        <Button {...trigger} icon={Bot} variant={isPrimary ? 'primary' : 'plain'}>
          {placeholder ?? t('Choose a model')}
        </Button>
      )}
      {isOpen && <ModelDialog initial={choice ?? shared} onChoose={onChange} onClose={() => setOpen(false)} />}
    </>
  );
}
