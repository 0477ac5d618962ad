import { t, translate } from '@mcp-inspect/i18n/translate';
import {
  draftFromJson,
  draftOf,
  draftToEditorText,
  draftToJson,
  exampleFor,
  type FormDraft,
  isNewer,
  jsonNode,
  rootField,
} from '@mcp-inspect/schema';
import { RotateCcw, Undo2, WandSparkles } from 'lucide-react';
import { useMemo, useState } from 'react';
import { CodeEditor } from '../../ui/code-editor.tsx';
import { FormContext, type Suggest } from './control.ts';
import { FormStatus } from './form-status.tsx';
import { SmallButton } from './small-button.tsx';
import { useField } from './use-field.tsx';
import { useLastCheck } from './use-validation.ts';

export interface SchemaFormProps {
  /** A JSON Schema, as exact text. */
  schema: string;
  /** Undefined while the form is untouched. */
  draft: FormDraft | undefined;
  onChange(draft: FormDraft | undefined): void;
  mode: 'Form' | 'JSON';
  /** Completions for a top-level string field. */
  suggest?: Suggest;
}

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

/** The one renderer for tools, prompts, templates and elicitation. `draftToJson` gives what it shows. */
export function SchemaForm(props: SchemaFormProps) {
  const { schema, draft, onChange, mode, suggest } = props;
  const json = useMemo(() => draftToJson(schema, draft), [schema, draft]);
  const example = useMemo(() => exampleFor(schema), [schema]);
  const violations = useLastCheck(schema, 'text' in json ? json.text : undefined)?.violations ?? [];
  const [replaced, setReplaced] = useState<{ schema: string; draft: FormDraft }>();

  function edit(next: FormDraft | undefined) {
    setReplaced(undefined);
    onChange(next);
  }
  function replace(next: FormDraft | undefined) {
    if (draft && replaced?.schema !== schema) setReplaced({ schema, draft });
    onChange(next);
  }

  return (
    <div data-form className="space-y-2">
      {isNewer(draft) ? null : mode === 'JSON' ? (
        <CodeEditor
          label={t('Arguments as JSON')}
          schema={schema}
          placeholder="{}"
          value={draftToEditorText(schema, draft)}
          onChange={(text) => edit(draftOf(jsonNode(text)))}
        />
      ) : (
        <FormContext value={{ violations: draft ? violations : [], suggest }}>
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
        {replaced?.schema === schema && (
          <SmallButton icon={Undo2} onClick={() => edit(replaced.draft)}>
            {t('Undo')}
          </SmallButton>
        )}
        {example !== '{}' && (
          <SmallButton icon={WandSparkles} onClick={() => replace(draftFromJson(schema, example))}>
            {t('Fill with example')}
          </SmallButton>
        )}
        {(draft || example !== '{}') && (
          <SmallButton icon={RotateCcw} disabled={!draft} onClick={() => replace(undefined)}>
            {t('Reset')}
          </SmallButton>
        )}
      </div>
    </div>
  );
}
