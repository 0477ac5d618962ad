import { t, translate } from '@mcp-inspect/i18n/translate';
import { askModel } from '@mcp-inspect/inspector';
import { CHAT_LIMITS, type ModelFailureCode } from '@mcp-inspect/model';
import type { TurnResult } from '@mcp-inspect/model/node';
import { modelFailureText } from '@mcp-inspect/trace';
import { askUser } from '../ask/terminal-decision.ts';
import { createTurnPrinter, describeCost, turnJson } from '../ask/turn-output.ts';
import type { DefineCommand } from '../command-table.ts';
import { CommandError, EXIT } from '../exit.ts';
import { addHeadlessOptions, type HeadlessOptions, runHeadless } from '../headless/headless.ts';
import { listToolsForModel } from '../headless/model-tools.ts';
import { collect, inlineOrFile, readCount } from '../options/input.ts';
import { addModelOptions, commandModels, type ModelFlags, requireModelChoice } from '../options/model.ts';
import { printJson, printStderr } from '../output/terminal.ts';

interface Options extends HeadlessOptions, ModelFlags {
  allow?: string[];
  tool?: string[];
  trustReadOnly?: boolean;
  system?: string;
  maxSteps?: string;
}

/** Any other failure is an answer of the provider. */
const EXIT_CODES: Partial<Record<ModelFailureCode, number>> = {
  'key-missing': EXIT.auth,
  'key-refused': EXIT.auth,
  forbidden: EXIT.auth,
  unreachable: EXIT.connection,
  'stream-cut': EXIT.connection,
  'stream-stalled': EXIT.connection,
};

/** Says on stderr why the turn has no whole answer, if it has none, and returns the exit code. */
function reportEnd({ outcome, failure, steps }: TurnResult): number {
  const fail = (text: string, code: number = EXIT.answer) => {
    printStderr(text, 'red');
    return code;
  };
  if (failure) return fail(translate(modelFailureText(failure)), EXIT_CODES[failure.code]);
  if (outcome === 'stopped') return fail(t('Stopped.'));
  if (outcome === 'max-steps')
    return fail(
      t('The model had not answered after step {count}. To let it go on, raise --max-steps.', { count: steps.length }),
    );
  const { text = '', stopReason } = steps.at(-1)?.reply ?? {};
  if (stopReason === 'length') return fail(t("The model's token limit cut the answer. Raise it with --model-body."));
  if (stopReason === 'filtered') return fail(t('The model or its provider refused to answer.'));
  return text.trim() ? EXIT.ok : fail(t('The model ended its turn with no text.'));
}

async function ask(text: string, target: string[], options: Options): Promise<void> {
  if (text.trim() === '') throw new CommandError(t('The question is empty.'));
  const { allow = [], tool: only, trustReadOnly } = options;
  const maxSteps = readCount('--max-steps', options.maxSteps, CHAT_LIMITS.maxSteps) ?? CHAT_LIMITS.defaultSteps;
  const system = options.system === undefined ? undefined : inlineOrFile(options.system);
  const model = commandModels(options).open(requireModelChoice(options));
  await runHeadless(target, options, async (session) => {
    const failureCode = await listToolsForModel(session);
    if (failureCode !== undefined) return failureCode;
    const { hooks, endLine } = createTurnPrinter(!options.json);
    const began = performance.now();
    const turn = await askModel(session, {
      model,
      text,
      system,
      maxSteps,
      only,
      allow,
      trustReadOnly,
      askUser,
      ...hooks,
    });
    const durationMs = performance.now() - began;
    endLine();
    if (options.json) printJson(turnJson(turn, durationMs));
    const exitCode = reportEnd(turn);
    if (turn.steps.length > 0) printStderr(describeCost(turn, durationMs), 'dim');
    return session.client.isReady ? exitCode : EXIT.connection;
  });
}

export const define: DefineCommand = (command, target) =>
  addHeadlessOptions(
    addModelOptions(
      command
        .option('--allow <TOOL|all>', t('run this tool without asking; repeatable'), collect)
        .option('--trust-read-only', t('run tools without asking if the server says that they only read'))
        .option('--tool <name>', t('offer the model only this tool; repeatable'), collect)
        .option('--system <TEXT|@FILE>', t("the system prompt, in place of the server's instructions"))
        .option(
          '--max-steps <count>',
          t('the most requests to the model (default {count})', { count: CHAT_LIMITS.defaultSteps }),
        ),
    ),
  )
    .argument('<text>', t('what to ask the model'))
    .action((text: string, options: Options) => ask(text, target, options));
