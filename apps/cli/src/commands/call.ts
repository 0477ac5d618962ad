import { t } from '@mcp-inspect/i18n/translate';
import { callTool, perform } from '@mcp-inspect/inspector';
import type { DefineCommand } from '../command-table.ts';
import { addHeadlessOptions, type HeadlessOptions } from '../headless/headless.ts';
import { runCall } from '../headless/run-call.ts';
import { requireJsonObject } from '../options/input.ts';
import { readPairs } from '../options/pairs.ts';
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
      await runCall(target, options, 'tools/call', async (session) => {
        const { isUnlisted, outcome } = await perform(callTool, session, { name, args, pairs });
        if (isUnlisted)
          printStderr(t('The server lists no tool named {name}. It was called anyway.', { name }), 'yellow');
        return outcome;
      });
    });
