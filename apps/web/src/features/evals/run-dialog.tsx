import { DEFAULT_RUNS, MAX_RUNS } from '@mcp-inspect/calls';
import { t, translate } from '@mcp-inspect/i18n/translate';
import type { EvalPlan } from '@mcp-inspect/inspector/contract';
import { EVAL_LIMITS, type ModelChoice } from '@mcp-inspect/model';
import { X } from 'lucide-react';
import { useDraft } from '../../data/drafts.ts';
import { useCatalogVersion, useSessionCall, useSessionId } from '../../data/session.ts';
import { useQuery } from '../../data/use-query.ts';
import { IconButton } from '../../ui/button.tsx';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { Labelled } from '../../ui/labelled.tsx';
import { Notice } from '../../ui/notice.tsx';
import { ModelDestination } from '../model/destination.tsx';
import { ModelPicker } from '../model/model-picker.tsx';
import { findEndpoint, useModelChoice } from '../model/use-model-choice.ts';
import { ToolChoices } from './tool-choices.tsx';
import { evalsView, showCase, showReport } from './use-evals.ts';

/** Without `names`, all cases run. With `descriptions`, each runs with the server's wording and with these. */
export interface RunRequest {
  names?: string[];
  descriptions?: [tool: string, text: string][];
}

/** It is stored as a draft, so do not rename these members. */
interface OptionsDraft {
  /** The models beside the page's own. */
  others?: ModelChoice[];
  runs?: string;
}

function titleOf({ names, descriptions }: RunRequest): string {
  if (descriptions) return t('Try the new wording');
  return names?.length === 1 ? t('Run “{name}”', { name: names[0] ?? '' }) : t('Run all cases');
}

function describeSend({ requests: { min, max } }: EvalPlan): string {
  return min === max
    ? t('Send {count, plural, one {# request} other {# requests}}', { count: min })
    : t('Send {min} to {max} requests', { min, max });
}

function Models({ others, onChange }: { others: ModelChoice[]; onChange(others: ModelChoice[]): void }) {
  const { choice } = useModelChoice();
  const byAddress = new Map([choice, ...others].map((each) => [findEndpoint(each)?.name ?? '', each]));
  return (
    <fieldset className="min-w-0 space-y-1.5">
      <legend className="font-medium">{t('Models')}</legend>
      <div className="flex flex-wrap gap-1.5">
        <ModelPicker isPrimary />
        {others.map((other, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: an item keeps its place while its model is changed
          <div key={index} className="flex max-w-full">
            <ModelPicker value={other} onChange={(next) => onChange(others.with(index, next))} />
            <IconButton
              label={t('Leave out {model}', { model: other.model })}
              icon={X}
              onClick={() => onChange(others.toSpliced(index, 1))}
            />
          </div>
        ))}
        {choice && others.length + 1 < EVAL_LIMITS.models && (
          <ModelPicker placeholder={t('Add a model to compare')} onChange={(next) => onChange([...others, next])} />
        )}
      </div>
      {[...byAddress].map(([address, each]) => (
        <ModelDestination key={address} choice={each} />
      ))}
    </fieldset>
  );
}

/** Shows how many requests an eval sends, and where to, before it starts. */
export function RunDialog({ request, onClose }: { request: RunRequest; onClose(): void }) {
  const [call, session] = [useSessionCall(), useSessionId()];
  const { choice } = useModelChoice();
  const [draft = {}, setDraft] = useDraft<OptionsDraft>('eval-options');
  // Not a draft: a permission to run tools should not outlast its session.
  const allow = evalsView.useValue((state) => state.allow);
  const { others = [], runs = '' } = draft;
  const options = choice && { ...request, models: [choice, ...others], runs: runs ? Number(runs) : undefined, allow };
  const { data: plan, error } = useQuery('planEval', options, useCatalogVersion());

  async function start(chosen: NonNullable<typeof options>) {
    await call('startEval', chosen);
    showReport(undefined);
    if (!request.names) showCase(undefined, { replace: true });
  }

  return (
    <FormDialog
      title={titleOf(request)}
      note={
        plan
          ? t('{count, plural, one {# run} other {# runs}} in all. A retry adds a request.', { count: plan.runs })
          : t('Nothing is sent until you confirm.')
      }
      submitLabel={plan ? describeSend(plan) : t('Send')}
      submit={options && plan?.runs ? () => start(options) : undefined}
      onClose={onClose}
    >
      <div className="space-y-3">
        {request.descriptions && (
          <Notice tone="accent">
            {t('Each case runs with the server’s descriptions, and again with your wording of {tools}.', {
              tools: request.descriptions.map(([tool]) => tool).join(', '),
            })}
          </Notice>
        )}
        <Models others={others} onChange={(next) => setDraft({ ...draft, others: next })} />
        <Labelled
          label={t('Runs of each case')}
          hint={t('If blank, the case’s own number, or {count}. More runs can show a smaller difference.', {
            count: DEFAULT_RUNS,
          })}
        >
          {(control) => (
            <input
              {...control}
              type="number"
              min={1}
              max={MAX_RUNS}
              className="field w-20"
              value={runs}
              onChange={({ target }) => setDraft({ ...draft, runs: target.value })}
            />
          )}
        </Labelled>
        <Labelled
          label={t('Tools that really run')}
          hint={
            allow.length === 0
              ? t('None. Only the model’s first choice is judged, and no tool is called.')
              : t('Every run may call these on your server without asking, with all their side effects.')
          }
        >
          {(control) => (
            <ToolChoices {...control} chosen={allow} onChange={(next) => evalsView.set(session, { allow: next })} />
          )}
        </Labelled>
        {error && <Notice tone="bad" title={error} />}
        {plan?.warnings.map(({ name, text, isFatal }) => (
          <Notice
            key={`${name} ${translate(text)}`}
            tone="warn"
            title={isFatal ? t('“{name}” will not run', { name }) : name}
          >
            {translate(text)}
          </Notice>
        ))}
      </div>
    </FormDialog>
  );
}
