import { t } from '@mcp-inspect/i18n/translate';
import { type ReactNode, useState } from 'react';
import { showRow } from '../../data/route.ts';
import { useSessionValue } from '../../data/session.ts';

import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { JsonTree } from '../../ui/json-tree.tsx';
import { isSendKey } from '../../ui/keys.ts';

export interface QuestionProps {
  id: number;
  /** The name of the server that asks. */
  server: string;
  /** Exact JSON. */
  params: string;
  onPostpone(): void;
}

interface QuestionFrameProps extends QuestionProps {
  title: string;
  wide?: boolean;
  /** The result that the main button would send. */
  result?: string;
  actions: ReactNode;
  onSubmit?(): void;
  children: ReactNode;
}

function Disclosure({ label, json }: { label: string; json: string }) {
  const [open, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className="caption py-1">{label}</summary>
      {open && <JsonTree text={json} />}
    </details>
  );
}

/** Closing the dialog sends no answer: the question stays open. */
export function QuestionFrame({
  id,
  params,
  title,
  wide,
  result,
  actions,
  onSubmit,
  onPostpone,
  children,
}: QuestionFrameProps) {
  const row = useSessionValue(({ live }) => live?.questions.find((question) => question.id === id)?.row);
  function showInLog() {
    onPostpone();
    if (row) showRow(row);
  }
  const footer = (
    <>
      <Button variant="quiet" className="mr-auto -ml-2" onClick={showInLog}>
        {t('Put aside')}
      </Button>
      {actions}
    </>
  );
  return (
    <Dialog title={title} wide={wide} actions={footer} onClose={onPostpone}>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: a shortcut for the fields inside */}
      <div className="space-y-3" onKeyDown={(event) => isSendKey(event.nativeEvent) && onSubmit?.()}>
        {children}
      </div>
      <div className="border-t pt-2">
        <Disclosure label={t('What the server sent')} json={params} />
        {result && <Disclosure label={t('What will be sent')} json={result} />}
      </div>
    </Dialog>
  );
}
