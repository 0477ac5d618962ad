import { msg } from '@mcp-inspect/i18n';
import { t, translate } from '@mcp-inspect/i18n/translate';
import { findOddities } from '@mcp-inspect/json';
import {
  branchesOf,
  draftFromJson,
  draftOf,
  draftToEditorText,
  draftToJson,
  type Field,
  type FormDraft,
  isNewerDraft,
  jsonNode,
  missingField,
  propertiesOf,
  rootField,
  type Violation,
} from '@mcp-inspect/schema';
import { RotateCcw, Undo2, WandSparkles } from 'lucide-react';
import { useMemo, useState } from 'react';
import { CodeEditor } from '../../ui/code-editor.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { FormContext, type Suggest } from './control.ts';
import { FormStatus } from './form-status.tsx';
import { SmallButton } from './small-button.tsx';
import { useField } from './use-field.tsx';
import { useLastValidation } from './use-validation.ts';

export interface SchemaFormProps {
  /** A JSON Schema, as exact text. */
  schema: string;
  /** Undefined while the form is untouched. */
  draft: FormDraft | undefined;
  onChange(draft: FormDraft | undefined): void;
  mode: 'Form' | 'JSON';
  /** Completions for a top-level string field. */
  suggest?: Suggest;
  /** Stops Enter from adding a line break. Set it when the values go into a URI. */
  singleLine?: boolean;
  /** Undo for a draft that is stored outside this component. If absent, the form keeps its own undo state. */
  history?: { replace(draft: FormDraft | undefined): void; undo?(): void };
}

const REPEATED_KEY = msg(
  'form.repeated-key',
  'This key is sent more than once. Most servers keep only the last value.',
);

const repeatedKeysIn = (text: string | undefined): Violation[] =>
  [...new Map(findOddities(text ?? '').repeatedKeys.map((path) => [JSON.stringify(path), path])).values()].map(
    (path) => ({ path, message: REPEATED_KEY }),
  );

async function loadExample(schema: string): Promise<FormDraft> {
  const example = (await import('@mcp-inspect/schema/example')).exampleFor(schema);
  if (example === '{}')
    throw new Error(
      t('No example could be made for this schema. It may need too many values. Fill in the form by hand.'),
    );
  return draftFromJson(schema, example);
}

const missingFields = (root: Field) =>
  [...propertiesOf(root)].filter(([, { required }]) => required).map(([name]) => missingField([name]));

function Fields({ schema, draft, onChange }: SchemaFormProps) {
  const field = useMemo(() => rootField(schema), [schema]);
  const isCleared =
    draft?.value.kind === 'absent' || (draft?.value.kind === 'json' && !draft.value.pinned && !draft.value.text.trim());
  const { Control, control, picker } = useField({
    name: t('Arguments as JSON'),
    field,
    stored: isCleared ? jsonNode('{}') : draft?.value,
    required: true,
    path: [],
    onChange: (node) => onChange(node && draftOf(node)),
  });
  return (
    <div className="space-y-2">
      <span id={control.input['aria-describedby']} hidden>
        {t('Arguments')}
      </span>
      {picker}
      <Control {...control} />
    </div>
  );
}

/** The form for tools, prompts, templates and elicitation. `draftToJson` converts its draft to JSON. */
export function SchemaForm(props: SchemaFormProps) {
  const { schema, draft, onChange, mode, suggest, singleLine, history } = props;
  const json = useMemo(() => draftToJson(schema, draft), [schema, draft]);
  const text = 'text' in json ? json.text : undefined;
  const repeatedKeys = useMemo(() => repeatedKeysIn(text), [text]);
  const root = useMemo(() => rootField(schema), [schema]);
  // Do not load the validator for an empty form. Just report its required fields as missing.
  const isEmpty = !draft && text === '{}' && root.kind === 'object';
  const checked = useLastValidation(schema, isEmpty ? undefined : text);
  const violations = isEmpty ? missingFields(root) : [...repeatedKeys, ...(checked?.violations ?? [])];
  const hasFields = branchesOf(root).some((each) => propertiesOf(each).size > 0);
  const [replaced, setReplaced] = useState<{ schema: string; draft: FormDraft }>();

  function edit(next: FormDraft | undefined) {
    setReplaced(undefined);
    onChange(next);
  }
  function replace(next: FormDraft | undefined) {
    if (history) return history.replace(next);
    if (draft && replaced?.schema !== schema) setReplaced({ schema, draft });
    onChange(next);
  }
  const undo = history?.undo ?? (replaced?.schema === schema ? () => edit(replaced.draft) : undefined);

  return (
    <div data-form className="space-y-2">
      {isNewerDraft(draft) ? null : mode === 'JSON' ? (
        <CodeEditor
          label={t('Arguments as JSON')}
          schema={schema}
          placeholder="{}"
          value={draftToEditorText(schema, draft)}
          onChange={(text) => edit(draftOf(jsonNode(text)))}
        />
      ) : (
        <FormContext value={{ violations: draft ? violations : [], suggest, singleLine }}>
          <Fields {...props} onChange={edit} />
        </FormContext>
      )}
      <div className="flex flex-wrap items-start justify-end gap-x-1">
        <FormStatus
          problem={'problem' in json ? translate(json.problem) : undefined}
          violations={violations}
          inline={mode === 'Form' && draft !== undefined}
          untouched={!draft}
        />
        {undo && (
          <SmallButton icon={Undo2} onClick={undo}>
            {t('Undo')}
          </SmallButton>
        )}
        {hasFields && (
          <SmallButton icon={WandSparkles} onClick={() => attempt(async () => replace(await loadExample(schema)))}>
            {t('Fill with example')}
          </SmallButton>
        )}
        {(draft || hasFields) && (
          <SmallButton icon={RotateCcw} disabled={!draft} onClick={() => replace(undefined)}>
            {t('Reset')}
          </SmallButton>
        )}
      </div>
    </div>
  );
}
