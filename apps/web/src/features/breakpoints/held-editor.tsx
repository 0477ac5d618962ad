import { t } from '@mcp-inspect/i18n/translate';
import { describeSyntaxProblem, findSyntaxProblem } from '@mcp-inspect/json';
import { type Decision, decisionOfText, type HeldFrame, type HeldMode, MAX_DELAY_MS } from '@mcp-inspect/tap/browser';
import { Ban, Play, Reply, Timer, Undo2 } from 'lucide-react';
import { type KeyboardEvent, useState } from 'react';
import { useDraftsLoaded } from '../../data/drafts.ts';
import { useIsTap, useSessionCall } from '../../data/session.ts';
import { useQuery } from '../../data/use-query.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { CodeEditor } from '../../ui/code-editor.tsx';
import { isSendKey } from '../../ui/keys.ts';
import { EmptyState, Loading, Notice } from '../../ui/notice.tsx';
import { Segmented } from '../../ui/segmented.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { Direction } from '../log/direction.tsx';
import { heldTitle } from './held-labels.ts';
import { useHeldText } from './use-held-text.ts';

const MODE_LABELS: Record<HeldMode, string> = {
  frame: t('Frame'),
  result: t('Answer with a result'),
  error: t('Answer with an error'),
};

function DelayButton({ disabled, onDelay }: { disabled: boolean; onDelay(delayMs: number): void }) {
  const [seconds, setSeconds] = useState('5');
  return (
    <span className="flex shrink-0 items-center gap-1">
      <Button icon={Timer} disabled={disabled} onClick={() => onDelay(Number(seconds) * 1000)}>
        {t('Delay')}
      </Button>
      <input
        type="number"
        aria-label={t('Delay in seconds')}
        min={0}
        max={MAX_DELAY_MS / 1000}
        step="any"
        value={seconds}
        onChange={(event) => setSeconds(event.target.value)}
        className="field w-14"
      />
      <span className="text-muted">
        {
          // Translators: the unit after a number of seconds.
          t('s')
        }
      </span>
    </span>
  );
}

function FrameEditor({ frame, original }: { frame: HeldFrame; original: string }) {
  const call = useSessionCall();
  const isTap = useIsTap();
  const { mode, text, isEdited, isTooLarge, setMode, setText, discardDraft } = useHeldText(frame, original);
  const syntaxProblem = isTooLarge ? undefined : findSyntaxProblem(text);
  const isAnswer = mode !== 'frame';
  const isToServer = frame.from === 'client';

  const decide = (decision: Decision) =>
    attempt(() => call('decideHeld', { hold: frame.hold, decision }).then(discardDraft));
  const send = () => decide(isAnswer || isEdited ? decisionOfText(mode, text) : { action: 'continue' });
  function sendOnShortcut(event: KeyboardEvent): void {
    if (!isSendKey(event.nativeEvent)) return;
    event.preventDefault();
    event.stopPropagation();
    void send();
  }

  let hint = isTap ? t("The host's own timeout keeps running.") : t('Timeouts are paused while the frame is held.');
  if (isAnswer) hint = isToServer ? t('The server never sees the request.') : t('The client never sees the request.');
  if (syntaxProblem)
    hint = t('Not JSON: {problem}. It can still be sent.', { problem: describeSyntaxProblem(syntaxProblem) });
  return (
    <section aria-label={t('Held frame')} className="flex h-full flex-col" onKeyDownCapture={sendOnShortcut}>
      <div className="toolbar h-auto min-h-9 flex-wrap gap-y-1 py-1">
        <Direction from={frame.from} />
        <h2 className="max-w-4/5 truncate font-mono font-semibold">{heldTitle(frame)}</h2>
        <span className="mr-auto truncate text-xs text-muted">
          {isToServer ? t('on its way to the server') : t('on its way to the client')}
        </span>
        {isEdited && <IconButton label={t('Undo your changes')} icon={Undo2} onClick={() => setText(undefined)} />}
        {frame.kind === 'request' && (
          <Segmented<HeldMode>
            label={t('Write')}
            options={['frame', 'result', 'error']}
            labels={MODE_LABELS}
            value={mode}
            onChange={setMode}
          />
        )}
      </div>
      <div className="min-h-0 flex-1 space-y-2 overflow-auto p-2">
        {frame.isCancelled && (
          <Notice tone="warn" title={t('Its sender has stopped waiting')}>
            {t(
              'It is dropped when you choose Continue all or close the page. If you send it from here, it still runs.',
            )}
          </Notice>
        )}
        {isTooLarge ? (
          <EmptyState title={t('Too large to edit here')}>
            {t('The limit is 2 MB. Open the frame in the log to read it.')}
          </EmptyState>
        ) : (
          <CodeEditor
            key={mode}
            autoFocus={document.activeElement === document.body}
            value={text}
            onChange={setText}
            label={isAnswer ? t('Answer') : t('Frame to send')}
          />
        )}
      </div>
      <div className="@container flex min-h-10 shrink-0 flex-wrap items-center gap-x-2 gap-y-1 border-t px-3 py-1">
        <Button variant={frame.isCancelled ? 'primary' : 'plain'} icon={Ban} onClick={() => decide({ action: 'drop' })}>
          {t('Drop')}
        </Button>
        <DelayButton disabled={isAnswer || isEdited} onDelay={(delayMs) => decide({ action: 'delay', delayMs })} />
        <p
          className={`line-clamp-2 min-w-0 flex-1 text-right text-xs @max-xl:order-first @max-xl:basis-full ${syntaxProblem ? 'text-warn' : 'text-muted'}`}
        >
          {hint}
        </p>
        <Button
          variant={frame.isCancelled ? 'plain' : 'primary'}
          icon={isAnswer ? Reply : Play}
          title="Ctrl+Enter"
          className="ml-auto"
          onClick={send}
        >
          {isAnswer ? t('Send the answer') : isEdited ? t('Continue with the edit') : t('Continue')}
        </Button>
      </div>
    </section>
  );
}

export function HeldEditor({ frame }: { frame: HeldFrame }) {
  const { data, error } = useQuery('heldText', { hold: frame.hold });
  const draftsLoaded = useDraftsLoaded();
  if (data === undefined || !draftsLoaded) return <Loading error={error}>{t('Reading the frame…')}</Loading>;
  return <FrameEditor frame={frame} original={data} />;
}
