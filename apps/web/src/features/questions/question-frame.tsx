import { type ReactNode, useState } from 'react';
import { showRow } from '../../data/route.ts';
import { useSessionValue } from '../../data/session.ts';
import { sessionName } from '../../data/session-name.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { JsonTree } from '../../ui/json-tree.tsx';
import { isSendKey } from '../../ui/keys.ts';

export interface QuestionProps {
  id: number;
  /** Exact JSON. */
  params: string;
  onPutAside(): void;
}

interface QuestionFrameProps extends QuestionProps {
  /** Follows the server's name in the title. */
  asks: string;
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

/** Closing it answers nothing: the question is only put aside. */
export function QuestionFrame({
  id,
  params,
  asks,
  wide,
  result,
  actions,
  onSubmit,
  onPutAside,
  children,
}: QuestionFrameProps) {
  const server = useSessionValue(sessionName);
  const row = useSessionValue(({ live }) => live?.questions.find((question) => question.id === id)?.row);
  function readLog() {
    onPutAside();
    if (row) showRow(row);
  }
  const foot = (
    <>
      <Button variant="quiet" className="mr-auto -ml-2" onClick={readLog}>
        Put aside
      </Button>
      {actions}
    </>
  );
  return (
    <Dialog title={`${server} ${asks}`} wide={wide} actions={foot} onClose={onPutAside}>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: a shortcut for the fields inside */}
      <div className="space-y-3" onKeyDown={(event) => isSendKey(event.nativeEvent) && onSubmit?.()}>
        {children}
      </div>
      <div className="border-t pt-2">
        <Disclosure label="What the server sent" json={params} />
        {result && <Disclosure label="What will be sent" json={result} />}
      </div>
    </Dialog>
  );
}
