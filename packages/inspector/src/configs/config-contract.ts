import type { Need } from '@mcp-inspect/config/node/resolve';
import type { ConfigProblem } from '@mcp-inspect/config/problem';
import type { Target } from '@mcp-inspect/protocol/target';

export type ConfigSource = { file: string } | { text: string };

export interface ListedServer {
  name: string;
  /** Masked, with variables as they are written. Absent if the entry cannot be started. */
  summary?: string;
  isRemote: boolean;
  isDisabled: boolean;
  /** The field with a helper command, which we do not run. */
  helper?: string;
  needs: Need[];
  problems: ConfigProblem[];
}

export interface ListedConfig {
  file?: string;
  /** The file's path from the working or the home folder. */
  label: string;
  host: string;
  servers: ListedServer[];
  problems: ConfigProblem[];
  /** Why it cannot be read. */
  failure?: { message: string; excerpt?: string; caret?: number };
}

export interface ConfigActions {
  /** Only files that have a server or a fault. `named` is the one on the command line. */
  configs(params: object): Record<'named' | 'project' | 'user', ListedConfig[]>;
  readPasted(params: { text: string }): ListedConfig;
  connectConfigured(params: {
    source: ConfigSource;
    name: string;
    values: Record<string, string>;
    desktop?: boolean;
  }): { session: string };
}

export interface SessionConfigActions {
  /** Masked, with absolute paths and the transport that was found. */
  portableTarget(params: { session: string }): Target;
  /** A new session of the same server, beside this one. */
  openAgain(params: { session: string }): { session: string };
  restartAs(params: { session: string; desktop: boolean }): void;
}
