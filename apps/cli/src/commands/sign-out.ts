import { forgetGrants } from '@mcp-inspect/inspector/state/grants';
import { maskUrl } from '@mcp-inspect/protocol/mask';
import { isWholeUrl } from '@mcp-inspect/protocol/target';
import type { DefineCommand } from '../command-table.ts';
import { environment } from '../environment.ts';
import { CommandError } from '../exit.ts';
import { print, printable } from '../output/terminal.ts';

export const define: DefineCommand = (command, [afterDashes]) =>
  command
    .argument('[url]', "the server's address")
    .option('--all', 'sign out of every server')
    .action((given: string | undefined, { all = false }: { all?: boolean }) => {
      const url = given ?? afterDashes;
      if (all === (url !== undefined)) throw new CommandError("Give a server's URL, or --all.");
      if (url !== undefined && !isWholeUrl(url)) {
        throw new CommandError('The URL must be a whole http:// or https:// address.');
      }
      const server = url === undefined ? 'any server' : printable(maskUrl(url));
      print(
        forgetGrants(environment.stateFolder, url) === 0
          ? `You were not signed in to ${server}.`
          : `Signed out of ${all ? 'every server' : server}.`,
      );
    });
