import { type CaseOptions, DEFAULT_CASES, MAX_CASES, MAX_SEED } from '@mcp-inspect/calls/exercise/options';
import { useDraft } from '../../data/drafts.ts';
import { draftKey, type EntryDraft, prepareRequest, schemaOf } from '../../data/entry-draft.ts';
import type { EntryId } from '../../data/entry-id.ts';

/** As typed. It is stored. */
interface OptionsDraft {
  seed?: string;
  most?: string;
  fromForm?: boolean;
}

const useOptionsDraft = (entry: EntryId) => useDraft<OptionsDraft>(`exercise ${entry.id}`);

function within(typed: string | undefined, least: number, most: number, fallback: number): number {
  return typed ? Math.max(least, Math.min(most, Math.trunc(Number(typed)))) : fallback;
}

/** The options, or why there are none. */
export function useCaseOptions(entry: EntryId, definition: string): CaseOptions | string {
  const [{ seed, most, fromForm } = {}] = useOptionsDraft(entry);
  const [form] = useDraft<EntryDraft>(draftKey(entry));
  const { args, problem } = fromForm ? prepareRequest(entry, schemaOf(entry, definition), form) : {};
  return (
    problem ?? {
      seed: within(seed, 0, MAX_SEED, DEFAULT_CASES.seed),
      most: within(most, 1, MAX_CASES, DEFAULT_CASES.most),
      usual: args,
    }
  );
}

export function CaseOptionsBar({ entry, disabled }: { entry: EntryId; disabled: boolean }) {
  const [draft = {}, setDraft] = useOptionsDraft(entry);
  const number = (key: 'seed' | 'most', label: string, min: number, max: number) => (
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
      {number('most', 'At most', 1, MAX_CASES)}
      {number('seed', 'Seed', 0, MAX_SEED)}
      <label
        className="flex min-w-0 items-center gap-1.5"
        title="Use this when the tool needs real values, such as an id that exists"
      >
        <input
          type="checkbox"
          checked={draft.fromForm ?? false}
          onChange={() => setDraft({ ...draft, fromForm: !draft.fromForm })}
        />
        <span className="truncate">Start from the form’s arguments</span>
      </label>
    </fieldset>
  );
}
