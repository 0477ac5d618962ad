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
  /** Why the inspector cannot connect to this tap. */
  problem?: Translatable;
}

/** Extra state for the session of a tap, whether the tap is running or has ended. */
export interface TapState {
  /** The host's environment is known, so a direct session can start with it. */
  knowsEnvironment: boolean;
  /** The id of the direct session that was started for the tapped server, while that session is open. */
  ownSession?: string;
}

export interface TapEntry extends WrittenEntry {
  /** For a URL: the words of the command that starts the tap. */
  argv?: string[];
  /** The variables that this command needs. */
  env?: Record<string, string>;
}
