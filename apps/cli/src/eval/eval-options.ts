import { DEFAULT_RUNS, type EvalCase, FILE_NAME, MAX_RUNS, parseCallsFile } from '@mcp-inspect/calls';
import { readCallsText } from '@mcp-inspect/calls/node';
import { t } from '@mcp-inspect/i18n/translate';
import { demoCases } from '@mcp-inspect/inspector';
import { EVAL_LIMITS, readBaseline } from '@mcp-inspect/model';
import type { Command } from 'commander';
import { absolutePath, callerPath } from '../caller.ts';
import { CommandError } from '../exit.ts';
import { addHeadlessOptions, type HeadlessOptions } from '../headless/headless.ts';
import { collect, inlineOrFile, readCount, splitPair } from '../options/input.ts';
import { addModelOptions, type ModelFlags } from '../options/model.ts';

export interface EvalFlags extends HeadlessOptions, ModelFlags {
  runs?: string;
  concurrency?: string;
  case?: string[];
  allow?: string[];
  reword?: string[];
  baseline?: string;
  junit?: string;
  dryRun?: boolean;
}

export function addEvalOptions(command: Command): Command {
  command
    .option('--runs <count>', t("runs of each case (default: the case's own, or {runs})", { runs: DEFAULT_RUNS }))
    .option('--case <name>', t('run only this case; repeatable'), collect)
    .option('--allow <TOOL|all>', t('run this tool and let the model go on; repeatable'), collect)
    .option('--reword <TOOL=TEXT|@FILE>', t('also try this description, and compare; repeatable'), collect)
    .option('--baseline <report>', t('compare with the output of an earlier eval --json'))
    .option('--junit <file>', t('also write the results as JUnit XML'))
    .option('--concurrency <count>', t('runs at a time (default {count})', { count: EVAL_LIMITS.defaultConcurrency }))
    .option('--dry-run', t('check the cases and count the requests, but ask no model'));
  return addHeadlessOptions(addModelOptions(command, { several: true }));
}

function readCases(given: string | undefined, { demo }: EvalFlags): EvalCase[] {
  const path = given ?? FILE_NAME;
  const text = readCallsText(callerPath(path));
  const cases = text?.trim() ? parseCallsFile(text, path).evals : [];
  if (cases.length > 0) return cases;
  if (demo && given === undefined) return demoCases();
  throw new CommandError(
    text === undefined
      ? t('{path} does not exist. Save some cases in the Evals tab of the page first.', { path })
      : t('{path} holds no "evals". Save some cases in the Evals tab of the page first.', { path }),
  );
}

/** Reads every file and number, so that a mistake is found before the server starts. */
export function readEvalInput(given: string | undefined, flags: EvalFlags) {
  const path = given ?? FILE_NAME;
  const all = readCases(given, flags);
  const name = flags.case?.find((wanted) => !all.some((each) => each.name === wanted));
  if (name !== undefined) {
    const names = all.map((each) => each.name).join(', ');
    throw new CommandError(t('There is no case named “{name}”. The cases are: {names}.', { name, names }));
  }
  for (const input of [path, flags.baseline])
    if (flags.junit && input && absolutePath(flags.junit) === absolutePath(input))
      throw new CommandError(t('--junit would overwrite {path}. Name another file.', { path: input }));
  const descriptions = (flags.reword ?? []).map((pair): [string, string] => {
    const [tool, text] = splitPair(pair, '=', '--reword TOOL=TEXT');
    return [tool, inlineOrFile(text).replaceAll('\r\n', '\n').trim()];
  });
  return {
    path,
    baseline: flags.baseline ? readBaseline(inlineOrFile(`@${flags.baseline}`), flags.baseline) : undefined,
    settings: {
      cases: all.filter((each) => flags.case?.includes(each.name) ?? true),
      runs: readCount('--runs', flags.runs, MAX_RUNS),
      concurrency: readCount('--concurrency', flags.concurrency, EVAL_LIMITS.concurrency),
      allow: flags.allow,
      descriptions,
    },
  };
}
