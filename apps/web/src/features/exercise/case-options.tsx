import { type CaseOptions, DEFAULT_CASES, MAX_CASES, MAX_SEED } from '@mcp-inspect/calls';
import { t } from '@mcp-inspect/i18n/translate';
import { useDraft } from '../../data/drafts.ts';
import { draftKey, type EntryDraft, prepareRequest, schemaOf } from '../../data/entry-draft.ts';
import type { EntryId } from '../../data/entry-id.ts';

/** The options as the user typed them. They are stored as a draft, so do not rename these members. */
interface OptionsDraft {
  seed?: string;
  most?: string;
  fromForm?: boolean;
}

const useOptionsDraft = (entry: EntryId) => useDraft<OptionsDraft>(`exercise ${entry.id}`);

function clampInput(typed: string | undefined, min: number, max: number, fallback: number): number {
  return typed ? Math.max(min, Math.min(max, Math.trunc(Number(typed)))) : fallback;
}

/** Returns the options, or the problem with the form's arguments. */
export function useCaseOptions(entry: EntryId, definition: string): CaseOptions | string {
  const [{ seed, most, fromForm } = {}] = useOptionsDraft(entry);
  const [form] = useDraft<EntryDraft>(draftKey(entry));
  const { args, problem } = fromForm ? prepareRequest(entry, schemaOf(entry, definition), form) : {};
  return (
    problem ?? {
      seed: clampInput(seed, 0, MAX_SEED, DEFAULT_CASES.seed),
      most: clampInput(most, 1, MAX_CASES, DEFAULT_CASES.most),
      usual: args,
    }
  );
}

export function CaseOptionsBar({ entry, disabled }: { entry: EntryId; disabled: boolean }) {
  const [draft = {}, setDraft] = useOptionsDraft(entry);
  const numberField = (key: 'seed' | 'most', label: string, min: number, max: number) => (
    <label className="flex items-center gap-1.5">
      {label}
      <input
        type="number"
        {...{ min, max }}
        className="field min-h-6 w-16 text-ink"
        placeholder={String(DEFAULT_CASES[key])}
        value={draft[key] ?? ''}
        onChange={(event) => setDraft({ ...draft, [key]: event.target.value })}
      />
    </label>
  );
  return (
    <fieldset disabled={disabled} className="toolbar min-w-0 gap-3 text-xs whitespace-nowrap text-muted">
      {numberField('most', t('At most'), 1, MAX_CASES)}
      {numberField('seed', t('Seed'), 0, MAX_SEED)}
      <label
        className="flex min-w-0 items-center gap-1.5"
        title={t('Use this when the tool needs real values, such as an id that exists')}
      >
        <input
          type="checkbox"
          checked={draft.fromForm ?? false}
          onChange={() => setDraft({ ...draft, fromForm: !draft.fromForm })}
        />
        <span className="truncate">{t('Start from the form’s arguments')}</span>
      </label>
    </fieldset>
  );
}
