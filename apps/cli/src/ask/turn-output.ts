// A turn on the terminal: the model's text on stdout, and all else on stderr.
import { formatDuration } from '@mcp-inspect/i18n';
import { t, translate, translateForReport } from '@mcp-inspect/i18n/translate';
import type { AskOptions } from '@mcp-inspect/inspector';
import { arrayText, clip, compact, findSyntaxProblem, formatPath, objectText } from '@mcp-inspect/json';
import { partsText, sumUsage } from '@mcp-inspect/model';
import type { HandledCall, ProposedCall, TurnResult } from '@mcp-inspect/model/node';
import { type CheckFields, eventText } from '@mcp-inspect/trace';
import { oneLine, printable, printPart, printStderr, showStatus } from '../output/terminal.ts';

const RESULT_LENGTH = 400;
const REASONING_LENGTH = 50;
/** Half a line end or half a character, which must wait for its other half. */
const UNFINISHED = /[\r\ud800-\udbff]$/;

function printCheck({ fit, problems }: CheckFields): void {
  if (fit === 'violates') printStderr(`  ${t("The arguments do not fit the tool's schema:")}`, 'yellow');
  for (const problem of problems) {
    const message = translate(eventText(problem));
    const text = fit === 'not-checked' ? t('The arguments were not checked. {message}', { message }) : message;
    printStderr(`  ${problem.path.length > 0 ? `${formatPath(problem.path)}: ` : ''}${text}`, 'yellow');
  }
}

function printCall({ name, tool, arguments: written, check }: ProposedCall): void {
  printStderr(`→ ${oneLine(tool?.tool ?? name)} ${written}`, 'bold');
  printCheck(check);
}

function printResult(call: HandledCall): void {
  const { decision, result } = call;
  const labels = { refuse: t('refused'), answer: t('answered by hand') };
  const unsent = decision.action === 'refuse' || decision.action === 'answer' ? labels[decision.action] : t('not run');
  const text = result.status ? `: ${clip(oneLine(partsText(result.parts)), RESULT_LENGTH)}` : '';
  printStderr(`← ${result.status ?? unsent}${text}`, result.status && result.isError ? 'red' : 'dim');
  for (const note of result.omitted) printStderr(`  ${translate(note)}`, 'dim');
}

/** The hooks that show a turn as it happens, and `endLine` to call when it has ended. */
export function createTurnPrinter(showsText: boolean) {
  let [held, reasoning, isMidLine] = ['', '', false];
  const shown = new Set<number>();
  const endLine = () => {
    if (isMidLine || held) printPart(printable(`${held}\n`));
    [held, reasoning, isMidLine] = ['', '', false];
  };
  const hooks = {
    onTools(tools) {
      if (tools.length === 0) printStderr(t('The server has no tools to offer the model.'), 'yellow');
      for (const { name, tool } of tools)
        if (name !== tool) printStderr(t('The model sees the tool {tool} as {name}.', { tool, name }), 'dim');
    },
    onDelta(delta) {
      reasoning = (reasoning + delta.reasoning).slice(-REASONING_LENGTH);
      // A status line erases the line that it is on.
      if (delta.reasoning && !isMidLine) showStatus(t('Thinking: {reasoning}', { reasoning }));
      if (!showsText || !delta.text) return;
      const text = held + delta.text;
      held = UNFINISHED.exec(text)?.[0] ?? '';
      printPart(printable(text.slice(0, text.length - held.length)));
      isMidLine = !text.endsWith('\n');
    },
    onRetry({ cause }, delayMs) {
      endLine();
      printStderr(t('{cause} Trying again in {delay}.', { cause, delay: formatDuration(delayMs) }), 'yellow');
    },
    onReply: endLine,
    onCall(call) {
      shown.add(call.id);
      printCall(call);
    },
    onResult(call) {
      if (!shown.has(call.id)) printCall(call);
      printResult(call);
    },
  } satisfies Partial<AskOptions>;
  return { hooks, endLine };
}

const usageOf = ({ steps }: TurnResult) => sumUsage(steps.map(({ reply }) => reply.usage));

export function describeCost(turn: TurnResult, durationMs: number): string {
  const { input, output } = usageOf(turn) ?? {};
  const counts = { steps: turn.steps.length, time: formatDuration(durationMs) };
  return input === undefined || output === undefined
    ? t('{steps, plural, one {# step} other {# steps}}, {time}', counts)
    : t('{steps, plural, one {# step} other {# steps}}, {input, number} tokens in, {output, number} out, {time}', {
        ...counts,
        input,
        output,
      });
}

function callJson({ name, tool, arguments: written, check, decision, result }: HandledCall): string {
  const json = JSON.stringify;
  return objectText({
    name: json(name),
    tool: json(tool?.tool ?? null),
    arguments: findSyntaxProblem(written) ? 'null' : compact(written),
    argumentsText: json(written),
    fit: json(check.fit),
    problems: json(check.problems.map(({ path, text }) => ({ path, message: text }))),
    action: json(decision.action),
    editedArguments: decision.action === 'edit' ? compact(decision.arguments) : undefined,
    status: json(result.status ?? null),
    given: json(partsText(result.parts)),
    omitted: json(result.omitted.map(({ english }) => english)),
  });
}

/** What `--json` prints. Arguments keep their numbers as the model wrote them. */
export function turnJson(turn: TurnResult, durationMs: number): string {
  const { outcome, failure, steps } = turn;
  const json = JSON.stringify;
  const stepJson = ({ reply: { text, reasoning, usage, stopReason }, calls }: TurnResult['steps'][number]) =>
    objectText({
      text: json(text),
      reasoning: json(reasoning),
      calls: arrayText(calls.map(callJson)),
      stopReason: json(stopReason),
      usage: json(usage),
    });
  return objectText({
    outcome: json(outcome),
    answer: json(outcome === 'answered' ? steps.at(-1)?.reply.text : null),
    steps: arrayText(steps.map(stepJson)),
    usage: json(usageOf(turn)),
    durationMs: json(Math.round(durationMs)),
    error: json(
      failure && {
        code: failure.code,
        message: translateForReport(failure.cause),
        fix: failure.fix && translateForReport(failure.fix),
      },
    ),
  });
}
