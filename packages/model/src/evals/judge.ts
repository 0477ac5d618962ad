// From what a model did in one run to the reasons why the run failed. No reason means that it passed.
import { type CaseContent, differences, type ExpectedCall } from '@mcp-inspect/calls';
import { msg, sentences } from '@mcp-inspect/i18n';
import { clip, formatPath } from '@mcp-inspect/json';
import type { ArgumentsCheck } from '../chat/chat-types.ts';
import type { Reason } from './eval-types.ts';

export interface SeenCall {
  /** The server's name for the tool, or what the model wrote if there is no such tool. */
  tool: string;
  arguments: string;
  check: ArgumentsCheck;
}

export interface SeenRun {
  calls: SeenCall[];
  /** `held`: at a call that was not allowed to run. `cut`: the token limit or a filter ended the reply. */
  ending:
    | { kind: 'answered'; text: string }
    | { kind: 'held'; tool: string }
    | { kind: 'max-steps'; steps: number }
    | { kind: 'cut' };
}

export type Expectation = Pick<CaseContent, 'calls' | 'never' | 'answer'>;

const differencesOf = (expected: ExpectedCall, call: SeenCall) =>
  differences(expected.arguments ?? '{}', call.arguments.trim() || '{}');

const satisfies = (expected: ExpectedCall, call: SeenCall) =>
  call.tool === expected.tool && call.check.fit === 'fits' && differencesOf(expected, call).length === 0;

/** Gives as many expected calls as possible a call of their own. The first that fits may be the only one for another. */
function matchCalls(expected: ExpectedCall[], calls: SeenCall[]): Map<SeenCall, ExpectedCall> {
  const matches = new Map<SeenCall, ExpectedCall>();
  const place = (wanted: ExpectedCall, tried: Set<SeenCall>): boolean =>
    calls.some((call) => {
      if (tried.has(call) || !satisfies(wanted, call)) return false;
      tried.add(call);
      const holder = matches.get(call);
      if (holder && !place(holder, tried)) return false;
      matches.set(call, wanted);
      return true;
    });
  for (const wanted of expected) place(wanted, new Set());
  return matches;
}

function notJudged({ ending }: SeenRun): Reason {
  const code = 'not-judged';
  if (ending.kind === 'held')
    return {
      code,
      text: msg(
        'eval.held',
        'The run ended at the call to {tool}, so the rest of the case could not be judged. Allow {tool} to run, or expect only the first call.',
        { tool: ending.tool },
      ),
    };
  if (ending.kind === 'max-steps')
    return {
      code,
      text: msg(
        'eval.max-steps',
        'The model was still calling tools after {steps} steps. Open the transcript to see what it was given.',
        { steps: ending.steps },
      ),
    };
  return {
    code,
    text: msg(
      'eval.cut',
      "The provider's token limit or filter ended the reply, so it could not be judged. Raise the limit, or change the prompt.",
    ),
  };
}

function argumentReason(expected: ExpectedCall, call: SeenCall): Reason {
  const { tool, check } = call;
  const tools = { expected: tool, called: tool };
  const [problem] = check.problems;
  if (check.fit === 'malformed') {
    const params = { tool, text: clip(call.arguments, 200) };
    const text = msg('eval.malformed', 'The arguments for {tool} are not a JSON object: {text}', params);
    return { code: 'invalid-argument', ...tools, text };
  }
  if (check.fit === 'violates' && problem) {
    const params = { tool, path: formatPath(['arguments', ...problem.path]), problem: problem.message };
    const text = msg('eval.invalid-argument', 'The call to {tool} breaks its schema. {path}: {problem}', params);
    return { code: 'invalid-argument', ...tools, text };
  }
  const [difference] = differencesOf(expected, call);
  if (!difference) {
    const text = msg('eval.unchecked', 'The call to {tool} could not be checked against its schema.', { tool });
    return { code: 'not-judged', ...tools, text: problem ? sentences(text, problem.message) : text };
  }
  const params = { tool, path: formatPath(difference.path), expected: clip(difference.expected, 200) };
  const text =
    difference.actual === undefined
      ? msg('eval.missing-argument', 'The model called {tool} without {path}. The case expects {expected}.', params)
      : msg('eval.wrong-argument', 'The model called {tool} with {path} = {actual}. The case expects {expected}.', {
          ...params,
          actual: clip(difference.actual, 200),
        });
  return { code: 'wrong-argument', ...tools, text };
}

function toolReason(call: SeenCall, never: string[], expected?: string): Reason {
  const called = call.tool;
  if (never.includes(called)) {
    const text = msg('eval.forbidden-tool', 'The model called {called}, which the case forbids.', { called });
    return { code: 'forbidden-tool', expected, called, text };
  }
  const text =
    expected === undefined
      ? msg('eval.needless-call', 'The model called {called}. The case expects no call.', { called })
      : msg('eval.wrong-tool', 'The model called {called} instead of {expected}.', { called, expected });
  const unknown = msg('eval.unknown-tool', 'The server has no tool of that name.');
  return {
    code: 'wrong-tool',
    expected,
    called,
    text: call.check.fit === 'unknown-tool' ? sentences(text, unknown) : text,
  };
}

function callReasons(expected: ExpectedCall[], never: string[], run: SeenRun): Reason[] {
  if (expected.length === 0) return run.calls.slice(0, 1).map((call) => toolReason(call, never));
  const matches = matchCalls(expected, run.calls);
  const met = new Set(matches.values());
  const spare = new Set(run.calls.filter((call) => !matches.has(call)));
  // The last call is what the model settled on, after any calls that looked something up.
  const take = (fits: (call: SeenCall) => boolean) => {
    const call = [...spare].findLast(fits);
    return call && spare.delete(call) ? call : undefined;
  };
  return expected
    .filter((wanted) => !met.has(wanted))
    .map((wanted): Reason => {
      const same = take(({ tool }) => tool === wanted.tool);
      if (same) return argumentReason(wanted, same);
      const other = take((call) => !expected.some(({ tool }) => tool === call.tool));
      if (other) return toolReason(other, never, wanted.tool);
      if (run.ending.kind !== 'answered') return notJudged(run);
      const text = msg('eval.no-call', 'The model answered without calling {tool}.', { tool: wanted.tool });
      return { code: 'no-call', expected: wanted.tool, text };
    });
}

function answerReasons(wanted: string[], answer: string): Reason[] {
  return wanted
    .filter((text) => !answer.toLowerCase().includes(text.toLowerCase()))
    .map((text) => ({
      code: 'answer',
      text: msg('eval.answer', 'The answer does not contain “{text}”.', { text: clip(text, 200) }),
    }));
}

export function judge({ calls, never, answer }: Expectation, run: SeenRun): Reason[] {
  const reasons = calls ? callReasons(calls, never, run) : [];
  for (const call of run.calls)
    if (never.includes(call.tool) && !reasons.some(({ called }) => called === call.tool))
      reasons.push(toolReason(call, never));
  const { ending } = run;
  if (ending.kind === 'answered') reasons.push(...answerReasons(answer, ending.text));
  else if (reasons.length === 0 && (answer.length > 0 || ending.kind === 'cut')) reasons.push(notJudged(run));
  // Several expected calls may be missing for one reason.
  const firstNotJudged = reasons.find(({ code }) => code === 'not-judged');
  return reasons.filter((reason) => reason.code !== 'not-judged' || reason === firstNotJudged);
}
