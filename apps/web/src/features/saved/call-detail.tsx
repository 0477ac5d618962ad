import type { CallResult, Check } from '@mcp-inspect/calls/expect';
import type { SavedCall } from '@mcp-inspect/calls/file';
import { withoutMargin } from '@mcp-inspect/calls/margin';
import { clip } from '@mcp-inspect/json/text';
import { Check as CheckIcon, Pencil, Play, Trash2, X } from 'lucide-react';
import { useState } from 'react';
import { useSessionCall } from '../../data/session.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { CodeEditor } from '../../ui/code-editor.tsx';
import { ColouredJson } from '../../ui/coloured-json.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Notice } from '../../ui/notice.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { SourceDialog } from './source-dialog.tsx';

const SHOWN_SOURCE = 20_000;

function EditDialog({ was, onClose }: { was: string; onClose(): void }) {
  const call = useSessionCall();
  const [source, setSource] = useState(() => withoutMargin(was));
  return (
    <SourceDialog
      title="Edit saved call"
      wide
      note="${name} is a captured value, ${env:NAME} a variable of the environment, and $${ a literal ${."
      save={() => call('replaceCall', { was, source })}
      onClose={onClose}
    >
      <CodeEditor label="The call as JSON" autoFocus value={source} onChange={setSource} />
    </SourceDialog>
  );
}

function Checks({ checks }: { checks: Check[] }) {
  return (
    <table aria-label="Expected against actual" className="w-full table-fixed text-left align-top">
      <thead className="caption">
        <tr className="*:pb-1 *:pl-2 *:font-semibold">
          <th className="w-[42%]">Check</th>
          <th>Expected</th>
          <th>Actual</th>
        </tr>
      </thead>
      <tbody className="wire">
        {checks
          .toSorted((a, b) => Number(a.passed) - Number(b.passed))
          .map(({ what, expected, actual, passed }) => {
            const Icon = passed ? CheckIcon : X;
            return (
              <tr key={what + expected} className={`border-t align-top *:py-0.5 *:pl-2 ${passed ? '' : 'bg-bad-soft'}`}>
                <td className="flex gap-1.5">
                  <Icon
                    size={14}
                    role="img"
                    aria-label={passed ? 'passed' : 'failed'}
                    className={`mt-0.75 shrink-0 ${passed ? 'text-ok' : 'text-bad'}`}
                  />
                  {what}
                </td>
                <td>{expected}</td>
                <td className={passed ? 'text-muted' : 'text-bad'}>{actual}</td>
              </tr>
            );
          })}
      </tbody>
    </table>
  );
}

function RemoveDialog({ saved, onClose }: { saved: SavedCall; onClose(): void }) {
  const call = useSessionCall();
  const remove = () => attempt(() => call('removeCall', { was: saved.source })).then(onClose);
  const actions = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" className="bg-bad!" onClick={remove}>
        Remove
      </Button>
    </>
  );
  return (
    <Dialog title={`Remove “${saved.name}”?`} actions={actions} onClose={onClose}>
      <p>
        It is taken out of the file. {saved.capture.length > 0 && 'Calls that use what it captures will no longer run.'}
      </p>
    </Dialog>
  );
}

interface CallDetailProps {
  saved: SavedCall;
  result?: CallResult;
  /** Absent while nothing can be sent. */
  run?(): void;
}

export function CallDetail({ saved, result, run }: CallDetailProps) {
  const [dialog, setDialog] = useState<{ edit?: SavedCall; remove?: SavedCall }>({});
  const close = () => setDialog({});
  return (
    <section aria-label="Selected call" className="flex h-full flex-col">
      <div className="toolbar gap-1 pr-2">
        <h2 className="min-w-0 flex-1 truncate font-semibold">{saved.name}</h2>
        <IconButton label="Edit call" icon={Pencil} onClick={() => setDialog({ edit: saved })} />
        <IconButton label="Remove call" icon={Trash2} onClick={() => setDialog({ remove: saved })} />
        <Button icon={Play} disabled={!run} onClick={run} aria-keyshortcuts="Control+Enter Meta+Enter">
          Run
        </Button>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <div tabIndex={0} className="min-h-0 flex-1 space-y-3 overflow-y-auto p-3">
        {result?.reason && (
          <Notice tone="warn" title="Not run">
            <p className="whitespace-pre-wrap">{result.reason}</p>
          </Notice>
        )}
        {result && result.checks.length > 0 && <Checks checks={result.checks} />}
        <div>
          <h3 className="caption mb-1">In the file, at line {saved.line}</h3>
          <pre className="wire rounded-md bg-panel p-2">
            <ColouredJson text={clip(withoutMargin(saved.source), SHOWN_SOURCE)} />
          </pre>
        </div>
      </div>
      {dialog.edit && <EditDialog was={dialog.edit.source} onClose={close} />}
      {dialog.remove && <RemoveDialog saved={dialog.remove} onClose={close} />}
    </section>
  );
}
