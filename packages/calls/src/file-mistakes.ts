// What can be wrong in a calls file that is valid JSON.
import { msg, type Translatable } from '@mcp-inspect/i18n';
import { itemsOf, type JsonPath, membersOf, stringAt } from '@mcp-inspect/json';
import { isNotAllowed } from '@mcp-inspect/schema';
import { validate } from '@mcp-inspect/schema/validate';
import schema from '../calls.schema.json';
import { findAtMistake } from './assertions.ts';
import { FIRST_CONNECTION, MAX_OTHER_CONNECTIONS } from './connections.ts';
import { readCase } from './evals/case.ts';
import { findCaseMistake } from './evals/case-mistakes.ts';
import { isValueName } from './references.ts';

export interface Mistake {
  path: JsonPath;
  message: Translatable;
}

const NAME_ADVICE = msg(
  'calls-file.bad-name',
  'A name may have only letters, digits, _ and -, and must start with a letter or _.',
);
const CALL_KEYS = schema.definitions.call.properties;
const EVAL_KEYS = schema.definitions.eval.properties;
const KEYS_BY_DEPTH: Record<string, Record<number, object>> = {
  calls: {
    3: CALL_KEYS,
    4: CALL_KEYS.expect.properties,
    6: CALL_KEYS.expect.properties.at.additionalProperties.properties,
  },
  evals: { 3: EVAL_KEYS, 4: EVAL_KEYS.expect.properties, 6: EVAL_KEYS.expect.properties.calls.items.properties },
};

const keysBeside = (path: JsonPath) => Object.keys(KEYS_BY_DEPTH[String(path[0])]?.[path.length] ?? schema.properties);

/** An object's members by key, and the first key that it repeats. */
export class Members extends Map<string, string> {
  readonly repeated?: string;

  constructor(object: string | undefined) {
    super();
    for (const [key, value] of membersOf(object)) {
      if (this.has(key)) this.repeated ??= key;
      this.set(key, value);
    }
  }
}

/** A call's members, and those of its `expect`. */
export interface CallParts {
  fields: Members;
  expect: Members;
}

export function callParts(text: string): CallParts {
  const fields = new Members(text);
  return { fields, expect: new Members(fields.get('expect')) };
}

export const stringField = ({ fields }: CallParts, key: string) => stringAt(fields.get(key), []);

const REPEATED_KEY = msg('calls-file.repeated-key', 'This key is given twice. Keep one.');

const findRepeatedKey = ({ repeated }: Members, ...path: JsonPath): Mistake | undefined =>
  repeated === undefined ? undefined : { path: [...path, repeated], message: REPEATED_KEY };

function findKeyMistakeInCall({ fields, expect }: CallParts, at: number): Mistake | undefined {
  let mistake = findRepeatedKey(fields, 'calls', at) ?? findRepeatedKey(expect, 'calls', at, 'expect');
  if (fields.has('capture')) {
    const capture = new Members(fields.get('capture'));
    const badName = [...capture.keys()].find((name) => !isValueName(name));
    if (badName !== undefined) mistake ??= { path: ['calls', at, 'capture', badName], message: NAME_ADVICE };
    mistake ??= findRepeatedKey(capture, 'calls', at, 'capture');
  }
  if (!expect.has('at')) return mistake;
  const assertions = new Members(expect.get('at'));
  mistake ??= findRepeatedKey(assertions, 'calls', at, 'expect', 'at');
  for (const [pointer, assertion] of assertions)
    mistake ??= findRepeatedKey(new Members(assertion), 'calls', at, 'expect', 'at', pointer);
  return mistake;
}

function findKeyMistakeInCase(text: string, at: number): Mistake | undefined {
  const fields = new Members(text);
  const expect = new Members(fields.get('expect'));
  let mistake = findRepeatedKey(fields, 'evals', at) ?? findRepeatedKey(expect, 'evals', at, 'expect');
  for (const [index, call] of itemsOf(expect.get('calls')).entries())
    mistake ??= findRepeatedKey(new Members(call), 'evals', at, 'expect', 'calls', index);
  return mistake;
}

/** Checks the file against its schema, then against the rules that a schema cannot express. */
export function findMistake(json: string, top: Members, calls: CallParts[], evals: string[]): Mistake | undefined {
  const violations = validate(JSON.stringify(schema), json);
  const unknown = violations.find(isNotAllowed);
  if (unknown)
    return {
      path: unknown.path,
      message: msg('calls-file.unknown-key', 'This key is unknown. Use one of {known}.', {
        known: keysBeside(unknown.path).join(', '),
      }),
    };
  if (violations[0]) return violations[0];

  const inKeys =
    findRepeatedKey(top) ??
    calls.map(findKeyMistakeInCall).find(Boolean) ??
    evals.map(findKeyMistakeInCase).find(Boolean);
  if (inKeys) return inKeys;
  const [names, connections] = [new Set<string | undefined>(), new Set([FIRST_CONNECTION])];
  for (const [at, call] of calls.entries()) {
    const { expect } = call;
    const name = stringField(call, 'name');
    if (names.has(name))
      return {
        path: ['calls', at, 'name'],
        message: msg('calls-file.repeated-name', 'An earlier call has this name.'),
      };
    names.add(name);
    const connection = stringField(call, 'session') ?? FIRST_CONNECTION;
    if (!isValueName(connection)) return { path: ['calls', at, 'session'], message: NAME_ADVICE };
    if (connections.add(connection).size > MAX_OTHER_CONNECTIONS + 1)
      return {
        path: ['calls', at, 'session'],
        message: msg('calls-file.too-many-connections', 'A file may name at most {limit} other connections.', {
          limit: MAX_OTHER_CONNECTIONS,
        }),
      };
    if (expect.has('error') && (expect.has('matches') || expect.has('isError')))
      return {
        path: ['calls', at, 'expect'],
        message: msg(
          'calls-file.error-and-result',
          'An error has no result. Remove "error", or remove "matches" and "isError".',
        ),
      };
    const inAt = findAtMistake(expect.get('at'));
    if (inAt) return { ...inAt, path: ['calls', at, 'expect', 'at', ...inAt.path] };
    if (expect.has('refused') && ['isError', 'error', 'matches'].some((key) => expect.has(key)))
      return {
        path: ['calls', at, 'expect'],
        message: msg(
          'calls-file.refused-and-more',
          'A refusal may be a result or an error. Remove "refused", or remove "isError", "error" and "matches".',
        ),
      };
  }
  return findCaseMistake(evals.map(readCase));
}
