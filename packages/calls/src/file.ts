// Reads mcp-inspect.json: JSON with comments, whose values are kept as exact text.
import { msg, type Translatable, UserError } from '@mcp-inspect/i18n';
import type { JsonPath } from '@mcp-inspect/json';
import {
  arrayText,
  clip,
  describeParseError,
  itemsOf,
  MAX_NESTING,
  membersOf,
  nestingDepth,
  objectText,
  sliceAt,
  stringAt,
} from '@mcp-inspect/json';
import { isNotAllowed } from '@mcp-inspect/schema';
import { validate } from '@mcp-inspect/schema/validate';
import { findNodeAtLocation, type Node, type ParseError, parseTree } from 'jsonc-parser';
import schema from '../calls.schema.json';
import { findAtMistake } from './assertions.ts';
import { FIRST_CONNECTION, MAX_OTHER_CONNECTIONS } from './connections.ts';
import { type EvalCase, readCase } from './evals/case.ts';
import { findCaseMistake } from './evals/case-mistakes.ts';
import { isValueName } from './references.ts';
import { describeViolation } from './violations.ts';

export const FILE_NAME = 'mcp-inspect.json';
export const FORMAT_VERSION = 2;

export interface SavedCall {
  name: string;
  method: string;
  /** Exact JSON. Its `${name}` references are not resolved yet. */
  params?: string;
  /** The name of its connection, unless that is the first. */
  session?: string;
  answers?: string;
  expect?: string;
  capture: [name: string, pointer: string][];
  /** As written in the file, comments included. */
  source: string;
  line: number;
}

export interface ParsedFile {
  calls: SavedCall[];
  evals: EvalCase[];
  /** The syntax node of the whole file. */
  root: Node;
  version: Node;
}

export interface Mistake {
  path: JsonPath;
  message: Translatable;
}

/** The file cannot be used. `mistake` is set if the cause is on one known line. */
export class CallsFileError extends UserError {
  constructor(
    text: Translatable,
    readonly mistake?: Mistake & { line: number },
  ) {
    super(text);
  }
}

export const describeMistake = ({ path: [first, ...rest], message }: Mistake): Translatable =>
  first === undefined ? message : describeViolation({ path: rest, message }, String(first));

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

const countLines = (text: string) => text.split(/\r\n?|\n/).length;

function exactText(text: string, node: Node): string {
  const children = node.children ?? [];
  if (node.type === 'array') return arrayText(children.map((child) => exactText(text, child)));
  if (node.type !== 'object') return text.slice(node.offset, node.offset + node.length);
  return objectText(children.map(({ children: [key, value] = [] }) => [key?.value, value && exactText(text, value)]));
}

/** A call's members, and those of its `expect`. */
interface CallParts {
  text: string;
  fields: Map<string, string>;
  expect: Map<string, string>;
}

function callParts(text: string): CallParts {
  const fields = new Map(membersOf(text));
  return { text, fields, expect: new Map(membersOf(fields.get('expect'))) };
}

const stringField = ({ fields }: CallParts, key: string) => stringAt(fields.get(key), []);

