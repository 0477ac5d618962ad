import { t } from '@mcp-inspect/i18n/translate';
import type { CallView, ChatDecision } from '@mcp-inspect/inspector/contract';
import { describeSyntaxProblem, findSyntaxProblem, typeOf } from '@mcp-inspect/json';
import { Play } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { useSessionCall, useSessionId } from '../../data/session.ts';
import { Button } from '../../ui/button.tsx';
import { CodeEditor } from '../../ui/code-editor.tsx';
import { isSendKey } from '../../ui/keys.ts';
import { attempt } from '../../ui/toasts.tsx';
import { allowTool, useEdit } from './chat-state.ts';

/** The next call's buttons appear where the last call's were. They wait, so that a second click cannot hit them. */
const ENABLE_AFTER_MS = 500;

interface Reply {
  mode?: 'edit' | 'answer';
  arguments?: string;
  answer?: string;
  isError?: boolean;
}

function problemOf(text: string): string | undefined {
  const syntax = findSyntaxProblem(text);
  if (syntax) return t('The arguments are not JSON yet: {problem}.', { problem: describeSyntaxProblem(syntax) });
  return typeOf(text.trim()) === 'object' ? undefined : t('The arguments must be a JSON object.');
}

/** The user's choices for a call that waits. Give it the call's id as its `key`. */
export function DecisionBar({ id, call: { tool, check, arguments: written } }: { id: number; call: CallView }) {
  const session = useSessionId();
  const call = useSessionCall();
  const [reply = {}, setReply] = useEdit<Reply>(`call ${id}`);
  const { mode, arguments: edited = written, answer = '', isError } = reply;
  const change = (next: Reply) => setReply({ ...reply, ...next });
  const [isEnabled, setEnabled] = useState(false);
  const group = useRef<HTMLFieldSetElement>(null);
  useEffect(() => {
    // The last call's button had the focus. The group takes it, so Enter does nothing and Tab leads to Run.
    if (document.activeElement === document.body) group.current?.focus({ preventScroll: true });
    const timer = setTimeout(() => setEnabled(true), ENABLE_AFTER_MS);
    return () => clearTimeout(timer);
  }, []);

  async function decide(decision: ChatDecision) {
    if (!isEnabled) return;
    setEnabled(false);
    const isTaken = await attempt(async () => {
      const wasWaiting = await call('chatDecide', { call: id, decision });
      if (wasWaiting && tool && 'always' in decision) await allowTool(tool.session ?? session, tool.tool);
      return wasWaiting;
    });
    if (isTaken) setReply(undefined);
    else setEnabled(true);
  }
  const problem = mode === 'edit' ? problemOf(edited) : undefined;
  const submit = () =>
    problem ||
    decide(mode === 'edit' ? { action: 'edit', arguments: edited } : { action: 'answer', text: answer, isError });
  // Arguments that are not a JSON object cannot be sent, so running the call only tells the model why.
  const canRun = tool !== undefined && check?.fit !== 'malformed';

  return (
    <fieldset
      ref={group}
      data-decision
      tabIndex={-1}
      aria-label={t('Decide on this call')}
      onKeyDown={({ nativeEvent }) => mode && isSendKey(nativeEvent) && submit()}
      className="min-w-0 space-y-2 border-t bg-accent-soft outline-none px-2.5 py-2"
    >
      {mode === 'edit' && (
        <CodeEditor
          autoFocus
          label={t('Your arguments')}
          value={edited}
          onChange={(text) => change({ arguments: text })}
        />
      )}
      {mode === 'answer' && (
        <textarea
          // biome-ignore lint/a11y/noAutofocus: the user has just asked for this field
          autoFocus
          aria-label={t('Your answer')}
          placeholder={t('The model gets this text as the result. The server is not called.')}
          className="field wire block field-sizing-content max-h-48 min-h-12 w-full"
          value={answer}
          onChange={(event) => change({ answer: event.target.value })}
        />
      )}
      {problem && <p className="text-xs text-bad">{problem}</p>}
      <fieldset disabled={!isEnabled} className="flex min-w-0 flex-wrap items-center gap-1.5">
        {mode ? (
          <>
            <Button key="submit" variant="primary" disabled={problem !== undefined} onClick={submit}>
              {mode === 'edit' ? t('Run with these arguments') : t('Give this answer')}
            </Button>
            <Button onClick={() => change({ mode: undefined })}>{t('Back')}</Button>
            {mode === 'answer' && (
              <label className="ml-1 flex items-center gap-1.5">
                <input type="checkbox" checked={!!isError} onChange={() => change({ isError: !isError })} />
                {t('As an error')}
              </label>
            )}
          </>
        ) : (
          <>
            <Button variant="primary" icon={canRun ? Play : undefined} onClick={() => decide({ action: 'run' })}>
              {canRun ? t('Run') : t('Tell the model what is wrong')}
            </Button>
            <Button disabled={!tool} onClick={() => change({ mode: 'edit' })}>
              {t('Edit')}
            </Button>
            <Button onClick={() => change({ mode: 'answer' })}>{t('Answer by hand')}</Button>
            <Button onClick={() => decide({ action: 'refuse' })}>{t('Refuse')}</Button>
            {canRun && (
              <Button
                variant="quiet"
                className="ml-auto"
                title={t('Run this call, and later calls of this tool without asking. You can undo it under Setup.')}
                onClick={() => decide({ action: 'run', always: true })}
              >
                {t('Always allow')}
              </Button>
            )}
          </>
        )}
      </fieldset>
    </fieldset>
  );
}
