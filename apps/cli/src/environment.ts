import { realpathSync } from 'node:fs';
import { translate } from '@mcp-inspect/i18n/translate';
import type { Environment } from '@mcp-inspect/inspector';
import { StateFolder } from '@mcp-inspect/inspector';
import { distPath, VERSION } from './installation.ts';
import { printStderr } from './output/terminal.ts';

export const environment: Environment = {
  version: VERSION,
  viewerFolder: distPath('viewer'),
  localesFolder: distPath('locales'),
  stateFolder: new StateFolder(process),
  cwd: process.cwd(),
  variables: process.env,
  program: { node: process.execPath, script: realpathSync(process.argv[1] as string) },
  warn: (text) => printStderr(translate(text), 'red'),
};
