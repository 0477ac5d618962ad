import { compact, findSyntaxProblem, indent } from '@mcp-inspect/json';
import type { HeldFrame } from '@mcp-inspect/tap/browser';
import { useMemo } from 'react';
import { useSessionId } from '../../data/session.ts';
import { sessionStore } from '../../data/session-store.ts';
import { errorDraft, resultDraft } from './answers.ts';

/** What the editor holds: the frame itself, or a reply to send instead of forwarding it. */
export type Mode = 'frame' | 'result' | 'error';

/** Keeps edits while the user looks at another tab or frame. Not stored: closing the page releases held frames. */
const typedTexts = sessionStore<Record<string, string | undefined>>({});

/** Removes the editor's indentation: over stdio a line break would end the frame. */
export const toWireText = (text: string): string => (findSyntaxProblem(text) ? text : compact(text));

export function useHeldText({ hold, method }: HeldFrame, original: string, mode: Mode) {
  const session = useSessionId();
  const key = `${hold} ${mode}`;
  const start = useMemo(() => {
    if (mode === 'frame') return findSyntaxProblem(original) ? original : indent(original);
    return mode === 'error' ? errorDraft(original) : resultDraft(original, method);
  }, [original, mode, method]);
  const text = typedTexts.useValue((typed) => typed[key]) ?? start;
  return { text, isEdited: text !== start, setText: (next?: string) => typedTexts.set(session, { [key]: next }) };
}
