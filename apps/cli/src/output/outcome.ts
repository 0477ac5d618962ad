import type { CallOutcome } from '@mcp-inspect/client';
import { msg } from '@mcp-inspect/i18n';
import { joinSentences, t, translate } from '@mcp-inspect/i18n/translate';
import { asObject, clip, indent, isObject, sliceAt, stringAt } from '@mcp-inspect/json';
import { errorMeaning, failureText } from '@mcp-inspect/protocol';
import { describeTask } from '@mcp-inspect/trace';
import { caller } from '../caller.ts';
import { EXIT, exitCodeOfCall } from '../exit.ts';
import { boundedText, describeCut, isBounded, isStdoutAFile, type OutputOptions, printBounded } from './bounds.ts';
import { logCommand } from './log-command.ts';
import { formatResult } from './result.ts';
import { print, printable, printJson, printStderr } from './terminal.ts';

const MAX_INVALID_FRAME_LENGTH = 4000;

function describeError(errorJson: string | undefined): string {
  const [code, data] = [sliceAt(errorJson, ['code']), sliceAt(errorJson, ['data'])];
  const message = stringAt(errorJson, ['message']);
  const meaning = errorMeaning(Number(code), message);
  const lines = [
    t('Error {code}: {message}', { code: String(code), message: String(message) }),
    meaning && translate(meaning),
    data && `data: ${indent(data)}`,
  ];
  return lines.filter(Boolean).join('\n');
}

/** Says on stderr what went wrong with a call, if anything, and returns the exit code. */
export function reportFailure(outcome: CallOutcome, options: OutputOptions = {}): number {
  if (outcome.failure) {
    printStderr(translate(failureText(outcome.failure)), 'red');
    return exitCodeOfCall(outcome.failure);
  }
  const { reply, verdict } = outcome;
  if (verdict.status === 'ok') return EXIT.ok;
  if (verdict.fault)
    printStderr(
      `${joinSentences(t('Invalid reply.'), translate(verdict.fault.message))}\n${clip(reply.text, MAX_INVALID_FRAME_LENGTH)}`,
      'red',
    );
  else if (verdict.status === 'error') {
    const whole = describeError(sliceAt(reply.text, verdict.path));
    const shown = isBounded(options, caller().stderr) ? boundedText(whole) : whole;
    printStderr(shown, 'red');
    if (shown !== whole) printStderr(describeCut(shown, whole, describeRest(outcome.seq, options)), 'yellow');
  } else if (verdict.status === 'tool error') printStderr(t('The tool reported an error (isError).'), 'red');
  else printStderr(translate(describeTask(reply) ?? msg('task.was-cancelled', 'The task was cancelled.')), 'red');
  return EXIT.answer;
}

/** A call may have side effects, so the way to its whole result is the log if there is one, and not a second call. */
function describeRest(seq: number, options: OutputOptions): string | undefined {
  const command = logCommand(options, '--event', seq, '--full');
  return command && t('For the whole reply: {command}', { command });
}

/** Prints a call's result, even if it is invalid, and returns the exit code. */
export function printOutcome(method: string, outcome: CallOutcome, options: OutputOptions): number {
  // `read URI > FILE` is a download.
  const isCut = isBounded(options) && !(method === 'resources/read' && isStdoutAFile());
  const { reply, verdict } = outcome;
  const value = verdict?.path.reduce<unknown>((part, step) => asObject(part)[step], reply);
  if (reply && verdict?.path.at(-1) === 'result' && isObject(value)) {
    const text = () => sliceAt(reply.text, verdict.path) ?? '{}';
    if (options.json) printJson(text());
    else if (verdict.status !== 'cancelled') {
      const shown = verdict.fault ? printable(indent(text())) : formatResult(method, { value, text });
      if (isCut) printBounded(shown, describeRest(outcome.seq, options));
      else print(shown);
    }
  }
  return reportFailure(outcome, options);
}
