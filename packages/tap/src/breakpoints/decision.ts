// The breakpoint types and limits that the page uses too, so this file must not import Node modules.
import type { Translatable } from '@mcp-inspect/i18n';
import type { Message, Side } from '@mcp-inspect/protocol';

export const MAX_BREAKPOINTS = 20;
export const MAX_HELD = 100;
export const MAX_DELAY_MS = 3_600_000;

export type Decision =
  { action: 'continue' | 'drop' } | { action: 'edit' | 'answer'; text: string } | { action: 'delay'; delayMs: number };

export interface HeldFrame {
  /** The `seq` of its `hold` event. */
  hold: number;
  from: Side;
  kind: Message['kind'];
  /** For a reply, `method` and `name` come from its request. */
  method?: string;
  name?: string;
  /** Set while it is being delayed. */
  delayMs?: number;
  /** Its sender has cancelled it. It is then dropped, unless the user chooses to send it. */
  isCancelled?: true;
}

export interface BreakpointState {
  filters: string[];
  held: HeldFrame[];
}

/** The breakpoints of a session of our own, or those of a tap in another process. */
export interface BreakpointControl {
  state(): BreakpointState;
  set(filters: string[]): void | Promise<void>;
  textOf(hold: number): string | Promise<string>;
  decide(hold: number, decision: Decision): void | Promise<void>;
  /** Forwards every held frame, but drops those that were cancelled. */
  releaseAll(reason: Translatable): void | Promise<void>;
}
