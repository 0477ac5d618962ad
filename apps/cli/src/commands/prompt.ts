import { t } from '@mcp-inspect/i18n/translate';
import { getPrompt, perform } from '@mcp-inspect/inspector';
import type { DefineCommand } from '../command-table.ts';
import { addHeadlessOptions, type HeadlessOptions, runHeadless } from '../headless/headless.ts';
import { readPairs } from '../options/pairs.ts';
import { printOutcome } from '../output/outcome.ts';

export const define: DefineCommand = (command, target) =>
  addHeadlessOptions(command)
    .argument('<name>', t("the prompt's name"))
    .argument('[pairs...]', t('its arguments, as key=text'))
    .action(async (name: string, words: string[], options: HeadlessOptions) => {
      const pairs = readPairs(words);
      await runHeadless(target, options, async (session) =>
        printOutcome('prompts/get', await perform(getPrompt, session, { name, pairs }), options.json),
      );
    });
