import { t, translate } from '@mcp-inspect/i18n/translate';
import type { SamplingDraft } from '@mcp-inspect/inspector/contract';
import { draftFromJson } from '@mcp-inspect/schema';
import { Sparkles, Square } from 'lucide-react';
import { useEffect, useEffectEvent, useState } from 'react';
import { useSessionCall, useSessionValue } from '../../data/session.ts';
import { useQuery } from '../../data/use-query.ts';
import { Button } from '../../ui/button.tsx';
import { Notice, Spinner } from '../../ui/notice.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { ModelDestination } from '../model/destination.tsx';
import { ModelPicker } from '../model/model-picker.tsx';
import { useModelChoice, useModelsVersion } from '../model/use-model-choice.ts';
import type { SamplingReply } from './sampling-result.ts';

const PREVIEW_LENGTH = 300;

const replyOf = ({ text, model, calls, stopReason }: SamplingDraft): SamplingReply => ({
  text,
  model,
  stopReason: stopReason === 'length' ? 'maxTokens' : undefined,
  toolUses: calls.map(({ id, name, arguments: json }) => ({
    id,
    name,
    input: draftFromJson('{}', json.trim() || '{}'),
  })),
});

function outcomeText({ text, calls, stopReason }: SamplingDraft): string {
  if (stopReason === 'length') return t('The draft was cut at the token limit.');
  if (stopReason === 'filtered') return t('The model or its provider refused to answer.');
  return text || calls.length > 0 ? t('Check the draft, then send it.') : t('The model’s answer was empty.');
}

interface ModelDraftProps {
  question: number;
  reply: SamplingReply;
  onReply(reply: SamplingReply): void;
}

/** Lets a model fill in the reply to a sampling request. */
export function ModelDraft({ question, reply, onReply }: ModelDraftProps) {
  const call = useSessionCall();
  const { choice } = useModelChoice();
  const lastSeq = useSessionValue(({ overview }) => overview.lastSeq);
  const { data: draft } = useQuery('samplingDraft', { question }, `${lastSeq} ${useModelsVersion()}`);
  const [taken, setTaken] = useState<{ draft: SamplingDraft; before: SamplingReply; after: string }>();
  const discard = () => attempt(() => call('discardSamplingDraft', { question }));

  const finishedId = draft && !draft.isRunning && !draft.failure ? draft.id : undefined;
  const take = useEffectEvent(() => {
    if (!draft) return;
    const drafted = replyOf(draft);
    // Undo leads back to the user's own words, past any drafts that were left as they came.
    const before = taken?.after === JSON.stringify(reply) ? taken.before : reply;
    setTaken({ draft, before, after: JSON.stringify(drafted) });
    onReply(drafted);
    void discard();
  });
  useEffect(() => {
    if (finishedId) take();
  }, [finishedId]);

  function start() {
    if (choice) void attempt(() => call('draftSampling', { question, choice }));
  }

  function undo() {
    if (taken) onReply(taken.before);
    setTaken(undefined);
  }

  const failure = draft?.failure;
  return (
    <section aria-label={t('Draft by a model')} className="space-y-2 rounded-md bg-panel p-2.5">
      <div className="flex items-center gap-2">
        {!choice && <p className="flex-1 text-muted">{t('A model can draft the reply for you.')}</p>}
        <ModelPicker disabled={draft?.isRunning} />
        {choice && (
          <Button
            className="ml-auto"
            icon={draft?.isRunning ? Square : Sparkles}
            onClick={draft?.isRunning ? discard : start}
          >
            {draft?.isRunning ? t('Stop') : t('Draft the reply')}
          </Button>
        )}
      </div>
      <ModelDestination choice={choice} />
      {draft?.isRunning && (
        <p className="flex gap-1.5 text-xs wrap-anywhere text-muted">
          <Spinner />
          {draft.text.slice(-PREVIEW_LENGTH) || t('Waiting for the model…')}
        </p>
      )}
      <div role="status" className="empty:hidden">
        {failure && (
          <Notice tone="bad" title={translate(failure.cause)}>
            {failure.fix && translate(failure.fix)}
          </Notice>
        )}
        {taken && !draft?.isRunning && (
          <p>
            {!failure && outcomeText(taken.draft)}{' '}
            <button type="button" className="link" onClick={undo}>
              {t('Undo')}
            </button>
          </p>
        )}
      </div>
    </section>
  );
}
