// Reads mcp-inspect.json: JSON with comments, whose values are kept as exact text.
import { arrayText, objectText } from '@mcp-inspect/json/compose';
import { formatPath, type JsonPath } from '@mcp-inspect/json/path';
import { nestingDepth } from '@mcp-inspect/json/scan';
import { itemsOf, membersOf, sliceAt, stringAt } from '@mcp-inspect/json/slices';
import { describeParseError, MAX_NESTING } from '@mcp-inspect/json/syntax';
import { clip } from '@mcp-inspect/json/text';
import { validate } from '@mcp-inspect/schema/validate';
import { isNotAllowed } from '@mcp-inspect/schema/violation';
import { findNodeAtLocation, type Node, type ParseError, parseTree } from 'jsonc-parser';
import schema from '../calls.schema.json';
import { isValueName } from './references.ts';

export const FILE_NAME = 'mcp-inspect.json';
export const FORMAT_VERSION = 1;

export interface SavedCall {
  name: string;
  method: string;
  /** Exact JSON, with its references. */
  params?: string;
  expect?: string;
  capture: [name: string, pointer: string][];
  /** As it stands in the file, comments included. */
  source: string;
  line: number;
}

export interface ParsedFile {
  calls: SavedCall[];
  /** Where the array of calls stands. */
  list: Node;
}

/** A file that cannot be used. The message names the place. */
export class CallsFileError extends Error {}

const NAME_ADVICE = 'A name is letters, digits, _ and -, and does not start with a digit.';
const CALL_KEYS = schema.definitions.call.properties;
const KEYS_BY_DEPTH: Record<number, object> = { 1: schema.properties, 3: CALL_KEYS, 4: CALL_KEYS.expect.properties };

const countLines = (text: string) => text.split(/\r\n?|\n/).length;

function exactText(text: string, node: Node): string {
  const children = node.children ?? [];
  if (node.type === 'array') return arrayText(children.map((child) => exactText(text, child)));
  if (node.type !== 'object') return text.slice(node.offset, node.offset + node.length);
  return objectText(children.map(({ children: [key, value] = [] }) => [key?.value, value && exactText(text, value)]));
}

/** The first thing that the schema, or what it cannot express, has against a file. */
function findMistake(json: string): { path: JsonPath; message: string } | undefined {
  const violations = validate(JSON.stringify(schema), json);
  const unknown = violations.find(isNotAllowed);
  const known = Object.keys(KEYS_BY_DEPTH[unknown?.path.length ?? 0] ?? {}).join(', ');
  if (unknown) return { path: unknown.path, message: `Is not one of ${known}.` };
  if (violations[0]) return { path: violations[0].path, message: violations[0].message.english };

  const calls = itemsOf(sliceAt(json, ['calls']));
  const objects = calls.flatMap((call, at): [JsonPath, string?][] => [
    [['calls', at], call],
    [['calls', at, 'expect'], sliceAt(call, ['expect'])],
    [['calls', at, 'capture'], sliceAt(call, ['capture'])],
  ]);
  for (const [path, object] of [[[], json] as const, ...objects]) {
    const keys = new Set<string>();
    for (const [key] of membersOf(object)) {
      if (keys.has(key)) return { path: [...path, key], message: 'Is given twice. Keep one.' };
      if (path[2] === 'capture' && !isValueName(key)) return { path: [...path, key], message: NAME_ADVICE };
      keys.add(key);
    }
  }
  const names = new Set<string | undefined>();
  for (const [at, call] of calls.entries()) {
    const name = stringAt(call, ['name']);
    if (names.has(name)) return { path: ['calls', at, 'name'], message: 'An earlier call has this name.' };
    names.add(name);
    if (
      sliceAt(call, ['expect', 'error']) &&
      (sliceAt(call, ['expect', 'matches']) ?? sliceAt(call, ['expect', 'isError']))
    )
      return { path: ['calls', at, 'expect'], message: 'An error has no result: drop error, or matches and isError.' };
  }
  return undefined;
}

function parse(text: string, fileName: string): ParsedFile {
  function fail(offset: number, message: string): never {
    const before = text.slice(0, offset).split(/\r\n?|\n/);
    const start = before.at(-1) ?? '';
    const line = clip((start.slice(-80) + /^.*/.exec(text.slice(offset, offset + 80))?.[0]).trim());
    throw new CallsFileError(`${fileName}:${before.length}:${start.length + 1}: ${message}${line && `\n  ${line}`}`);
  }
  const errors: ParseError[] = [];
  // A space in place of the byte order mark keeps the offsets true for editing.
  const root = parseTree(text.replace(/^\uFEFF/, ' '), errors, { allowTrailingComma: true });
  if (errors[0] || !root) fail(errors[0]?.offset ?? 0, `not JSON: ${describeParseError(errors[0]?.error ?? 4)}.`);

  const json = exactText(text, root);
  if (nestingDepth(json) > MAX_NESTING) throw new RangeError();
  const version = Number(sliceAt(json, ['version']));
  if (version > FORMAT_VERSION) {
    throw new CallsFileError(
      `${fileName} has format version ${version}, and this mcp-inspect reads ${FORMAT_VERSION}. Update mcp-inspect.`,
    );
  }
  const mistake = findMistake(json);
  if (mistake) {
    const node = [mistake.path, mistake.path.slice(0, -1)].map((path) => findNodeAtLocation(root, [...path]));
    fail((node[0] ?? node[1] ?? root).offset, `${formatPath(mistake.path) || 'The file'}: ${mistake.message}`);
  }

  const list = findNodeAtLocation(root, ['calls']) as Node;
  let [line, counted] = [1, 0];
  const calls = (list.children ?? []).map((node): SavedCall => {
    const call = exactText(text, node);
    line += countLines(text.slice(counted, node.offset)) - 1;
    counted = node.offset;
    return {
      name: stringAt(call, ['name']) ?? '',
      method: stringAt(call, ['method']) ?? '',
      params: sliceAt(call, ['params']),
      expect: sliceAt(call, ['expect']),
      capture: membersOf(sliceAt(call, ['capture'])).map(([name, pointer]) => [name, JSON.parse(pointer)]),
      source: text.slice(node.offset, node.offset + node.length),
      line,
    };
  });
  return { calls, list };
}

export function parseCallsFile(text: string, fileName = FILE_NAME): ParsedFile {
  try {
    return parse(text, fileName);
  } catch (error) {
    if (error instanceof RangeError) throw new CallsFileError(`${fileName} nests deeper than ${MAX_NESTING} levels.`);
    throw error;
  }
}
