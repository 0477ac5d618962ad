import { t } from '@mcp-inspect/i18n/translate';
import { stringAt } from '@mcp-inspect/json';
import { useSessionCall } from '../../data/session.ts';
import { Button } from '../../ui/button.tsx';
import { CodeEditor } from '../../ui/code-editor.tsx';
import { FileProblemNotice } from '../../ui/file-problem.tsx';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { Notice } from '../../ui/notice.tsx';
import { sourceOfFields, useCaseDraft } from './case-draft.ts';
import { CaseFields } from './case-fields.tsx';
import { useEvalCases } from './use-evals.ts';

interface CaseDialogProps {
  warning?: string;
  onSaved(name: string | undefined): void;
  onClose?(): void;
}

/** Open for as long as there is a draft of a case, so a reload brings it back. */
export function CaseDialog({ warning, onSaved, onClose }: CaseDialogProps) {
  const call = useSessionCall();
  const file = useEvalCases().data;
  const [draft, setDraft] = useCaseDraft();
  if (!draft) return null;
  const { was } = draft;
  const composed = sourceOfFields(draft);
  const source = draft.source ?? composed;

  async function save() {
    await (was === undefined ? call('addEval', { source }) : call('replaceEval', { was, source }));
    onSaved(stringAt(source, ['name']));
  }

  return (
    <FormDialog
      title={was === undefined ? t('New eval case') : t('Edit eval case')}
      wide
      note={file ? t('Saves to {path}', { path: file.path }) : ''}
      submit={save}
      onClose={() => {
        setDraft(undefined);
        onClose?.();
      }}
    >
      <FileProblemNotice problem={file?.problem} />
      <div className="grid grid-cols-[3fr_2fr] gap-4">
        <fieldset disabled={draft.source !== undefined} className="min-w-0 space-y-3 disabled:opacity-60">
          {warning && <Notice tone="warn">{warning}</Notice>}
          <CaseFields draft={draft} onChange={setDraft} />
        </fieldset>
        <div className="min-w-0 space-y-1">
          <div className="flex h-5 items-center justify-between font-medium">
            {t('What will be written')}
            {draft.source !== undefined && (
              <Button variant="quiet" onClick={() => setDraft({ ...draft, source: undefined })}>
                {t('Use the form instead')}
              </Button>
            )}
          </div>
          <CodeEditor
            label={t('The case as JSON')}
            value={source}
            onChange={(text) => setDraft({ ...draft, source: text === composed ? undefined : text })}
          />
        </div>
      </div>
    </FormDialog>
  );
}
