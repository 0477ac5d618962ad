// A config file's text as a plain value, in JSON with comments or in TOML.
import { msg, sentences, type Translatable, UserError } from '@mcp-inspect/i18n';
import type { JsonPath } from '@mcp-inspect/json';
import { describeParseError, isObject, MAX_NESTING, nestingDepth, type PlainObject } from '@mcp-inspect/json';
import { findNodeAtLocation, type Node, type ParseError, parseTree, printParseErrorCode, visit } from 'jsonc-parser';
import { parse as parseToml, TomlError } from 'smol-toml';
import type { Leniency } from './hosts.ts';

export interface Position {
  line: number;
  column: number;
}

export interface ParsedConfig {
  /** JSON numbers are kept as their digits, since they end up in arguments and variables. */
  value: PlainObject;
  isToml: boolean;
  /** The first use of each thing that strict JSON forbids. */
  leniencies: Map<Leniency, Position>;
  repeatedKeys: (Position & { path: JsonPath })[];
  lineOf(path: JsonPath): number | undefined;
}

const SHOWN_COLUMNS = 120;

export const ESCAPE_BACKSLASHES = msg('config.fix-backslashes', 'Write each \\ of a path as \\\\ or /.');

/** Input methods and word processors insert characters that only look like ASCII punctuation. */
function describeLookalike(fromError: string): Translatable | undefined {
  const character = /^.?[“”‘’，：｛｝［］＝\u00a0\u3000]/.exec(fromError)?.[0].at(-1);
  if (!character) return undefined;
  return character.trim()
    ? msg('config.lookalike', '{character} is a typographic or full-width character. Use the ASCII one.', { character })
    : msg('config.lookalike-space', 'There is a no-break or full-width space here. Use an ordinary space.');
}

export class ConfigSyntaxError extends UserError {
  /** The line with the error, cut to the part around the column. */
  readonly excerpt: string;
  /** Where the column is in the excerpt, from 0. */
  readonly caret: number;

  constructor(
    reason: Translatable,
    text: string,
    readonly position: Position,
  ) {
    const line = text.split('\n')[position.line - 1] ?? '';
    super(sentences(reason, describeLookalike(line.slice(position.column - 1))));
    const start = Math.max(0, position.column - SHOWN_COLUMNS);
    this.excerpt = line.slice(start, start + SHOWN_COLUMNS * 1.5).replaceAll('\t', ' ');
    this.caret = position.column - 1 - start;
  }
}

function positionAt(text: string, offset: number): Position {
  const lines = text.slice(0, Math.max(offset, 0)).split('\n');
  return { line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 };
}

function readToml(text: string): ParsedConfig {
  try {
    const value = parseToml(text, { integersAsBigInt: true, maxDepth: MAX_NESTING });
    const lineOf = ([root, name]: JsonPath) => {
      const at = text.replace(/["']/g, '').indexOf(`[${root}.${name}`);
      return at < 0 ? undefined : positionAt(text.replace(/["']/g, ''), at).line;
    };
    return { value, isToml: true, leniencies: new Map(), repeatedKeys: [], lineOf };
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const reason = error.message.split('\n')[0]?.replace('Invalid TOML document: ', '') ?? '';
    throw new ConfigSyntaxError(msg('config.not-toml', 'This is not valid TOML: {reason}.', { reason }), text, {
      line: error.line,
      column: error.column,
    });
  }
}

function explain({ error, offset, length }: ParseError, json: string): Translatable {
  const code = printParseErrorCode(error);
  if (code === 'EndOfFileExpected' && json[offset] === '{')
    return msg('config.second-object', 'A second object begins here. A file holds only one, so merge their servers.');
  const isBadEscape = code === 'InvalidEscapeCharacter' || code === 'InvalidUnicode';
  const isWindowsPath = isBadEscape && json.slice(offset, offset + length).includes('\\');
  return sentences(
    msg('config.not-json', 'This is not valid JSON: {reason}.', { reason: describeParseError(error) }),
    isWindowsPath && ESCAPE_BACKSLASHES,
  );
}

function readJson(text: string): ParsedConfig {
  // What people copy from a README is often a member or two, without the braces around them.
  const opening = /^(\s|\/\/.*\n)*"/.test(text) ? '{' : '';
  const json = opening ? `{${text}\n}` : text.replace(/}\s*,\s*$/, '}');
  const positionOf = (offset: number) => positionAt(text, offset - opening.length);
  const fail = (reason: Translatable, offset = 0) => new ConfigSyntaxError(reason, text, positionOf(offset));
  if (nestingDepth(json) > MAX_NESTING)
    throw fail(msg('config.too-deep', 'The JSON is nested deeper than {limit} levels.', { limit: MAX_NESTING }));
  const errors: ParseError[] = [];
  const tree = parseTree(json, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors[0]) throw fail(explain(errors[0], json), errors[0].offset);
  if (tree && tree.type !== 'object')
    throw fail(
      msg('config.not-an-object', 'The config must be a JSON object, not a JSON {type}.', { type: tree.type }),
      tree.offset,
    );

  const leniencies = new Map<Leniency, Position>();
  const note = (leniency: Leniency, offset: number) =>
    leniencies.has(leniency) || leniencies.set(leniency, positionOf(offset));
  let lastComma = 0;
  visit(json, {
    onComment: (offset) => note('comments', offset),
    onSeparator: (_character, offset) => {
      lastComma = offset;
    },
    onError: () => tree && note('trailingCommas', lastComma),
  });

  const repeatedKeys: ParsedConfig['repeatedKeys'] = [];
  function plainOf(node: Node, path: JsonPath): unknown {
    if (node.type === 'number') return json.slice(node.offset, node.offset + node.length);
    if (node.type === 'array') return node.children?.map((child, index) => plainOf(child, [...path, index]));
    if (node.type !== 'object') return node.value;
    const members = new Map<string, unknown>();
    for (const { children } of node.children ?? []) {
      const [key, value] = children as [Node, Node];
      if (members.has(key.value)) repeatedKeys.push({ ...positionOf(key.offset), path: [...path, key.value] });
      members.set(key.value, plainOf(value, [...path, key.value]));
    }
    return Object.fromEntries(members);
  }
  const value = tree && plainOf(tree, []);
  const lineOf = (path: JsonPath) => {
    const node = tree && findNodeAtLocation(tree, [...path]);
    return node && positionOf(node.offset).line;
  };
  return { value: isObject(value) ? value : {}, isToml: false, leniencies, repeatedKeys, lineOf };
}

/** Throws a ConfigSyntaxError. If the name does not tell, TOML is recognized by a `[table]` or `key =` line before any brace. */
export function parseConfig(given: string, fileName = ''): ParsedConfig {
  const plain = given.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const text = plain.replace(/^(\s*)```\w* *(\n.*\n)```\s*$/s, '$1$2');
  const looksLikeToml = /^(\s|#.*\n)*(\[[A-Za-z_]|[\w.-]+\s*=)/.test(text);
  const isToml = /\.toml$/i.test(fileName) || (!/\.jsonc?$/i.test(fileName) && looksLikeToml);
  const parsed = isToml ? readToml(text) : readJson(text);
  if (given.startsWith('\uFEFF')) parsed.leniencies.set('byteOrderMark', positionAt(text, 0));
  if (text !== plain) parsed.leniencies.set('markdownFence', positionAt(plain, plain.indexOf('```')));
  return parsed;
}
