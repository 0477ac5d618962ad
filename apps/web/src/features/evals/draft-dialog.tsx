import { errorText } from '@mcp-inspect/i18n';
import { t, translate } from '@mcp-inspect/i18n/translate';
import { EVAL_LIMITS, type ModelChoice } from '@mcp-inspect/model';
import { useState } from 'react';
import { useSessionCall, useSessionId } from '../../data/session.ts';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { Labelled } from '../../ui/labelled.tsx';
import { ModelDestination } from '../model/destination.tsx';
import { ModelPicker } from '../model/model-picker.tsx';
import { useModelChoice } from '../model/use-model-choice.ts';
import { evalsView } from './use-evals.ts';

export function DraftDialog({ onClose }: { onClose(): void }) {
  const [call, session] = [useSessionCall(), useSessionId()];
  const { choice } = useModelChoice();
  const [count, setCount] = useState('');

  // A model may take minutes, so the dialog closes at once and a banner takes over.
  async function start(model: ModelChoice) {
    evalsView.set(session, { drafted: undefined });
    void call('draftEvals', { model, count: count ? Number(count) : undefined })
      .then(
        ({ added, rejected }) => ({ added: added.length, problems: rejected.map(translate) }),
        (error) => ({ added: 0, problems: [translate(errorText(error))] }),
      )
      .then((drafted) => evalsView.set(session, { drafted }));
  }

  return (
    <FormDialog
      title={t('Let a model draft cases')}
      note={t('Nothing is sent until you confirm.')}
      submitLabel={t('Draft cases')}
      submit={choice && (() => start(choice))}
      onClose={onClose}
    >
      <div className="space-y-3">
        <p>
          {t(
            'The model reads your tools’ definitions, and writes things that a user might say. Each case is marked as a draft until you accept it. No tool is called.',
          )}
        </p>
        <div className="space-y-0.5">
          <ModelPicker isPrimary />
          <ModelDestination choice={choice} />
        </div>
        <Labelled label={t('Number of cases')}>
          {(control) => (
            <input
              {...control}
              type="number"
              min={1}
              max={EVAL_LIMITS.drafts}
              className="field w-20"
              placeholder={String(EVAL_LIMITS.defaultDrafts)}
              value={count}
              onChange={({ target }) => setCount(target.value)}
            />
          )}
        </Labelled>
      </div>
    </FormDialog>
  );
}
