import type { CaseContent } from '@mcp-inspect/calls';
import { t, translate } from '@mcp-inspect/i18n/translate';
import type { ListedCase } from '@mcp-inspect/inspector/contract';
import { clip, compact } from '@mcp-inspect/json';
import { Check, CopyPlus, Pencil, Play, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { useSessionCall } from '../../data/session.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { ColouredJson } from '../../ui/coloured-json.tsx';
import { Notice } from '../../ui/notice.tsx';
import { RemoveConfirmation } from '../../ui/remove-confirmation.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { draftForEditing, draftOfCase, useCaseDraft } from './case-draft.ts';
import { CaseRuns } from './case-runs.tsx';
import { columnLabel, percent } from './score.tsx';
import type { Transcripts } from './transcript-dialog.tsx';
import { type CaseRow, showCase } from './use-evals.ts';

const MAX_SHOWN_LENGTH = 2000;

function Expectation({ saved: { calls, never, answer, threshold } }: { saved: CaseContent }) {
  return (
    <>
      <dt>{t('Should call')}</dt>
      <dd className={calls?.length ? 'wire' : ''}>
        {!calls ? t('any tool') : calls.length === 0 && t('no tool')}
        {calls?.map((call, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: calls have no id, and hold no state
          <div key={index}>
            {call.tool} <ColouredJson text={clip(compact(call.arguments ?? ''), MAX_SHOWN_LENGTH)} />
          </div>
        ))}
      </dd>
      {never.length > 0 && (
        <>
          <dt>{t('Never')}</dt>
          <dd className="wire">{never.join(', ')}</dd>
        </>
      )}
      {answer.length > 0 && (
        <>
          <dt>{t('Answer has')}</dt>
          <dd className="wrap-anywhere whitespace-pre-wrap">{answer.join('\n')}</dd>
        </>
      )}
      {threshold !== undefined && (
        <>
          <dt>{t('Must pass')}</dt>
          <dd>{t('{percent}% of the runs', { percent: percent(threshold) })}</dd>
        </>
      )}
    </>
  );
}

function RemoveDialog({ saved, onClose }: { saved: ListedCase; onClose(): void }) {
  const call = useSessionCall();
  const remove = () => attempt(() => call('removeEval', { was: saved.source })).then(onClose);
  return (
    <RemoveConfirmation name={saved.name} onRemove={remove} onClose={onClose}>
      {t('The case is removed from the file. Earlier results keep its runs.')}
    </RemoveConfirmation>
  );
}

interface CaseDetailProps extends Transcripts {
  row: CaseRow;
  /** Absent while nothing can be run. */
  run?(): void;
}

export function CaseDetail({ row: { name, prompt, saved, cells }, run, ...transcripts }: CaseDetailProps) {
  const call = useSessionCall();
  const [, setDraft] = useCaseDraft();
  const [removing, setRemoving] = useState<ListedCase>();
  const hasChanged = saved && cells.some((cell) => cell.digest !== saved.digest);
  return (
    // Until a case is chosen, the first that failed is shown. That must not change under an open transcript.
    <section
      onClickCapture={() => showCase(name, { replace: true })}
      aria-label={t('Selected case')}
      className="flex h-full flex-col"
    >
      <div className="toolbar gap-1 pr-2">
        <h2 className="min-w-0 flex-1 truncate font-semibold">{name}</h2>
        {saved && (
          <IconButton
            label={t('Copy to a new case')}
            icon={CopyPlus}
            onClick={() => setDraft({ ...draftOfCase(saved), name: '' })}
          />
        )}
        {saved && !saved.isBuiltIn && (
          <>
            <IconButton label={t('Edit case')} icon={Pencil} onClick={() => setDraft(draftForEditing(saved))} />
            <IconButton label={t('Remove case')} icon={Trash2} onClick={() => setRemoving(saved)} />
          </>
        )}
        <Button icon={Play} disabled={!run} onClick={run} aria-keyshortcuts="Control+Enter Meta+Enter">
          {t('Run…')}
        </Button>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <div tabIndex={0} className="min-h-0 flex-1 space-y-3 overflow-y-auto p-3">
        {saved?.isDraft && (
          <Notice tone="warn">
            <div className="flex items-center gap-2">
              <p className="flex-1">{t('A model drafted this case. Check that it expects what you would.')}</p>
              <Button icon={Check} onClick={() => attempt(() => call('acceptEval', { was: saved.source }))}>
                {t('Accept')}
              </Button>
            </div>
          </Notice>
        )}
        {saved?.warnings.map(({ text, isFatal }) => (
          <Notice key={translate(text)} tone={isFatal ? 'bad' : 'warn'}>
            {translate(text)}
          </Notice>
        ))}
        <dl className="facts gap-y-0.5">
          <dt>{t('User says')}</dt>
          <dd className="wrap-anywhere whitespace-pre-wrap">{clip(prompt, MAX_SHOWN_LENGTH)}</dd>
          {saved && <Expectation saved={saved} />}
        </dl>
        {!saved && <Notice>{t('This case is no longer in the file. These are its earlier runs.')}</Notice>}
        {hasChanged && <Notice tone="warn">{t('The case has changed since these runs. Run it again.')}</Notice>}
        {cells
          .toSorted((a, b) => Number(b.status === 'failed') - Number(a.status === 'failed'))
          .map((cell) => (
            <CaseRuns key={columnLabel(cell)} cell={cell} {...transcripts} />
          ))}
        {cells.length === 0 && (
          <p className="text-muted">
            {t('No results yet. Choose Run to ask a model several times, and see how often it is right.')}
          </p>
        )}
      </div>
      {removing && <RemoveDialog saved={removing} onClose={() => setRemoving(undefined)} />}
    </section>
  );
}
