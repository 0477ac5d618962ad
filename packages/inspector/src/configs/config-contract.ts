import type { ConfigProblem } from '@mcp-inspect/config';
import type { Need } from '@mcp-inspect/config/node';
import type { Translatable } from '@mcp-inspect/i18n';

export type ConfigSource = { file: string } | { text: string; fileName?: string };

export interface ListedServer {
  name: string;
  /** Masked, with variables as they are written. Absent if the entry cannot be started. */
  summary?: string;
  isRemote: boolean;
  isDisabled: boolean;
  /**
   * The name of the field that holds a helper command, such as `headersHelper`. mcp-inspect does not run that command.
   */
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
  /** Why the config cannot be read. */
  failure?: { message: Translatable; excerpt?: string; caret?: number };
}
