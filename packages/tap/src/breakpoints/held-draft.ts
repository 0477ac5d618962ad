import { compact, findSyntaxProblem } from '@mcp-inspect/json';
import type { Decision } from './decision.ts';

/** What the editor holds: the frame itself, or a reply to send instead of forwarding it. */
export type HeldMode = 'frame' | 'result' | 'error';

/** What was typed for a held frame in each mode, and the mode on screen. */
export type HeldDraft = Partial<Record<HeldMode, string>> & { mode?: HeldMode };

export const HELD_DRAFT_PREFIX = 'held ';
export const heldDraftKey = (session: string, hold: number): string => `${HELD_DRAFT_PREFIX}${session} ${hold}`;

/** Removes the editor's indentation: over stdio a line break would end the frame. */
export const decisionOfText = (mode: HeldMode, text: string): Decision => ({
  action: mode === 'frame' ? 'edit' : 'answer',
  text: findSyntaxProblem(text) ? text : compact(text),
});

/** Undefined if nothing was typed. */
export function decisionOfDraft(draft: HeldDraft = {}): Decision | undefined {
  const mode = draft.mode && draft[draft.mode] !== undefined ? draft.mode : 'frame';
  const text = draft[mode];
  return text === undefined ? undefined : decisionOfText(mode, text);
}
