import { draftFromJson, draftToJson, type FormDraft } from '@mcp-inspect/schema/draft';
import { CodeEditor } from '../ui/code-editor.tsx';

export interface SchemaFormProps {
  schema: string;
  draft: FormDraft | undefined;
  onChange(draft: FormDraft | undefined): void;
  mode: 'Form' | 'JSON';
  suggest?(name: string, typed: string): Promise<string[]>;
}

export function SchemaForm({ schema, draft, onChange }: SchemaFormProps) {
  const json = draftToJson(schema, draft);
  const text = draft?.value.kind === 'json' ? draft.value.text : 'text' in json ? json.text : '';
  return (
    <CodeEditor
      label="Arguments as JSON"
      schema={schema}
      value={text}
      onChange={(next) => onChange(draftFromJson(schema, next))}
    />
  );
}
