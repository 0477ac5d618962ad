import type { Proposal } from '@mcp-inspect/calls';
import { chosenValues, composeCall } from '@mcp-inspect/calls';
import { t } from '@mcp-inspect/i18n/translate';
import { useMemo } from 'react';
import { useSavedCalls } from '../../data/saved-calls.ts';
import { useSessionCall } from '../../data/session.ts';
import type { SaveRequest } from '../../data/slots.ts';
import { useQuery } from '../../data/use-query.ts';
import { Button } from '../../ui/button.tsx';
import { CodeEditor } from '../../ui/code-editor.tsx';
import { FileProblemNotice } from '../../ui/file-problem.tsx';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { Loading, Notice } from '../../ui/notice.tsx';
import { toast } from '../../ui/toasts.tsx';
import { ProposalForm } from './proposal-form.tsx';
import { useSaveDraft } from './save-draft.ts';

export function SaveDialog({ from, preset, onClose }: SaveRequest & { onClose(): void }) {
  const call = useSessionCall();
  const file = useSavedCalls().data;
  const { data, error } = useQuery('proposeCall', { from });
  const proposed = useMemo(() => data && { ...data, ...preset }, [data, preset]);
  const { proposal, typed, setProposal, setTyped, discard } = useSaveDraft(proposed);
  const composed = useMemo(() => proposal && composeCall(proposal), [proposal]);
  const source = typed ?? composed ?? '';

  async function save(chosen: Proposal) {
    await call('addCall', { source, values: chosenValues(chosen) });
    toast(t('Saved. Run it from the Saved tab, under More, or with mcp-inspect test.'));
  }

  return (
    <FormDialog
      title={t('Save call')}
      wide
      note={file ? t('Adds to {path}', { path: file.path }) : ''}
      submit={proposal && (() => save(proposal))}
      onClose={() => {
        discard();
        onClose();
      }}
    >
      <FileProblemNotice problem={file?.problem} />
      {error && !proposal && <Notice tone="bad" title={error} />}
      {!error && !proposal && <Loading>{t('Reading the call…')}</Loading>}
      {proposed && proposal && (
        <div className="grid grid-cols-[minmax(18rem,2fr)_minmax(0,3fr)] gap-4">
          <fieldset disabled={typed !== undefined} className="min-w-0 space-y-3 disabled:opacity-60">
            <ProposalForm proposed={proposed} proposal={proposal} onChange={setProposal} />
          </fieldset>
          <div className="sticky top-0 min-w-0 space-y-1 self-start">
            <div className="flex h-5 items-center justify-between font-medium">
              {t('What will be written')}
              {typed !== undefined && (
                <Button variant="quiet" onClick={() => setTyped(undefined)}>
                  {t('Undo my edits')}
                </Button>
              )}
            </div>
            <CodeEditor
              label={t('The call as JSON')}
              value={source}
              onChange={(text) => setTyped(text === composed ? undefined : text)}
            />
          </div>
        </div>
      )}
    </FormDialog>
  );
}
