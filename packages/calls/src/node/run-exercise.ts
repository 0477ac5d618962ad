import { sliceAt } from '@mcp-inspect/json/slices';
import { type Case, generateCases, paramsOf } from '../exercise/cases.ts';
import { type CaseOptions, HANG_MS } from '../exercise/options.ts';
import { type CaseResult, judgeCase } from '../exercise/verdict.ts';
import { describeFailure, type Runner } from './runner.ts';
import { validateInTime } from './validate-in-time.ts';

/** `definition` is the tool's exact JSON. */
export const casesOf = (definition: string, options: CaseOptions): Case[] =>
  generateCases(sliceAt(definition, ['inputSchema']) ?? '{}', options, validateInTime);

/** Sends the cases one at a time, and yields a result for each, sent or not. */
export async function* runExercise(runner: Runner, tool: string, cases: Case[]): AsyncGenerator<CaseResult> {
  const timeoutMs = runner.session.target.timeoutMs ?? HANG_MS;
  for (const each of cases) {
    const obstacle = await runner.revive();
    if (obstacle) {
      yield { verdict: 'not-judged', fault: false, detail: `Not sent. ${obstacle}` };
      continue;
    }
    const attempt = await runner.send('tools/call', paramsOf(tool, each), timeoutMs);
    const { reply, failure } = attempt;
    const outputFault = reply.status === 'ok' ? runner.findOutputFault(tool, reply.value) : undefined;
    const result = judgeCase(each, attempt, outputFault ?? undefined);
    // Without this, a server that dies just after its reply would have the next case blamed.
    const loss = failure ? undefined : await runner.probe();
    yield loss?.kind === 'exited' || loss?.kind === 'network'
      ? { ...result, verdict: 'crashed', fault: true, detail: `Just after its reply: ${describeFailure(loss)}` }
      : result;
  }
}
