import type { WrittenEntry } from '@mcp-inspect/config';
import type { Translatable } from '@mcp-inspect/i18n';
import type { Target } from '@mcp-inspect/protocol';

export interface RunningTap {
  id: string;
  /** Masked. */
  target: Target;
  startedAt: string;
  tracePath: string;
  /** Where an HTTP tap listens. */
  address?: string;
  /** Why it cannot be followed. */
  problem?: Translatable;
}

/** What only the session of a tap has, running or past. */
export interface TapState {
  /** The host's environment is known, so a direct session can start with it. */
  knowsEnvironment: boolean;
  /** The session of our own that was started for it, while that is open. */
  ownSession?: string;
}

export interface TapEntry extends WrittenEntry {
  /** For a URL: the words of the command that starts the tap. */
  argv?: string[];
  /** The variables that this command needs. */
  env?: Record<string, string>;
}
