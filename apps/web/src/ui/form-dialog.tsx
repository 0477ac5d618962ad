import { t } from '@mcp-inspect/i18n/translate';
import { type KeyboardEvent, type ReactNode, type SyntheticEvent, useId, useRef, useState } from 'react';
import { Button } from './button.tsx';
import { Dialog } from './dialog.tsx';
import { isSendKey } from './keys.ts';

interface FormDialogProps {
  title: string;
  wide?: boolean;
  note: string;
  submitLabel?: string;
  /** Absent while there is nothing to submit. If it fails, the dialog stays open and keeps what was typed. */
  submit?(): Promise<unknown>;
  onClose(): void;
  children: ReactNode;
}

/** A dialog with one form, which closes once it is submitted. */
export function FormDialog({ title, wide, note, submitLabel = t('Save'), submit, onClose, children }: FormDialogProps) {
  const form = useId();
  const [problem, setProblem] = useState<string>();
  const element = useRef<HTMLFormElement>(null);
  // React passes on the events of a dialog that was opened from this one.
  const isOwn = ({ target }: SyntheticEvent) => element.current?.contains(target as Node);

  function onKeyDown(event: KeyboardEvent) {
    if (!isSendKey(event.nativeEvent) || !isOwn(event)) return;
    event.preventDefault();
    element.current?.requestSubmit();
  }

  const actions = (
    <>
      <p role="alert" className="min-w-0 flex-1 text-xs wrap-anywhere whitespace-pre-wrap text-bad empty:hidden">
        {problem}
      </p>
      {!problem && <p className="min-w-0 flex-1 truncate text-xs text-muted">{note}</p>}
      <Button onClick={onClose}>{t('Cancel')}</Button>
      <Button variant="primary" type="submit" form={form} disabled={!submit}>
        {submitLabel}
      </Button>
    </>
  );
  return (
    <Dialog title={title} wide={wide} actions={actions} onClose={onClose}>
      <form
        ref={element}
        id={form}
        onKeyDown={onKeyDown}
        onSubmit={(event) => {
          event.preventDefault();
          if (isOwn(event)) void submit?.().then(onClose, (error) => setProblem(error.message));
        }}
      >
        {children}
      </form>
    </Dialog>
  );
}
