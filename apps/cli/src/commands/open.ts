import { errorText } from '@mcp-inspect/i18n';
import { t } from '@mcp-inspect/i18n/translate';
import { openTrace } from '@mcp-inspect/inspector';
import type { DefineCommand } from '../command-table.ts';
import { CommandError } from '../exit.ts';
import { readSettings } from '../options/client.ts';
import { addPageOptions, type PageOptions } from '../options/page.ts';
import { servePage } from '../serve-page.ts';

export const define: DefineCommand = (command) =>
  addPageOptions(command.argument('<trace>')).action(async (path: string, options: PageOptions) => {
    await servePage(options, readSettings({}), ({ sessions }) =>
      openTrace(sessions, path).catch((error) => {
        throw new CommandError(t('Cannot open {path}. {reason}', { path, reason: errorText(error) }));
      }),
    );
  });
