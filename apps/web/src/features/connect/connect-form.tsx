import { t } from '@mcp-inspect/i18n/translate';
import type { Target } from '@mcp-inspect/protocol';
import { MASK } from '@mcp-inspect/protocol';
import { ArrowRight } from 'lucide-react';
import { type FormEvent, type KeyboardEvent, type RefObject, useState } from 'react';
import { Button } from '../../ui/button.tsx';
import { isComposing } from '../../ui/keys.ts';
import { Labelled } from '../../ui/labelled.tsx';
import { Notice } from '../../ui/notice.tsx';
import { explainShellSyntax } from './command-line.ts';
import { GivenConfig } from './given-config.tsx';
import {
  EMPTY_FORM,
  FieldError,
  isConfigText,
  looksLikeUrl,
  readTarget,
  type TargetForm,
  useTargetForm,
} from './target-form.ts';
import { TargetOptions } from './target-options.tsx';
import { TargetPreview } from './target-preview.tsx';

const FOOTER_CLASSES = 'rounded-b-xl border-t bg-panel p-4';
const EXAMPLES = ['python server.py', 'node build/index.js', 'http://localhost:8000/mcp'];

function tryReadTarget(form: TargetForm, platform: string): { target?: Target; error?: FieldError } {
  try {
    return { target: readTarget(form, platform) };
  } catch (error) {
    if (error instanceof FieldError) return { error };
    throw error;
  }
}

function Examples({ onPick }: { onPick(line: string): void }) {
  return (
    <div className="flex flex-wrap items-center gap-1.5">
      {t('For example')}
      {EXAMPLES.map((line) => (
        <button
          key={line}
          type="button"
          onClick={() => onPick(line)}
          className="wire min-h-6 rounded border px-1.5 hover:bg-hover"
        >
          {line}
        </button>
      ))}
    </div>
  );
}

interface ConnectFormProps {
  platform: string;
  lineRef: RefObject<HTMLTextAreaElement | null>;
  busy: boolean;
  /** Whether the proxy still has the real values of masked secrets. */
  proxyHasSecrets: boolean;
  onConnect(target: Target): void;
}

export function ConnectForm({ platform, lineRef, busy, proxyHasSecrets, onConnect }: ConnectFormProps) {
  const form = useTargetForm();
  const [submitted, setSubmitted] = useState<TargetForm>();
  const isConfig = isConfigText(form.line);
  const { target, error } = isConfig ? {} : tryReadTarget(form, platform);
  const isMasked = JSON.stringify(target ?? '').includes(MASK);
  const lacksSecrets = isMasked && !proxyHasSecrets;
  const shellAdvice = isConfig || looksLikeUrl(form.line) ? undefined : explainShellSyntax(form.line, platform);
  // Show an error only after a submit, not while the user is typing.
  const shownError = submitted === form ? error : undefined;
  const setLine = (line: string) => {
    useTargetForm.setState({ line });
    lineRef.current?.focus();
  };
  const hint = isConfig ? (
    t('This is a config. Click a server below to start it.')
  ) : target ? (
    <TargetPreview target={target} />
  ) : form.line.trim() ? (
    error?.message
  ) : (
    <Examples onPick={setLine} />
  );

  function submit(event: FormEvent) {
    event.preventDefault();
    setSubmitted(form);
    if (target && !lacksSecrets && !busy) onConnect(target);
  }
  const submitOnEnter = (event: KeyboardEvent) =>
    event.key === 'Enter' && !isConfig && !event.shiftKey && !isComposing(event.nativeEvent) && submit(event);

  return (
    <div className="rounded-xl border border-edge bg-surface shadow-sm">
      <form aria-label={t('Connect')} onSubmit={submit}>
        <div className="space-y-3 p-4">
          <Labelled
            label={t('Command or URL')}
            hint={<div className="flex min-h-7 items-center">{hint}</div>}
            error={shownError?.field === 'line' ? shownError.message : undefined}
          >
            {(control) => (
              <div className="flex items-start gap-2">
                <textarea
                  {...control}
                  ref={lineRef}
                  rows={1}
                  spellCheck={false}
                  autoCapitalize="off"
                  placeholder={t('The command that starts your server, its URL, or a pasted config')}
                  value={form.line}
                  onChange={(event) => setLine(event.target.value)}
                  onKeyDown={submitOnEnter}
                  className="field field-sizing-content max-h-40 min-h-9 flex-1 resize-none px-3 py-1.75 font-mono"
                />
                <Button
                  type="submit"
                  variant="primary"
                  hidden={isConfig}
                  disabled={busy || lacksSecrets}
                  className="h-9! px-4!"
                >
                  {t('Connect')} <ArrowRight size={14} aria-hidden />
                </Button>
              </div>
            )}
          </Labelled>
          {shellAdvice && <Notice tone="warn">{shellAdvice}</Notice>}
          {lacksSecrets && (
            <Notice tone="warn">
              {t('Secrets are never stored. Replace each {mask} with its value.', { mask: MASK })}
            </Notice>
          )}
          {isMasked && proxyHasSecrets && (
            <Notice>{t('Leave {mask} unchanged to keep the current value.', { mask: MASK })}</Notice>
          )}
        </div>
        {!isConfig && (
          <div className={FOOTER_CLASSES}>
            <TargetOptions error={shownError} />
          </div>
        )}
      </form>
      {/* Outside the form, because a server may ask for its values in a form of its own. */}
      {isConfig && (
        <div className={FOOTER_CLASSES}>
          <GivenConfig source={{ text: form.line }} onStarted={() => useTargetForm.setState(EMPTY_FORM)} />
        </div>
      )}
    </div>
  );
}
