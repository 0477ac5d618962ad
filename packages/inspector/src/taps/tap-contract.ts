import type { HostId } from '@mcp-inspect/config/hosts';
import type { WrittenEntry } from '@mcp-inspect/config/write-entry';
import type { Target } from '@mcp-inspect/protocol/target';
import type { Decision } from '@mcp-inspect/tap/breakpoints/decision';

export interface RunningTap {
  id: string;
  /** Masked. */
  target: Target;
  startedAt: string;
  tracePath: string;
  /** Where an HTTP tap listens. */
  address?: string;
  /** Why it cannot be followed. */
  problem?: string;
}

/** What only the session of a tap has, running or past. */
export interface TapState {
  /** The tap told us the host's environment, so a session of our own can start with it. */
  knowsEnvironment: boolean;
  /** The session of our own that was started for it, while that is open. */
  ownSession?: string;
}

export interface TapEntry extends WrittenEntry {
  /** For a URL: the words of the command that starts the tap. */
  argv?: string[];
}

type InSession<Params = object> = Params & { session: string };

export interface TapActions {
  /** The entry of a host's config file that reaches this server through a tap. */
  tapEntry(params: { host: HostId; name: string; target: Target }): TapEntry;
}

export interface TapSessionActions {
  /** Starts the tapped server for ourselves, unless that was done already. */
  startOwnSession(params: InSession): { session: string };
  setBreakpoints(params: InSession<{ filters: string[] }>): void;
  heldText(params: InSession<{ hold: number }>): string;
  decideHeld(params: InSession<{ hold: number; decision: Decision }>): void;
  releaseHeld(params: InSession): void;
}
