import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { findCommand } from '@mcp-inspect/client';
import { t } from '@mcp-inspect/i18n/translate';
import type { CommandTarget } from '@mcp-inspect/protocol';
import { COMMANDS } from './command-table.ts';
import { CommandError } from './exit.ts';
import { isWithinOneTypo } from './similar-names.ts';

/** Without this, `mcp-inspect lst` would serve the page for a server called `lst`, and a script would wait for ever. */
export function refuseMistypedCommand(target: CommandTarget): void {
  const { command: word, cwd = '.' } = target;
  const name = Object.keys(COMMANDS).find((each) => isWithinOneTypo(word.toLowerCase(), each));
  if (!name || findCommand(target) || existsSync(resolve(cwd, word))) return;
  throw new CommandError(
    t(
      '"{word}" is not a command of mcp-inspect, and no program has that name. Did you mean "mcp-inspect {name}"? If it is your server, put -- before it.',
      { word, name },
    ),
  );
}
