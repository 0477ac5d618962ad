import { msg, type Translatable, verbatim } from '@mcp-inspect/i18n';
import { clip, itemsOf, sliceAt } from '@mcp-inspect/json';
import type { Target } from '@mcp-inspect/protocol';
import { failureText, maskGivenSecrets, rememberIfSecret } from '@mcp-inspect/protocol';
import { AS_EXPECTED, type CallResult, type Check, checkReply, NOT_PRESENT, toolNameOf } from '../expect.ts';
import type { SavedCall } from '../file.ts';
import { asText, CWD, ENV, hideSecrets, referencesOfCall, resolveReferences, type Values } from '../references.ts';
import { editText, type Reply, valueAtPointer } from '../reply.ts';
import { lastStackOf, outputText, thrownIn } from '../server-output.ts';
import { checkAt } from './check-at.ts';
import type { Runner } from './runner.ts';

const MAX_REPORTED_LENGTH = 2000;
/** Names that look like secrets but are not, such as `nextPageToken`. */
const NOT_SECRET = /^key$|page|next|progress/i;

/** The working folder and the environment of `owner`. Variables from `-e` and `--env-file` take precedence. */
export function environmentOf(
  target: Target | undefined,
  owner: Pick<NodeJS.Process, 'env' | 'cwd'> = process,
): Map<string, string> {
  const variables = Object.entries({ ...owner.env, ...(target && 'env' in target ? target.env : {}) });
  const values = new Map(variables.map(([name, value = '']) => [ENV + name, JSON.stringify(value)]));
  return values.set(CWD, JSON.stringify(owner.cwd()));
}

const findCapturingCall = (name: string, call: SavedCall, file: SavedCall[]) =>
  file.slice(0, file.indexOf(call)).findLast(({ capture }) => capture.some(([each]) => each === name));

/** Describes a reference that can never get a value: its variable is not set, or no earlier call captures it. */
export function findBadReference(call: SavedCall, file: SavedCall[], values: Values): Translatable | undefined {
  for (const name of referencesOfCall(call)) {
    if (name.startsWith(ENV)) {
      if (!values.has(name))
        return msg('run.unset-variable', 'The environment variable {name} is not set.', {
          name: name.slice(ENV.length),
        });
    } else if (name !== CWD && !findCapturingCall(name, call, file)) {
      return msg(
        'run.never-captured',
        'No earlier call captures {reference}. Write {variable} for an environment variable, or {escaped} to send the text as it is.',
        { reference: `\${${name}}`, variable: `\${env:${name}}`, escaped: `$\${${name}}` },
      );
    }
  }
  return undefined;
}

function findMissingValue(call: SavedCall, file: SavedCall[], values: Values): Translatable | undefined {
  const name = referencesOfCall(call).find((each) => !values.has(each));
  if (!name) return undefined;
  return msg('run.not-captured', 'It needs {reference}, which “{call}” has not captured.', {
    reference: `\${${name}}`,
    call: findCapturingCall(name, call, file)?.name ?? '',
  });
}

function capture(call: SavedCall, reply: Reply, values: Map<string, string>): Check[] {
  return call.capture.map(([name, pointer]) => {
    const value = reply.value && valueAtPointer(reply.value, pointer);
    if (value) values.set(name, value);
    for (const each of value ? [name, pointer.slice(pointer.lastIndexOf('/') + 1)] : [])
      if (!NOT_SECRET.test(each)) rememberIfSecret(each, asText(value ?? ''));
    const expected = msg('expect.captured-value', 'a value at {pointer}', { pointer });
    return { what: `capture ${name}`, expected, actual: value ? verbatim(value) : NOT_PRESENT, passed: !!value };
  });
}

function checkOutput(runner: Runner, tool: string | undefined, reply: Reply): Check[] {
  const problem = tool !== undefined && reply.status === 'ok' ? runner.checkOutput(tool, reply.value) : null;
  if (problem === null) return [];
  const expected = msg('expect.output-schema', 'a result that matches the schema');
  return [{ what: 'outputSchema', expected, actual: problem?.message ?? AS_EXPECTED, passed: !problem }];
}

async function runOne(runner: Runner, call: SavedCall, values: Map<string, string>): Promise<CallResult> {
  for (const name of referencesOfCall(call))
    if (name.startsWith(ENV)) rememberIfSecret(name.slice(ENV.length), asText(values.get(name) ?? ''));
  const resolved = (json: string | undefined) => json && resolveReferences(json, values);
  const [params, answers, expect] = [resolved(call.params), resolved(call.answers), resolved(call.expect)];
  const at = sliceAt(call.expect, ['at']);
  const given = at ? new Map(values) : values;
  for (const [name] of call.capture) values.delete(name);
  const { reply, failure, seq, durationMs } = await runner.send(call.method, params, {
    answers: itemsOf(answers).map(asText),
  });
  const { name } = call;
  if (failure?.kind === 'cancelled') return { name, status: 'skipped', checks: [], reason: failureText(failure), seq };
  const tool = toolNameOf({ method: call.method, params });
  const checks = checkReply(expect, reply, durationMs);
  if (checks[0]?.passed)
    checks.push(
      ...checkAt(at, reply.value ?? '{}', given),
      ...checkOutput(runner, tool, reply),
      ...capture(call, reply, values),
    );
  return { name, status: checks.every(({ passed }) => passed) ? 'passed' : 'failed', checks, durationMs, seq, tool };
}

/** Runs the `chosen` calls in order, and adds their captures to `values`. `file` is every call in the calls file. */
export async function* runSavedCalls(
  first: Runner,
  file: SavedCall[],
  chosen: SavedCall[],
  values: Map<string, string>,
): AsyncGenerator<CallResult> {
  const used = new Set(file.flatMap(referencesOfCall));
  const secrets = new Map([...values].filter(([name]) => used.has(name)));
  const mask = (text: string) => maskGivenSecrets(hideSecrets(text, secrets));
  const forReport = (text: Translatable) => editText(text, (english) => clip(mask(english), MAX_REPORTED_LENGTH));
  for (const call of chosen) {
    const { session } = call;
    const runner = session ? await first.other(session) : first;
    const stopReason = await runner.ensureConnected();
    const reason = stopReason ?? findBadReference(call, file, values) ?? findMissingValue(call, file, values);
    if (reason) {
      for (const [name] of call.capture) values.delete(name);
      yield { name: call.name, status: 'skipped', checks: [], reason: forReport(reason), session };
      continue;
    }
    const result = await runOne(runner, call, values);
    for (const check of result.checks) {
      check.expected = forReport(check.expected);
      check.actual = forReport(check.actual);
    }
    const hasFailed = result.status === 'failed';
    const printed = await runner.outputOf(result.seq ?? 0, mask, hasFailed);
    const stack = hasFailed ? lastStackOf(printed) : undefined;
    yield Object.assign(result, { session, output: outputText(printed, mask), thrown: stack && thrownIn(stack, mask) });
  }
}
