import { clip } from '@mcp-inspect/json/text';
import type { Target } from '@mcp-inspect/protocol/target';
import { type CallResult, type Check, checkReply, NOTHING, toolOf } from '../expect.ts';
import type { SavedCall } from '../file.ts';
import { ENV, hideSecrets, referencesIn, resolveReferences, type Values } from '../references.ts';
import { type Reply, valueAtPointer } from '../reply.ts';
import type { Runner } from './runner.ts';

const SHOWN_LENGTH = 2000;

const needsOf = ({ params, expect }: SavedCall) => [...referencesIn(params), ...referencesIn(expect)];

/** Our own variables, and over them those that the server is given with `-e` and `--env-file`. */
export function environmentOf(target: Target | undefined): Map<string, string> {
  const variables = Object.entries({ ...process.env, ...(target && 'env' in target ? target.env : {}) });
  return new Map(variables.map(([name, value = '']) => [ENV + name, JSON.stringify(value)]));
}

const capturerOf = (name: string, call: SavedCall, file: SavedCall[]) =>
  file.slice(0, file.indexOf(call)).findLast(({ capture }) => capture.some(([each]) => each === name));

/** A reference that no run of the file can satisfy. */
export function findBadReference(call: SavedCall, file: SavedCall[], values: Values): string | undefined {
  for (const name of needsOf(call)) {
    if (name.startsWith(ENV)) {
      if (!values.has(name)) return `The environment variable ${name.slice(ENV.length)} is not set.`;
    } else if (!capturerOf(name, call, file)) {
      return `No earlier call captures \${${name}}. Write \${env:${name}} for a variable of the environment, or $\${${name}} for that very text.`;
    }
  }
  return undefined;
}

function findMissingValue(call: SavedCall, file: SavedCall[], values: Values): string | undefined {
  const name = needsOf(call).find((each) => !values.has(each));
  return name && `It needs \${${name}}, which “${capturerOf(name, call, file)?.name}” has not captured.`;
}

function capture(call: SavedCall, reply: Reply, values: Map<string, string>): Check[] {
  return call.capture.map(([name, pointer]) => {
    const value = reply.value && valueAtPointer(reply.value, pointer);
    if (value) values.set(name, value);
    return { what: `capture ${name}`, expected: `a value at ${pointer}`, actual: value || NOTHING, passed: !!value };
  });
}

function checkOutput(runner: Runner, tool: string | undefined, reply: Reply): Check[] {
  const fault = tool !== undefined && reply.status === 'ok' ? runner.findOutputFault(tool, reply.value) : null;
  if (fault === null) return [];
  return [{ what: 'outputSchema', expected: 'a result that fits', actual: fault ?? 'as expected', passed: !fault }];
}

async function runOne(runner: Runner, call: SavedCall, values: Map<string, string>): Promise<CallResult> {
  const [params, expect] = [call.params, call.expect].map((json) => json && resolveReferences(json, values));
  for (const [name] of call.capture) values.delete(name);
  const { reply, failure, seq, durationMs } = await runner.send(call.method, params);
  const { name } = call;
  if (failure?.kind === 'cancelled') return { name, status: 'skipped', checks: [], reason: failure.message, seq };
  const checks = checkReply(expect, reply, durationMs);
  if (checks[0]?.passed)
    checks.push(...checkOutput(runner, toolOf({ ...call, params }), reply), ...capture(call, reply, values));
  return { name, status: checks.every(({ passed }) => passed) ? 'passed' : 'failed', checks, durationMs, seq };
}

/** Runs `chosen`, which are calls of `file`, in order. What they capture is added to `values`. */
export async function* runSavedCalls(
  runner: Runner,
  file: SavedCall[],
  chosen: SavedCall[],
  values: Map<string, string>,
): AsyncGenerator<CallResult> {
  const used = new Set(file.flatMap(needsOf));
  const secrets = new Map([...values].filter(([name]) => used.has(name)));
  const shown = (text: string) => clip(hideSecrets(text, secrets), SHOWN_LENGTH);
  for (const call of chosen) {
    const obstacle = await runner.revive();
    const reason = obstacle ?? findBadReference(call, file, values) ?? findMissingValue(call, file, values);
    if (reason) {
      for (const [name] of call.capture) values.delete(name);
      yield { name: call.name, status: 'skipped', checks: [], reason: shown(reason) };
      continue;
    }
    const result = await runOne(runner, call, values);
    const checks = result.checks.map((each) => ({
      ...each,
      expected: shown(each.expected),
      actual: shown(each.actual),
    }));
    yield { ...result, checks };
  }
}
