import { t } from '@mcp-inspect/i18n/translate';
import { type KeyboardEvent, type ReactNode, useId, useState } from 'react';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { isSendKey } from '../../ui/keys.ts';

interface SourceDialogProps {
  title: string;
  wide?: boolean;
  note: string;
  /** Absent while there is nothing to save. If it fails, the dialog stays open and keeps what was typed. */
  save?(): Promise<unknown>;
  onClose(): void;
  children: ReactNode;
}

/** A dialog that writes to the file of saved calls. */
export function SourceDialog({ title, wide, note, save, onClose, children }: SourceDialogProps) {
  const form = useId();
  const [problem, setProblem] = useState<string>();
  const submit = () => save?.().then(onClose, (error) => setProblem(error.message));

  function onKeyDown({ nativeEvent }: KeyboardEvent) {
    if (!isSendKey(nativeEvent)) return;
    nativeEvent.preventDefault();
    void submit();
  }

  const actions = (
    <>
      <p role="alert" className="min-w-0 flex-1 text-xs wrap-anywhere whitespace-pre-wrap text-bad empty:hidden">
        {problem}
      </p>
      {!problem && <p className="min-w-0 flex-1 truncate text-xs text-muted">{note}</p>}
      <Button onClick={onClose}>{t('Cancel')}</Button>
      <Button variant="primary" type="submit" form={form} disabled={!save}>
        {t('Save')}
      </Button>
    </>
  );
  return (
    <Dialog title={title} wide={wide} actions={actions} onClose={onClose}>
      <form
        id={form}
        onKeyDown={onKeyDown}
        onSubmit={(event) => {
          event.preventDefault();
          void submit();
        }}
      >
        {children}
      </form>
    </Dialog>
  );
}
