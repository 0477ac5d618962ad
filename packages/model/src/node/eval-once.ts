// One run of one case: a turn of the chat's loop, and its verdict.
import { type CaseContent, editText } from '@mcp-inspect/calls';
import type { Translatable } from '@mcp-inspect/i18n';
import { clip } from '@mcp-inspect/json';
import { maskGivenSecrets } from '@mcp-inspect/protocol';
import { readCheck } from '../chat/chat-index.ts';
import { EVAL_LIMITS, type Reason, type RunResult } from '../evals/eval-types.ts';
import { judge, type SeenCall, type SeenRun } from '../evals/judge.ts';
import { sum } from '../evals/statistics.ts';
import { type HandledCall, runTurn, type TurnOptions, type TurnResult } from './chat-loop.ts';
import { mayRun } from './eval-plan.ts';

export type RunOptions = Pick<TurnOptions, 'model' | 'recorder' | 'system' | 'tools' | 'signal'> & { allow: string[] };

const toolOf = ({ tool, name }: Pick<HandledCall, 'tool' | 'name'>) => tool?.tool ?? name;

const seenCall = (call: HandledCall): SeenCall => ({
  tool: toolOf(call),
  arguments: call.arguments,
  check: readCheck(call.check),
});

function endingOf({ outcome, steps }: TurnResult): SeenRun['ending'] {
  const { reply, calls = [] } = steps.at(-1) ?? {};
  if (outcome === 'max-steps') return { kind: 'max-steps', steps: steps.length };
  const held = calls.find(({ decision }) => decision.action === 'skip');
  if (held) return { kind: 'held', tool: toolOf(held) };
  const isCut = reply?.stopReason === 'length' || reply?.stopReason === 'filtered';
  return isCut ? { kind: 'cut' } : { kind: 'answered', text: reply?.text ?? '' };
}

/** Reports are shared and committed, and a model may repeat a secret that a tool gave it. */
const forReport = (text: Translatable) => editText(text, maskGivenSecrets);

function reasonsOf(each: CaseContent, calls: SeenCall[], turn: TurnResult): Reason[] {
  if (!turn.failure) return judge(each, { calls, ending: endingOf(turn) });
  // The provider only reports this one. The fault is the model's, so it counts.
  return turn.failure.code === 'call-malformed' ? [{ code: 'invalid-argument', text: turn.failure.cause }] : [];
}

/** Undefined if it was stopped. */
export async function runOnce(each: CaseContent, { allow, ...options }: RunOptions): Promise<RunResult | undefined> {
  const startedAt = performance.now();
  const { id, done } = runTurn({
    ...options,
    purpose: 'eval',
    text: each.prompt,
    maxSteps: EVAL_LIMITS.steps,
    decide: (call) =>
      mayRun(each, allow, toolOf(call)) ? { action: 'run', by: 'allowed' } : { action: 'skip', by: 'rule' },
  });
  const turn = await done;
  if (turn.outcome === 'stopped') return undefined;
  const calls = turn.steps.flatMap((step) => step.calls.map(seenCall));
  const reasons = reasonsOf(each, calls, turn);
  const failure = reasons.length > 0 ? undefined : turn.failure;
  return {
    status: failure ? 'error' : reasons.length > 0 ? 'failed' : 'passed',
    chat: id,
    calls: calls.map((call) => ({
      tool: call.tool,
      arguments: clip(maskGivenSecrets(call.arguments), EVAL_LIMITS.argumentCharacters),
    })),
    reasons: reasons.map((reason) => ({ ...reason, text: forReport(reason.text) })),
    error: failure && { code: failure.code, cause: forReport(failure.cause), fix: failure.fix, waitMs: failure.waitMs },
    ms: Math.round(performance.now() - startedAt),
    tokens: sum(turn.steps, ({ reply }) => (reply.usage?.input ?? 0) + (reply.usage?.output ?? 0)) || undefined,
  };
}
