export {
  type BreakpointControl,
  type BreakpointState,
  type Decision,
  type HeldFrame,
  MAX_DELAY_MS,
} from './breakpoints/decision.ts';
export {
  decisionOfDraft,
  decisionOfText,
  HELD_DRAFT_PREFIX,
  type HeldDraft,
  type HeldMode,
  heldDraftKey,
} from './breakpoints/held-draft.ts';
