import { readCase } from '@mcp-inspect/calls';
import { t } from '@mcp-inspect/i18n/translate';
import type { TurnView } from '@mcp-inspect/inspector/contract';
import { Target } from 'lucide-react';
import { useState } from 'react';
import { useSessionCall } from '../../data/session.ts';
import { IconButton } from '../../ui/button.tsx';
import { lazyWithSuspense } from '../../ui/lazy-export.ts';
import { attempt, toast } from '../../ui/toasts.tsx';
import { draftOfCase, useCaseDraft } from './case-draft.ts';

const CaseDialog = lazyWithSuspense(() => import('./case-dialog.tsx'), 'CaseDialog');

/** Proposes a case that expects the model's first choice in a chat's turn. */
export function SaveCaseButton({ turn }: { turn: TurnView }) {
  const call = useSessionCall();
  const [, setDraft] = useCaseDraft();
  const [isOpen, setOpen] = useState(false);
  const [first] = turn.steps;

  async function open() {
    const calls = (first?.calls ?? []).map((each) => ({
      tool: each.tool?.tool ?? each.name,
      arguments: each.arguments,
    }));
    setDraft(draftOfCase(readCase(await call('proposeEval', { prompt: turn.text, calls }))));
    setOpen(true);
  }

  return (
    <>
      <IconButton
        label={t('Save as eval case')}
        icon={Target}
        aria-haspopup="dialog"
        disabled={!first?.stopReason}
        onClick={() => attempt(open)}
      />
      {isOpen && (
        <CaseDialog
          warning={
            turn.parent !== undefined || turn.attachments.length > 0
              ? t(
                  'A case is one message, without the earlier messages and attachments of this chat. Make it clear by itself.',
                )
              : undefined
          }
          onSaved={() => toast(t('Saved. Run it from the Evals tab or with mcp-inspect eval.'))}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
