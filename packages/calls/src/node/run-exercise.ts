import { msg, sentences } from '@mcp-inspect/i18n';
import { sliceAt } from '@mcp-inspect/json';
import { maskGivenSecrets } from '@mcp-inspect/protocol';
import { validateInTime } from '@mcp-inspect/schema/node';
import { type Case, generateCases, paramsOf } from '../exercise/cases.ts';
import { findUnhandledException } from '../exercise/exception.ts';
import { type CaseOptions, HANG_TIMEOUT_MS } from '../exercise/options.ts';
import { type CaseResult, judgeCase } from '../exercise/verdict.ts';
import { lastStackOf, thrownIn } from '../server-output.ts';
import { describeFailure, type Runner } from './runner.ts';

/** `definition` is the tool's exact JSON. */
export const casesOf = (definition: string, options: CaseOptions): Case[] =>
  generateCases(sliceAt(definition, ['inputSchema']) ?? '{}', options, validateInTime);

/** Sends the cases one at a time, and yields a result for each case, even if it could not be sent. */
export async function* runExercise(runner: Runner, tool: string, cases: Case[]): AsyncGenerator<CaseResult> {
  for (const each of cases) {
    const stopReason = await runner.ensureConnected();
    if (stopReason) {
      yield {
        verdict: 'not-judged',
        fault: false,
        detail: sentences(msg('exercise.not-sent', 'Not sent.'), stopReason),
      };
      continue;
    }
    const attempt = await runner.send('tools/call', paramsOf(tool, each), { defaultTimeoutMs: HANG_TIMEOUT_MS });
    const { reply, failure } = attempt;
    const output = reply.status === 'ok' ? runner.checkOutput(tool, reply.value) : undefined;
    const result = judgeCase(each, attempt, output ?? undefined);
    // Without this probe, a crash just after the reply would be blamed on the next case.
    const probeFailure = failure ? undefined : await runner.probe();
    const stack = lastStackOf(await runner.outputOf(attempt.seq, maskGivenSecrets));
    const thrown = stack && thrownIn(stack, maskGivenSecrets);
    if (probeFailure?.kind === 'exited' || probeFailure?.kind === 'network') {
      const stopped = msg('exercise.crashed-after-reply', 'The server stopped just after it replied.');
      const detail = sentences(stopped, describeFailure(probeFailure));
      yield { ...result, verdict: 'crashed', fault: true, detail, thrown };
    } else if (result.fault) yield { ...result, thrown };
    else
      yield each.violation || each.unchecked ? result : { ...result, exception: findUnhandledException(reply, stack) };
  }
}
