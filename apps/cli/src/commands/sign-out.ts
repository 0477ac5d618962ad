import { t } from '@mcp-inspect/i18n/translate';
import { forgetGrants } from '@mcp-inspect/inspector';
import { isValidHttpUrl, maskUrl } from '@mcp-inspect/protocol';
import type { DefineCommand } from '../command-table.ts';
import { environment } from '../environment.ts';
import { CommandError } from '../exit.ts';
import { print, printable } from '../output/terminal.ts';

export const define: DefineCommand = (command, [afterDashes]) =>
  command
    .argument('[url]', t("the server's address"))
    .option('--all', t('sign out of every server'))
    .action((given: string | undefined, { all = false }: { all?: boolean }) => {
      const url = given ?? afterDashes;
      if (all === (url !== undefined)) throw new CommandError(t("Give a server's URL, or --all."));
      if (url !== undefined && !isValidHttpUrl(url)) {
        throw new CommandError(t('The URL must be a whole http:// or https:// address.'));
      }
      const wasSignedIn = forgetGrants(environment.stateFolder, url) > 0;
      if (url === undefined) {
        print(wasSignedIn ? t('Signed out of every server.') : t('You were not signed in to any server.'));
        return;
      }
      const server = printable(maskUrl(url));
      print(
        wasSignedIn ? t('Signed out of {server}.', { server }) : t('You were not signed in to {server}.', { server }),
      );
    });
