import { findSyntaxProblem, indent } from '@mcp-inspect/json';
import { type HeldDraft, type HeldFrame, type HeldMode, heldDraftKey } from '@mcp-inspect/tap/browser';
import { useMemo } from 'react';
import { useDraft } from '../../data/drafts.ts';
import { useSessionId } from '../../data/session.ts';
import { errorDraft, resultDraft } from './answers.ts';

const MAX_EDITABLE_LENGTH = 2_000_000;

/** The text in the editor. It is a draft, so that a reload keeps it and the "Continue all" button sends it. */
export function useHeldText({ hold, method }: HeldFrame, original: string) {
  const [draft = {}, setDraft] = useDraft<HeldDraft>(heldDraftKey(useSessionId(), hold));
  const { mode = 'frame' } = draft;
  const isTooLarge = original.length > MAX_EDITABLE_LENGTH && mode === 'frame';
  const initialText = useMemo(() => {
    if (isTooLarge) return '';
    if (mode === 'frame') return findSyntaxProblem(original) ? original : indent(original);
    return mode === 'error' ? errorDraft(original) : resultDraft(original, method);
  }, [original, mode, method, isTooLarge]);
  return {
    mode,
    isTooLarge,
    text: draft[mode] ?? initialText,
    isEdited: draft[mode] !== undefined,
    setMode: (next: HeldMode) => setDraft({ ...draft, mode: next }),
    setText: (next?: string) => setDraft({ ...draft, [mode]: next === initialText ? undefined : next }),
    discardDraft: () => setDraft(undefined),
  };
}