/** Checks the file against its schema, then against the rules that a schema cannot express. */
function findMistake(json: string, calls: CallParts[], evals: string[]): Mistake | undefined {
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

  const objects = calls.flatMap(({ text, fields, expect }, at): [JsonPath, string?][] => [
    [['calls', at], text],
    [['calls', at, 'expect'], fields.get('expect')],
    [['calls', at, 'capture'], fields.get('capture')],
    [['calls', at, 'expect', 'at'], expect.get('at')],
    ...membersOf(expect.get('at')).map(([pointer, assertion]): [JsonPath, string] => [
      ['calls', at, 'expect', 'at', pointer],
      assertion,
    ]),
  ]);
  const evalObjects = evals.flatMap((each, at): [JsonPath, string?][] => [
    [['evals', at], each],
    [['evals', at, 'expect'], sliceAt(each, ['expect'])],
    ...itemsOf(sliceAt(each, ['expect', 'calls'])).map((call, index): [JsonPath, string] => [
      ['evals', at, 'expect', 'calls', index],
      call,
    ]),
  ]);
  for (const [path, object] of [[[], json] as const, ...objects, ...evalObjects]) {
    const keys = new Set<string>();
    for (const [key] of membersOf(object)) {
      if (keys.has(key))
        return { path: [...path, key], message: msg('calls-file.repeated-key', 'This key is given twice. Keep one.') };
      if (path[2] === 'capture' && !isValueName(key)) return { path: [...path, key], message: NAME_ADVICE };
      keys.add(key);
    }
  }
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

function readCall(call: CallParts): Omit<SavedCall, 'source' | 'line'> {
  const { fields } = call;
  const session = stringField(call, 'session');
  return {
    name: stringField(call, 'name') ?? '',
    method: stringField(call, 'method') ?? '',
    params: fields.get('params'),
    session: session === FIRST_CONNECTION ? undefined : session,
    answers: fields.get('answers'),
    expect: fields.get('expect'),
    capture: membersOf(fields.get('capture')).map(([name, pointer]) => [name, JSON.parse(pointer)]),
  };
}

function parse(text: string, fileName: string): ParsedFile {
  function fail(offset: number, mistake: Mistake): never {
    const before = text.slice(0, offset).split(/\r\n?|\n/);
    const start = before.at(-1) ?? '';
    const line = clip((start.slice(-80) + /^.*/.exec(text.slice(offset, offset + 80))?.[0]).trim());
    const location = `${fileName}:${before.length}:${start.length + 1}`;
    const params = { location, message: describeMistake(mistake), excerpt: line && `\n  ${line}` };
    throw new CallsFileError(msg('calls-file.mistake', '{location}: {message}{excerpt}', params), {
      ...mistake,
      line: before.length,
    });
  }
  const errors: ParseError[] = [];
  // A space in place of the byte order mark keeps the offsets correct for editing.
  const root = parseTree(text.replace(/^\uFEFF/, ' '), errors, { allowTrailingComma: true });
  if (errors[0] || !root) {
    const reason = describeParseError(errors[0]?.error ?? 4);
    fail(errors[0]?.offset ?? 0, {
      path: [],
      message: msg('calls-file.not-json', 'This is not JSON: {reason}.', { reason }),
    });
  }

  const json = exactText(text, root);
  if (nestingDepth(json) > MAX_NESTING) throw new RangeError();
  const members = new Map(membersOf(json));
  const version = Number(members.get('version'));
  if (version > FORMAT_VERSION) {
    throw new CallsFileError(
      msg(
        'calls-file.newer-version',
        '{fileName} has format version {version}, and this mcp-inspect reads {supported}. Update mcp-inspect.',
        { fileName, version, supported: FORMAT_VERSION },
      ),
    );
  }
  const [calls, evals] = [itemsOf(members.get('calls')).map(callParts), itemsOf(members.get('evals'))];
  const mistake = findMistake(json, calls, evals);
  if (mistake) {
    const node = [mistake.path, mistake.path.slice(0, -1)].map((path) => findNodeAtLocation(root, [...path]));
    fail((node[0] ?? node[1] ?? root).offset, mistake);
  }

  function withSources<Content>(key: string, contents: Content[]) {
    let [line, counted] = [1, 0];
    return (findNodeAtLocation(root as Node, [key])?.children ?? []).map((node, at) => {
      line += countLines(text.slice(counted, node.offset)) - 1;
      counted = node.offset;
      return { ...(contents[at] as Content), source: text.slice(node.offset, node.offset + node.length), line };
    });
  }
  return {
    calls: withSources('calls', calls.map(readCall)),
    evals: withSources('evals', evals.map(readCase)),
    root,
    version: findNodeAtLocation(root, ['version']) as Node,
  };
}

export function parseCallsFile(text: string, fileName = FILE_NAME): ParsedFile {
  try {
    return parse(text, fileName);
  } catch (error) {
    if (error instanceof RangeError)
      throw new CallsFileError(
        msg('calls-file.too-deep', '{fileName} nests deeper than {limit} levels.', { fileName, limit: MAX_NESTING }),
      );
    throw error;
  }
}
