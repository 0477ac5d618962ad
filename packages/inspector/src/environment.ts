import type { Translatable } from '@mcp-inspect/i18n';
import type { StateFolder } from './state/state-folder.ts';

/**
 * What the inspector needs from the program that runs it. The inspector itself does not use `process` or print
 * anything.
 */
export interface Environment {
  version: string;
  /** Holds the built page that an HTML export embeds. */
  viewerFolder: string;
  /** Holds the compiled translations, which an HTML export embeds too. */
  localesFolder: string;
  stateFolder: StateFolder;
  cwd: string;
  variables: Record<string, string | undefined>;
  /** Absolute paths of the Node binary and of the script that start this installation. */
  program: { node: string; script: string };
  /** Reports a problem that can no longer be shown on a page. */
  warn(text: Translatable): void;
}
