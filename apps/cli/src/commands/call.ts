import { t } from '@mcp-inspect/i18n/translate';
import { callTool, perform } from '@mcp-inspect/inspector';
import type { DefineCommand } from '../command-table.ts';
import { addHeadlessOptions, type HeadlessOptions, runHeadless } from '../headless/headless.ts';
import { requireJsonObject } from '../options/input.ts';
import { readPairs } from '../options/pairs.ts';
import { printOutcome } from '../output/outcome.ts';
import { printStderr } from '../output/terminal.ts';

export const define: DefineCommand = (command, target) =>
  addHeadlessOptions(
    command.option('--args <JSON|@FILE>', t('all arguments as one object; pairs are set on top of it')),
  )
    .argument('<tool>', t("the tool's name"))
    .argument('[pairs...]', t("key=text, typed by the tool's schema, or key:=json"))
    .action(async (name: string, words: string[], options: HeadlessOptions & { args?: string }) => {
      const args = requireJsonObject('--args', options.args ?? '{}');
      const pairs = readPairs(words);
      await runHeadless(target, options, async (session) => {
        const { isUnlisted, outcome } = await perform(callTool, session, { name, args, pairs });
        if (isUnlisted)
          printStderr(t('The server lists no tool named {name}. It was called anyway.', { name }), 'yellow');
        return printOutcome('tools/call', outcome, options.json);
      });
    });
