import { DEFAULT_RUNS, MAX_RUNS } from '@mcp-inspect/calls';
import { t } from '@mcp-inspect/i18n/translate';
import { Plus } from 'lucide-react';
import { Labelled } from '../../ui/labelled.tsx';
import { Segmented } from '../../ui/segmented.tsx';
import { SmallButton } from '../form/small-button.tsx';
import { type CaseDraft, nameFromPrompt } from './case-draft.ts';
import { ExpectedCallFields } from './expected-call.tsx';
import { ToolChoices } from './tool-choices.tsx';

const CHOICES = ['calls', 'none', 'any'] as const;
const CHOICE_LABELS = { calls: t('Call these tools'), none: t('Call no tool'), any: t('Call any tool') };
const CHOICE_HINTS = {
  calls: t('Only the arguments that you fill in are compared.'),
  none: t('A run fails if the model calls any tool. Use this for a message that your server is not for.'),
  any: t('Only the forbidden tools and the answer are checked.'),
};

export function CaseFields({ draft, onChange }: { draft: CaseDraft; onChange(draft: CaseDraft): void }) {
  const { calls, choice } = draft;
  const set = (change: Partial<CaseDraft>) => onChange({ ...draft, ...change });
  const bind = (key: 'name' | 'prompt' | 'answer' | 'runs' | 'percent') => ({
    className: 'field',
    value: draft[key],
    onChange: ({ target }: { target: { value: string } }) => set({ [key]: target.value }),
  });
  return (
    <>
      <Labelled label={t('The user says')}>
        {(control) => (
          <textarea
            {...control}
            {...bind('prompt')}
            required
            rows={2}
            placeholder={t('What is the weather in Beijing?')}
          />
        )}
      </Labelled>
      <div className="space-y-1.5">
        <div className="flex items-center gap-3 font-medium">
          {t('The model should')}
          <Segmented
            label={t('The model should')}
            options={CHOICES}
            labels={CHOICE_LABELS}
            value={choice}
            onChange={(next) => set({ choice: next })}
          />
        </div>
        {choice === 'calls' &&
          calls.map((call, index) => (
            <ExpectedCallFields
              // biome-ignore lint/suspicious/noArrayIndexKey: calls have no id, and hold state only while focused
              key={index}
              call={call}
              position={index + 1}
              onChange={(next) => set({ calls: calls.with(index, next) })}
              onRemove={calls.length > 1 ? () => set({ calls: calls.toSpliced(index, 1) }) : undefined}
            />
          ))}
        <div className="flex items-center justify-between gap-2 text-xs text-muted">
          {CHOICE_HINTS[choice]}
          {choice === 'calls' && (
            <SmallButton icon={Plus} onClick={() => set({ calls: [...calls, { tool: '' }] })}>
              {t('Add a call')}
            </SmallButton>
          )}
        </div>
      </div>
      {choice !== 'none' && (
        <Labelled label={t('Forbidden tools')}>
          {(control) => <ToolChoices {...control} chosen={draft.never} onChange={(never) => set({ never })} />}
        </Labelled>
      )}
      <Labelled
        label={t('The answer contains')}
        hint={t('One text on each line. The model answers after a call only if you let that tool run.')}
      >
        {(control) => <textarea {...control} {...bind('answer')} rows={1} className="field field-sizing-content" />}
      </Labelled>
      <div className="grid grid-cols-[1fr_4.5rem_7rem] gap-3">
        <Labelled label={t('Name')}>
          {(control) => <input {...control} {...bind('name')} placeholder={nameFromPrompt(draft.prompt)} />}
        </Labelled>
        <Labelled label={t('Runs')}>
          {(control) => (
            <input
              {...control}
              {...bind('runs')}
              type="number"
              min={1}
              max={MAX_RUNS}
              placeholder={`${DEFAULT_RUNS}`}
            />
          )}
        </Labelled>
        <Labelled label={t('Must pass, in %')}>
          {(control) => (
            <input {...control} {...bind('percent')} type="number" min={0} max={100} step="any" placeholder="100" />
          )}
        </Labelled>
      </div>
    </>
  );
}
