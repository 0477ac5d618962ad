export {
  type BreakpointControl,
  type BreakpointState,
  type Decision,
  type HeldFrame,
  MAX_DELAY_MS,
} from './breakpoints/decision.ts';
