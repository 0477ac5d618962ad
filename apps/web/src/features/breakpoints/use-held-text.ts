import { compact, indent } from '@mcp-inspect/json/format';
import { findSyntaxProblem } from '@mcp-inspect/json/syntax';
import type { HeldFrame } from '@mcp-inspect/tap/breakpoints/decision';
import { useMemo } from 'react';
import { useSessionId } from '../../data/session.ts';
import { sessionStore } from '../../data/session-store.ts';
import { errorDraft, resultDraft } from './answers.ts';

export type Mode = 'Frame' | 'Answer with a result' | 'Answer with an error';

/** Typing outlives a look at another tab or frame. It is not stored, since no hold outlives the page for long. */
const typedTexts = sessionStore<Record<string, string | undefined>>({});

/** Layout is only for the editor: over stdio a line break would end the frame. */
export const asSent = (text: string): string => (findSyntaxProblem(text) ? text : compact(text));

export function useHeldText({ hold, method }: HeldFrame, original: string, mode: Mode) {
  const session = useSessionId();
  const key = `${hold} ${mode}`;
  const start = useMemo(() => {
    if (mode === 'Frame') return findSyntaxProblem(original) ? original : indent(original);
    return mode === 'Answer with an error' ? errorDraft(original) : resultDraft(original, method);
  }, [original, mode, method]);
  const text = typedTexts.useValue((typed) => typed[key]) ?? start;
  return { text, isEdited: text !== start, setText: (next?: string) => typedTexts.set(session, { [key]: next }) };
}
