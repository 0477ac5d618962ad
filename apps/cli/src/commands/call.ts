import type { CallOutcome } from '@mcp-inspect/client';
import { joinSentences, t } from '@mcp-inspect/i18n/translate';
import { callTool, perform, type ServerSession } from '@mcp-inspect/inspector';
import type { DefineCommand } from '../command-table.ts';
import { CommandError } from '../exit.ts';
import { addHeadlessOptions, type HeadlessOptions, runHeadless } from '../headless/headless.ts';
import { printCall } from '../headless/run-call.ts';
import { requireJsonObject } from '../options/input.ts';
import { readPairs } from '../options/pairs.ts';
import { printStderr } from '../output/terminal.ts';

type Options = HeadlessOptions & { args?: string; save?: string; expectError?: boolean };

async function warnOfUnlisted({ client }: ServerSession, name: string): Promise<void> {
  const { suggestTools } = await import('../similar-names.ts');
  const warning = t('The server lists no tool named {name}. It was called anyway.', { name });
  const suggestion = suggestTools(name, client.conversation.catalog.entries('tools'));
  printStderr(joinSentences(warning, suggestion), 'yellow');
}

async function call(name: string, words: string[], target: string[], options: Options): Promise<void> {
  const args = requireJsonObject('--args', options.args ?? '{}');
  const pairs = readPairs(words);
  const { save, expectError } = options;
  if (expectError && save === undefined) throw new CommandError(t('--expect-error needs --save NAME.'));
  const saving = save === undefined ? undefined : await import('../test/save-call.ts');
  saving?.requireSavable(save ?? '');
  async function send(session: ServerSession): Promise<CallOutcome> {
    const { isUnlisted, outcome } = await perform(callTool, session, { name, args, pairs });
    if (isUnlisted) await warnOfUnlisted(session, name);
    return outcome;
  }
  await runHeadless(target, options, async (session) => {
    const finish = saving?.prepareSaving(session, save ?? '', expectError);
    const { outcome, exitCode } = await printCall(session, options, 'tools/call', send);
    return finish?.(outcome, exitCode) ?? exitCode;
  });
}

export const define: DefineCommand = (command, target) =>
  addHeadlessOptions(
    command
      .option('--args <JSON|@FILE>', t('all arguments as one object; pairs are set on top of it'))
      .option('--save <name>', t('add the call to mcp-inspect.json, as a test that expects this reply'))
      .option('--expect-error', t('with --save: the call is meant to fail')),
  )
    .argument('<tool>', t("the tool's name"))
    .argument('[pairs...]', t("key=text, typed by the tool's schema, or key:=json"))
    .action((name: string, words: string[], options: Options) => call(name, words, target, options));
