import { describeSyntaxProblem, findSyntaxProblem } from '@mcp-inspect/json/syntax';
import { type Decision, type HeldFrame, MAX_DELAY_MS } from '@mcp-inspect/tap/breakpoints/decision';
import { Ban, Play, Reply, Timer, Undo2 } from 'lucide-react';
import { type KeyboardEvent, useState } from 'react';
import { useSessionCall, useSessionValue } from '../../data/session.ts';
import { useQuery } from '../../data/use-query.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { CodeEditor } from '../../ui/code-editor.tsx';
import { isSendKey } from '../../ui/keys.ts';
import { EmptyState } from '../../ui/notice.tsx';
import { Segmented } from '../../ui/segmented.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { Direction } from '../log/direction.tsx';
import { destinationOf, heldTitle } from './held-labels.ts';
import { asSent, type Mode, useHeldText } from './use-held-text.ts';

const MODES: Mode[] = ['Frame', 'Answer with a result', 'Answer with an error'];
const MAX_EDITED = 2_000_000;

function DelayButton({ disabled, onDelay }: { disabled: boolean; onDelay(delayMs: number): void }) {
  const [seconds, setSeconds] = useState('5');
  return (
    <span className="flex shrink-0 items-center gap-1">
      <Button icon={Timer} disabled={disabled} onClick={() => onDelay(Number(seconds) * 1000)}>
        Delay
      </Button>
      <input
        type="number"
        aria-label="Delay in seconds"
        min={0}
        max={MAX_DELAY_MS / 1000}
        step="any"
        value={seconds}
        onChange={(event) => setSeconds(event.target.value)}
        className="field w-14"
      />
      <span className="text-muted">s</span>
    </span>
  );
}

function Decide({ frame, original }: { frame: HeldFrame; original: string }) {
  const call = useSessionCall();
  const isTap = useSessionValue(({ tap }) => tap !== undefined);
  const [mode, setMode] = useState<Mode>('Frame');
  const isTooLarge = original.length > MAX_EDITED && mode === 'Frame';
  const { text, isEdited, setText } = useHeldText(frame, isTooLarge ? '' : original, mode);
  const syntax = isTooLarge ? undefined : findSyntaxProblem(text);
  const answers = mode !== 'Frame';

  const decide = (decision: Decision) => attempt(() => call('decideHeld', { hold: frame.hold, decision }));
  const send = () =>
    decide(answers || isEdited ? { action: answers ? 'answer' : 'edit', text: asSent(text) } : { action: 'continue' });
  function sendOnShortcut(event: KeyboardEvent): void {
    if (!isSendKey(event.nativeEvent)) return;
    event.preventDefault();
    event.stopPropagation();
    void send();
  }

  let hint = isTap ? "The host's own timeout keeps running." : 'Our timeouts wait meanwhile.';
  if (answers) hint = `The ${destinationOf(frame)} never sees the request.`;
  if (syntax) hint = `Not JSON: ${describeSyntaxProblem(syntax)}. It can still be sent.`;
  return (
    <section aria-label="Held frame" className="flex h-full flex-col" onKeyDownCapture={sendOnShortcut}>
      <div className="toolbar">
        <Direction from={frame.from} />
        <h2 className="truncate font-mono font-semibold">{heldTitle(frame)}</h2>
        <span className="mr-auto shrink-20 truncate text-xs text-muted">on its way to the {destinationOf(frame)}</span>
        {isEdited && <IconButton label="Undo your changes" icon={Undo2} onClick={() => setText(undefined)} />}
        {frame.kind === 'request' && <Segmented<Mode> label="Write" options={MODES} value={mode} onChange={setMode} />}
      </div>
      <div className="min-h-0 flex-1 overflow-auto p-2">
        {isTooLarge ? (
          <EmptyState title="Too large to edit here">The limit is 2 MB. Its row in the log shows it.</EmptyState>
        ) : (
          <CodeEditor
            key={mode}
            autoFocus={document.activeElement === document.body}
            value={text}
            onChange={setText}
            label={answers ? 'Answer' : 'Frame to send'}
          />
        )}
      </div>
      <div className="flex min-h-10 shrink-0 items-center gap-2 border-t px-3 py-1">
        <Button icon={Ban} onClick={() => decide({ action: 'drop' })}>
          Drop
        </Button>
        <DelayButton disabled={answers || isEdited} onDelay={(delayMs) => decide({ action: 'delay', delayMs })} />
        <p className={`line-clamp-2 min-w-0 flex-1 text-right text-xs ${syntax ? 'text-warn' : 'text-muted'}`}>
          {hint}
        </p>
        <Button variant="primary" icon={answers ? Reply : Play} title="Ctrl+Enter" onClick={send}>
          {answers ? 'Send the answer' : isEdited ? 'Continue with the edit' : 'Continue'}
        </Button>
      </div>
    </section>
  );
}

export function HeldEditor({ frame }: { frame: HeldFrame }) {
  const { data, error } = useQuery('heldText', { hold: frame.hold });
  if (data === undefined) return <EmptyState title={error ?? 'Reading the frame…'} />;
  return <Decide frame={frame} original={data} />;
}
