import { msg, type Translatable, verbatim } from '@mcp-inspect/i18n';
import { formatPath, itemsOf, membersOf, sliceAt, stringAt, toPointer, typeOf } from '@mcp-inspect/json';
import type { Status } from '@mcp-inspect/protocol';
import { decodeUnicodeEscapes } from '@mcp-inspect/trace';
import { differences } from './match.ts';
import { asText } from './references.ts';
import { isClearRefusal } from './refusal.ts';
import { describeReply, type Reply, SUCCESS, TOOL_ERROR, textsOf } from './reply.ts';
import { searchReply } from './search-reply.ts';
import type { Thrown } from './server-output.ts';

/** One expectation, compared with the reply. */
export interface Check {
  /** A key of `expect`, or a path in the result. */
  what: string;
  expected: Translatable;
  actual: Translatable;
  passed: boolean;
}

export interface CallResult {
  name: string;
  /** A call is skipped, and not sent, when a value that it needs is missing or the server is gone. */
  status: 'passed' | 'failed' | 'skipped';
  checks: Check[];
  /** Why the call was skipped. */
  reason?: Translatable;
  durationMs?: number;
  /** What the server printed during the call, with secrets masked. */
  output?: string;
  /** For a failed call: the last stack trace in that output. */
  thrown?: Thrown;
  /** The event number of its request. */
  seq?: number;
  /** The tool that was called, if the call was sent. */
  tool?: string;
  /** The name of its connection, unless that is the first. `seq` is then in that connection's trace. */
  session?: string;
}

export const NOT_PRESENT = msg('expect.not-present', 'not present');
export const AS_EXPECTED = msg('expect.as-expected', 'as expected');

function checkOutcome(expect: Map<string, string>, reply: Reply): Check {
  if (expect.has('refused')) {
    const expected = msg('expect.refusal', 'a refusal that says what is wrong');
    const passed = isClearRefusal(reply);
    return { what: 'outcome', expected, actual: passed ? expected : describeReply(reply), passed };
  }
  const isError = expect.get('isError') ?? sliceAt(expect.get('matches'), ['isError']);
  const [status, expected]: [Status, Translatable] = expect.has('error')
    ? ['error', msg('expect.rpc-error', 'a JSON-RPC error')]
    : isError === 'true'
      ? ['tool error', TOOL_ERROR]
      : ['ok', SUCCESS];
  const passed = reply.status === status && !reply.problem;
  if (!passed && status !== 'ok' && isClearRefusal(reply)) {
    const actual = msg('expect.other-refusal', '{reply}\nTo accept any clear refusal, expect {refused} instead.', {
      reply: describeReply(reply),
      refused: '"refused": true',
    });
    return { what: 'outcome', expected, actual, passed };
  }
  return { what: 'outcome', expected, actual: passed ? expected : describeReply(reply), passed };
}

function checkPart(key: 'matches' | 'error', expected: string | undefined, actual: string | undefined): Check[] {
  if (expected === undefined) return [];
  const found = differences(expected, actual, key === 'error' ? [key] : []);
  if (found.length === 0) return [{ what: key, expected: verbatim(expected), actual: AS_EXPECTED, passed: true }];
  return found.map(({ path, ...sides }) => ({
    what: formatPath(path),
    expected: verbatim(sides.expected),
    actual: sides.actual === undefined ? NOT_PRESENT : verbatim(sides.actual),
    passed: false,
  }));
}

const textsIn = (json: string) => (typeOf(json) === 'array' ? itemsOf(json) : [json]).map(asText);

function checkText(contains: string | undefined, reply: Reply): Check[] {
  if (contains === undefined) return [];
  const structured = sliceAt(reply.value, ['structuredContent']);
  const texts = structured === undefined ? textsOf(reply) : [...textsOf(reply), structured];
  const text = texts.length > 0 ? texts.join('\n') : (reply.value ?? '');
  return textsIn(contains).map((substring) => {
    // In JSON, quotes are escaped, and Python escapes Chinese too.
    const has = (form: string) => text.includes(form) || decodeUnicodeEscapes(text).includes(form);
    const passed = has(substring) || has(JSON.stringify(substring).slice(1, -1));
    const actual = passed ? AS_EXPECTED : verbatim(texts.length > 1 ? textsOf(reply).join('\n') : text);
    return { what: 'contains', expected: verbatim(substring), actual, passed };
  });
}

function checkNoText(notContains: string | undefined, reply: Reply): Check[] {
  if (notContains === undefined) return [];
  return textsIn(notContains).map((text) => {
    const found = searchReply(reply, text);
    const expected = msg('expect.no-text', 'no “{text}” in the reply', { text });
    const actual = found
      ? msg('expect.text-found', 'found in {pointer}: {excerpt}', {
          pointer: toPointer(found.path),
          excerpt: found.excerpt,
        })
      : AS_EXPECTED;
    return { what: 'notContains', expected, actual, passed: !found };
  });
}

function checkDuration(maxMs: string | undefined, durationMs: number): Check[] {
  if (maxMs === undefined) return [];
  const passed = durationMs <= Number(maxMs);
  const expected = msg('expect.max-ms', 'at most {maxMs} ms', { maxMs });
  return [{ what: 'maxMs', expected, actual: verbatim(`${Math.ceil(durationMs)} ms`), passed }];
}

/** The references in `expectText` must be resolved already. If the outcome is wrong, only that is reported. `at` is left to `checkAt`. */
export function checkReply(expectText: string | undefined, reply: Reply, durationMs: number): Check[] {
  const expect = new Map(membersOf(expectText));
  const outcome = checkOutcome(expect, reply);
  if (!outcome.passed) return [outcome];
  return [
    outcome,
    ...checkPart('error', expect.get('error'), reply.value),
    ...checkText(expect.get('contains'), reply),
    ...checkNoText(expect.get('notContains'), reply),
    ...checkPart('matches', expect.get('matches'), reply.value),
    ...checkDuration(expect.get('maxMs'), durationMs),
  ];
}

export const toolNameOf = ({ method, params }: { method: string; params?: string }): string | undefined =>
  method === 'tools/call' ? stringAt(params, ['name']) : undefined;
