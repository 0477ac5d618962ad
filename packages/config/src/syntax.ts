// A config file's text as a plain value, from JSON with comments, TOML or YAML.
import { msg, sentences, type Translatable, UserError } from '@mcp-inspect/i18n';
import type { JsonPath } from '@mcp-inspect/json';
import { asObject, describeParseError, isObject, MAX_NESTING, nestingDepth, type PlainObject } from '@mcp-inspect/json';
import { findNodeAtLocation, type Node, type ParseError, parseTree, printParseErrorCode, visit } from 'jsonc-parser';
import { parse as parseToml, TomlError } from 'smol-toml';
import { isCollection, isNode, LineCounter, parseDocument, visit as visitYaml } from 'yaml';
import type { Format, Leniency } from './hosts.ts';

export interface Position {
  line: number;
  column: number;
}

export interface ParsedConfig {
  /** JSON and YAML numbers are kept as their source text, because they become arguments and variables. */
  value: PlainObject;
  format: Format;
  /** The first position of each feature that strict JSON forbids, such as a comment. */
  leniencies: Map<Leniency, Position>;
  repeatedKeys: (Position & { path: JsonPath })[];
  lineOf(path: JsonPath): number | undefined;
  isNumber(path: JsonPath): boolean;
}

export const valueAt = (value: unknown, path: JsonPath): unknown =>
  path.reduce((part, step) => (Array.isArray(part) ? part[Number(step)] : asObject(part)[step]), value);

/** The YAML parser takes seconds for each megabyte. */
const MAX_YAML_MB = 1;

const SHOWN_COLUMNS = 120;

export const ESCAPE_BACKSLASHES = msg('config.fix-backslashes', 'Write each \\ of a path as \\\\ or /.');

/** Input methods and word processors insert characters that only look like ASCII punctuation. */
function describeLookalike(fromError: string): Translatable | undefined {
  const character = /^(?:.?|[\w-]+)[“”‘’，：｛｝［］＝\u00a0\u3000]/.exec(fromError)?.[0].at(-1);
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

const hasWindowsPath = (text: string, line: number) => /"[^"]*[A-Za-z]:\\[^\\]/.test(text.split('\n')[line - 1] ?? '');

function readYaml(text: string): ParsedConfig {
  const fail = (reason: Translatable, offset = 0) => new ConfigSyntaxError(reason, text, positionAt(text, offset));
  function invalid(reason: string, offset = 0) {
    // After a colon the parser quotes the file, which may hold a secret.
    const cause = msg('config.not-yaml', 'This is not valid YAML: {reason}.', {
      reason: reason.replace(/: .*|\.$/s, ''),
    });
    return fail(sentences(cause, hasWindowsPath(text, positionAt(text, offset).line) && ESCAPE_BACKSLASHES), offset);
  }
  if (text.length > MAX_YAML_MB * 2 ** 20)
    throw fail(msg('config.yaml-too-large', 'The YAML is larger than {limit} MB.', { limit: MAX_YAML_MB }));
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, merge: true, prettyErrors: false, logLevel: 'error' });
  const [error] = document.errors;
  if (error) throw invalid(error.message, error.pos[0]);
  const numbers = new Set<unknown>();
  let value: unknown;
  try {
    visitYaml(document, {
      Scalar(_key, node) {
        if (typeof node.value !== 'number') return;
        numbers.add(node);
        node.value = node.source;
      },
    });
    value = document.toJS() ?? {};
  } catch (error) {
    throw invalid((error as Error).message);
  }
  if (!isObject(value)) throw fail(msg('config.not-a-mapping', 'The YAML must begin with a key, such as mcpServers.'));
  const nodeAt = (path: JsonPath) => (isCollection(document.contents) ? document.getIn(path, true) : undefined);
  const lineOf = (path: JsonPath) => {
    const node = nodeAt(path);
    return isNode(node) && node.range ? lineCounter.linePos(node.range[0]).line : undefined;
  };
  const isNumber = (path: JsonPath) => numbers.has(nodeAt(path));
  return { value, format: 'yaml', leniencies: new Map(), repeatedKeys: [], lineOf, isNumber };
}

function readToml(text: string): ParsedConfig {
  try {
    const value = parseToml(text, { integersAsBigInt: true, maxDepth: MAX_NESTING });
    const lineOf = ([root, name]: JsonPath) => {
      const at = text.replace(/["']/g, '').indexOf(`[${root}.${name}`);
      return at < 0 ? undefined : positionAt(text.replace(/["']/g, ''), at).line;
    };
    const isNumber = (path: JsonPath) => ['number', 'bigint'].includes(typeof valueAt(value, path));
    return { value, format: 'toml', leniencies: new Map(), repeatedKeys: [], lineOf, isNumber };
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const reason = error.message.split('\n')[0]?.replace('Invalid TOML document: ', '') ?? '';
    const cause = msg('config.not-toml', 'This is not valid TOML: {reason}.', { reason });
    throw new ConfigSyntaxError(sentences(cause, hasWindowsPath(text, error.line) && ESCAPE_BACKSLASHES), text, {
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
  const nodeAt = (path: JsonPath) => tree && findNodeAtLocation(tree, [...path]);
  const isNumber = (path: JsonPath) => nodeAt(path)?.type === 'number';
  const lineOf = (path: JsonPath) => {
    const node = nodeAt(path);
    return node && positionOf(node.offset).line;
  };
  return { value: isObject(value) ? value : {}, format: 'json', leniencies, repeatedKeys, lineOf, isNumber };
}

/** Chooses the parser by the file extension, or else by the first line that is not a comment. */
function readerFor(text: string, fileName: string) {
  if (/\.toml$/i.test(fileName)) return readToml;
  if (/\.ya?ml$/i.test(fileName)) return readYaml;
  if (/\.jsonc?$/i.test(fileName)) return readJson;
  const first = /^[ \t]*([^#\s].*)/m.exec(text)?.[1] ?? '';
  if (/^(\[[A-Za-z_]|[\w.-]+\s*=)/.test(first)) return readToml;
  return /^(---|(- )?[\w.-]+:(\s|$))/.test(first) ? readYaml : readJson;
}

/** Throws a ConfigSyntaxError. */
export function parseConfig(given: string, fileName = ''): ParsedConfig {
  const plain = given.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const text = plain.replace(/^(\s*)```\w* *(\n.*\n)```\s*$/s, '$1$2');
  const parsed = readerFor(text, fileName)(text);
  if (given.startsWith('\uFEFF')) parsed.leniencies.set('byteOrderMark', positionAt(text, 0));
  if (text !== plain) parsed.leniencies.set('markdownFence', positionAt(plain, plain.indexOf('```')));
  return parsed;
}
