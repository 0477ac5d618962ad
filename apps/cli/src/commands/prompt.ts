import { t } from '@mcp-inspect/i18n/translate';
import { getPrompt, perform } from '@mcp-inspect/inspector';
import type { DefineCommand } from '../command-table.ts';
import { addHeadlessOptions, type HeadlessOptions } from '../headless/headless.ts';
import { runCall } from '../headless/run-call.ts';
import { readPairs } from '../options/pairs.ts';

export const define: DefineCommand = (command, target) =>
  addHeadlessOptions(command)
    .argument('<name>', t("the prompt's name"))
    .argument('[pairs...]', t('its arguments, as key=text'))
    .action(async (name: string, words: string[], options: HeadlessOptions) => {
      const pairs = readPairs(words);
      await runCall(target, options, 'prompts/get', (session) => perform(getPrompt, session, { name, pairs }));
    });
