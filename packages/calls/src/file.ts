// Reads mcp-inspect.json: JSON with comments, whose values are kept as exact text.
import { msg, type Translatable, UserError } from '@mcp-inspect/i18n';
import {
  clip,
  compact,
  describeParseError,
  itemsOf,
  MAX_NESTING,
  membersOf,
  nestingDepth,
  rangesOfItems,
} from '@mcp-inspect/json';
import { findNodeAtLocation, type Node } from 'jsonc-parser';
import { FIRST_CONNECTION } from './connections.ts';
import { type EvalCase, readCase } from './evals/case.ts';
import { type CallParts, callParts, findMistake, Members, type Mistake, stringField } from './file-mistakes.ts';
import { syntaxTree, toPlainJson } from './jsonc.ts';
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

const LINE_END = /\r\n?|\n/g;

function readCall(call: CallParts, { source, line }: Pick<SavedCall, 'source' | 'line'>): SavedCall {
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
    source,
    line,
  };
}

function parse(text: string, fileName: string): ParsedFile {
  function fail(offset: number, mistake: Mistake): never {
    const before = text.slice(0, offset).split(LINE_END);
    const start = before.at(-1) ?? '';
    const line = clip((start.slice(-80) + /^.*/.exec(text.slice(offset, offset + 80))?.[0]).trim());
    const location = `${fileName}:${before.length}:${start.length + 1}`;
    const params = { location, message: describeMistake(mistake), excerpt: line && `\n  ${line}` };
    throw new CallsFileError(msg('calls-file.mistake', '{location}: {message}{excerpt}', params), {
      ...mistake,
      line: before.length,
    });
  }
  const plain = toPlainJson(text);
  if (typeof plain !== 'string') {
    const reason = describeParseError(plain.error);
    fail(plain.offset, { path: [], message: msg('calls-file.not-json', 'This is not JSON: {reason}.', { reason }) });
  }
  const json = compact(plain);
  if (nestingDepth(json) > MAX_NESTING) throw new RangeError();
  const members = new Members(json);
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
  const mistake = findMistake(json, members, calls, evals);
  if (mistake) {
    const root = syntaxTree(text) as Node;
    const node = [mistake.path, mistake.path.slice(0, -1)].map((path) => findNodeAtLocation(root, [...path]));
    fail((node[0] ?? node[1] ?? root).offset, mistake);
  }

  const sourcesOf = (key: string) => {
    let [line, counted] = [1, 0];
    return (members.has(key) ? rangesOfItems(plain, key) : []).map(({ start, end }) => {
      line += text.slice(counted, start).match(LINE_END)?.length ?? 0;
      counted = start;
      return { source: text.slice(start, end), line };
    });
  };
  return {
    calls: sourcesOf('calls').map((source, at) => readCall(calls[at] as CallParts, source)),
    evals: sourcesOf('evals').map((source, at) => ({ ...readCase(evals[at] as string), ...source })),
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
