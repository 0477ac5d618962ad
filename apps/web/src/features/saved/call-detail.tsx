import type { CallResult, Check, SavedCall } from '@mcp-inspect/calls';
import { withoutIndent } from '@mcp-inspect/calls';
import { sentenceGap, t, translate } from '@mcp-inspect/i18n/translate';
import { clip, stringAt } from '@mcp-inspect/json';
import { Check as CheckIcon, Pencil, Play, Trash2, X } from 'lucide-react';
import { useState } from 'react';
import { showSavedCall } from '../../data/saved-calls.ts';
import { useSessionCall } from '../../data/session.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { CodeEditor } from '../../ui/code-editor.tsx';
import { ColouredJson } from '../../ui/coloured-json.tsx';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { Notice } from '../../ui/notice.tsx';
import { RemoveConfirmation } from '../../ui/remove-confirmation.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { useOtherConnectionText } from './other-connection.tsx';

const MAX_SHOWN_LENGTH = 20_000;

const REFERENCE_SAMPLES = { captured: `\${name}`, variable: `\${env:NAME}`, escaped: '$${', literal: '${' };

function EditDialog({ original, onClose }: { original: string; onClose(): void }) {
  const call = useSessionCall();
  const [source, setSource] = useState(() => withoutIndent(original));
  async function save() {
    await call('replaceCall', { was: original, source });
    showSavedCall(stringAt(source, ['name']), { replace: true });
  }
  return (
    <FormDialog
      title={t('Edit saved call')}
      wide
      note={t(
        '{captured} is a captured value, {variable} is an environment variable, and {escaped} is a literal {literal}.',
        REFERENCE_SAMPLES,
      )}
      submit={save}
      onClose={onClose}
    >
      <CodeEditor label={t('The call as JSON')} autoFocus value={source} onChange={setSource} />
    </FormDialog>
  );
}

function CheckItem({ check: { what, expected, actual, passed } }: { check: Check }) {
  const Icon = passed ? CheckIcon : X;
  return (
    <li className={`flex gap-1.5 px-2 py-1 ${passed ? '' : 'bg-bad-soft'}`}>
      <Icon
        size={14}
        role="img"
        aria-label={passed ? t('passed') : t('failed')}
        className={`mt-0.75 shrink-0 ${passed ? 'text-ok' : 'text-bad'}`}
      />
      {passed ? (
        <p className="wire min-w-0">
          {what} <span className="text-muted">{translate(what.startsWith('capture ') ? actual : expected)}</span>
        </p>
      ) : (
        <div className="min-w-0">
          <p className="wire font-semibold">{what}</p>
          <dl className="grid grid-cols-[auto_minmax(0,1fr)] items-baseline gap-x-3 text-xs">
            <dt>{t('Expected')}</dt>
            <dd className="wire">{translate(expected)}</dd>
            <dt>{t('Actual')}</dt>
            <dd className="wire text-bad">{translate(actual)}</dd>
          </dl>
        </div>
      )}
    </li>
  );
}

function Checks({ checks }: { checks: Check[] }) {
  return (
    <ul aria-label={t('Expected against actual')} className="divide-y overflow-hidden rounded-md border">
      {checks
        .toSorted((a, b) => Number(a.passed) - Number(b.passed))
        .map((check, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: checks have no id, and hold no state
          <CheckItem key={index} check={check} />
        ))}
    </ul>
  );
}

function RemoveDialog({ saved, onClose }: { saved: SavedCall; onClose(): void }) {
  const call = useSessionCall();
  const remove = () => attempt(() => call('removeCall', { was: saved.source })).then(onClose);
  return (
    <RemoveConfirmation name={saved.name} onRemove={remove} onClose={onClose}>
      {t('The call is removed from the file.')}
      {sentenceGap()}
      {saved.capture.length > 0 && t('Calls that use what it captures will no longer run.')}
    </RemoveConfirmation>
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
  const otherConnectionText = useOtherConnectionText(saved.session);
  return (
    <section aria-label={t('Selected call')} className="flex h-full flex-col">
      <div className="toolbar gap-1 pr-2">
        <h2 className="min-w-0 flex-1 truncate font-semibold">{saved.name}</h2>
        <IconButton label={t('Edit call')} icon={Pencil} onClick={() => setDialog({ edit: saved })} />
        <IconButton label={t('Remove call')} icon={Trash2} onClick={() => setDialog({ remove: saved })} />
        <Button icon={Play} disabled={!run} onClick={run} aria-keyshortcuts="Control+Enter Meta+Enter">
          {t('Run')}
        </Button>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <div tabIndex={0} className="min-h-0 flex-1 space-y-3 overflow-y-auto p-3">
        {result?.reason && (
          <Notice tone="warn" title={t('Not run')}>
            <p className="whitespace-pre-wrap">{translate(result.reason)}</p>
          </Notice>
        )}
        {result && result.checks.length > 0 && <Checks checks={result.checks} />}
        {otherConnectionText && <Notice>{otherConnectionText}</Notice>}
        <div>
          <h3 className="caption mb-1">{t('In the file, at line {line}', { line: saved.line })}</h3>
          <pre className="wire rounded-md bg-panel p-2">
            <ColouredJson text={clip(withoutIndent(saved.source), MAX_SHOWN_LENGTH)} />
          </pre>
        </div>
      </div>
      {dialog.edit && <EditDialog original={dialog.edit.source} onClose={close} />}
      {dialog.remove && <RemoveDialog saved={dialog.remove} onClose={close} />}
    </section>
  );
}
