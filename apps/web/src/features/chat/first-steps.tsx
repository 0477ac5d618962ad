import { t } from '@mcp-inspect/i18n/translate';
import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { useDraftsLoaded } from '../../data/drafts.ts';
import { Button } from '../../ui/button.tsx';
import { ModelPicker } from '../model/model-picker.tsx';
import { useModelChoice } from '../model/use-model-choice.ts';
import { useMessageDraft } from './chat-state.ts';

const QUESTIONS = [t('What can you do with these tools?'), t('Show me what one of the tools returns.')];

function Step({
  number,
  isDone,
  title,
  children,
}: {
  number: number;
  isDone?: boolean;
  title: string;
  children: ReactNode;
}) {
  return (
    <li className="flex gap-2.5">
      <span
        aria-hidden
        className={`grid size-5 shrink-0 place-items-center rounded-full text-xs font-semibold ${isDone ? 'bg-ok-soft text-ok' : 'bg-accent-soft text-accent'}`}
      >
        {isDone ? <Check size={12} /> : number}
      </span>
      <div className="min-w-0 flex-1 space-y-1">
        <p className="font-medium">{title}</p>
        {children}
      </div>
    </li>
  );
}

/** An empty chat: the way from no model to a first question. */
export function FirstSteps() {
  const { choice } = useModelChoice();
  const [{ text }, change] = useMessageDraft();
  const isLoaded = useDraftsLoaded();
  function suggest(question: string) {
    change({ text: question });
    document.getElementById('chat-message')?.focus();
  }
  return (
    <div className="flex min-h-0 flex-1 overflow-y-auto p-3">
      <div className="m-auto max-w-2xl space-y-3">
        <h2 className="text-base font-semibold">{t('See how a model uses your server')}</h2>
        <ol className="space-y-2.5">
          <Step number={1} isDone={Boolean(choice)} title={t('Choose a model')}>
            <p className="text-muted">
              {t('Use a provider with your key, or a model on this computer. Nothing is sent to it until you ask.')}
            </p>
            {!choice && <ModelPicker isPrimary />}
          </Step>
          <Step number={2} title={t('Ask for something that your tools can do')}>
            <p className="text-muted">{t('Do not name the tool. The model must find it from its description.')}</p>
            {choice && isLoaded && !text && (
              <div className="flex flex-wrap gap-1.5">
                {QUESTIONS.map((question) => (
                  <Button key={question} className="text-xs" onClick={() => suggest(question)}>
                    {question}
                  </Button>
                ))}
              </div>
            )}
          </Step>
          <Step number={3} title={t('Check each call')}>
            <p className="text-muted">{t('A call waits for you to run it, unless you allow its tool under Setup.')}</p>
          </Step>
        </ol>
      </div>
    </div>
  );
}
