// A config file's text as a plain value, in JSON with comments or in TOML.
import type { JsonPath } from '@mcp-inspect/json/path';
import { isObject, type PlainObject } from '@mcp-inspect/json/plain';
import { nestingDepth } from '@mcp-inspect/json/scan';
import { describeParseError, MAX_NESTING } from '@mcp-inspect/json/syntax';
import { findNodeAtLocation, type Node, type ParseError, parseTree, visit } from 'jsonc-parser';
import { parse as parseToml, TomlError } from 'smol-toml';
import type { Leniency } from './hosts.ts';

export interface Place {
  line: number;
  column: number;
}

export interface ParsedConfig {
  /** JSON numbers are kept as their digits, since they end up in arguments and variables. */
  value: PlainObject;
  isToml: boolean;
  /** The first use of each thing that strict JSON forbids. */
  leniencies: Map<Leniency, Place>;
  repeatedKeys: (Place & { path: JsonPath })[];
  lineOf(path: JsonPath): number | undefined;
}

const SHOWN_COLUMNS = 120;

export class ConfigSyntaxError extends Error {
  /** The line at fault, cut to the part around the column. */
  readonly excerpt: string;
  /** Where the column is in the excerpt, from 0. */
  readonly caret: number;

  constructor(
    reason: string,
    text: string,
    readonly place: Place,
  ) {
    const line = text.split('\n')[place.line - 1] ?? '';
    const odd = /^.?[“”‘’，：｛｝［］＝\u00a0\u3000]/.exec(line.slice(place.column - 1))?.[0].at(-1);
    const what = odd?.trim()
      ? `${odd} is a typographic or full-width character`
      : 'that is a no-break or full-width space';
    super(odd ? `${reason}; ${what}` : reason);
    const start = Math.max(0, place.column - SHOWN_COLUMNS);
    this.excerpt = line.slice(start, start + SHOWN_COLUMNS * 1.5).replaceAll('\t', ' ');
    this.caret = place.column - 1 - start;
  }
}

function placeAt(text: string, offset: number): Place {
  const lines = text.slice(0, Math.max(offset, 0)).split('\n');
  return { line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 };
}

function readToml(text: string): ParsedConfig {
  try {
    const value = parseToml(text, { integersAsBigInt: true, maxDepth: MAX_NESTING });
    const lineOf = ([root, name]: JsonPath) => {
      const at = text.replace(/["']/g, '').indexOf(`[${root}.${name}`);
      return at < 0 ? undefined : placeAt(text.replace(/["']/g, ''), at).line;
    };
    return { value, isToml: true, leniencies: new Map(), repeatedKeys: [], lineOf };
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const reason = error.message.split('\n')[0]?.replace('Invalid TOML document: ', '') ?? '';
    throw new ConfigSyntaxError(reason, text, { line: error.line, column: error.column });
  }
}

function explain({ error, offset, length }: ParseError, json: string): string {
  const reason = describeParseError(error);
  if (reason.startsWith('end of file') && json[offset] === '{')
    return 'a second object begins; a file holds one, so merge their servers';
  const isWindowsPath = /^invalid (escape|unicode)/.test(reason) && json.slice(offset, offset + length).includes('\\');
  return isWindowsPath ? `${reason}; write each \\ of a path as \\\\ or /` : reason;
}

function readJson(text: string): ParsedConfig {
  // What people copy from a README is often a member or two, without the braces around them.
  const opening = /^(\s|\/\/.*\n)*"/.test(text) ? '{' : '';
  const json = opening ? `{${text}\n}` : text.replace(/}\s*,\s*$/, '}');
  const placeOf = (offset: number) => placeAt(text, offset - opening.length);
  const fail = (reason: string, offset = 0) => new ConfigSyntaxError(reason, text, placeOf(offset));
  if (nestingDepth(json) > MAX_NESTING) throw fail(`nested deeper than ${MAX_NESTING} levels`);
  const errors: ParseError[] = [];
  const tree = parseTree(json, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors[0]) throw fail(explain(errors[0], json), errors[0].offset);
  if (tree && tree.type !== 'object') throw fail(`expected an object, not a JSON ${tree.type}`, tree.offset);

  const leniencies = new Map<Leniency, Place>();
  const note = (leniency: Leniency, offset: number) =>
    leniencies.has(leniency) || leniencies.set(leniency, placeOf(offset));
  let lastComma = 0;
  visit(json, {
    onComment: (offset) => note('comments', offset),
    onSeparator: (_character, offset) => {
      lastComma = offset;
    },
    onError: () => tree && note('trailing commas', lastComma),
  });

  const repeatedKeys: ParsedConfig['repeatedKeys'] = [];
  function plainOf(node: Node, path: JsonPath): unknown {
    if (node.type === 'number') return json.slice(node.offset, node.offset + node.length);
    if (node.type === 'array') return node.children?.map((child, index) => plainOf(child, [...path, index]));
    if (node.type !== 'object') return node.value;
    const members = new Map<string, unknown>();
    for (const { children } of node.children ?? []) {
      const [key, value] = children as [Node, Node];
      if (members.has(key.value)) repeatedKeys.push({ ...placeOf(key.offset), path: [...path, key.value] });
      members.set(key.value, plainOf(value, [...path, key.value]));
    }
    return Object.fromEntries(members);
  }
  const value = tree && plainOf(tree, []);
  const lineOf = (path: JsonPath) => {
    const node = tree && findNodeAtLocation(tree, [...path]);
    return node && placeOf(node.offset).line;
  };
  return { value: isObject(value) ? value : {}, isToml: false, leniencies, repeatedKeys, lineOf };
}

/** Throws a ConfigSyntaxError. Without a name to go by, TOML is known by a `[table]` or `key =` line before any brace. */
export function parseConfig(given: string, fileName = ''): ParsedConfig {
  const plain = given.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const text = plain.replace(/^(\s*)```\w* *(\n.*\n)```\s*$/s, '$1$2');
  const looksLikeToml = /^(\s|#.*\n)*(\[[A-Za-z_]|[\w.-]+\s*=)/.test(text);
  const isToml = /\.toml$/i.test(fileName) || (!/\.jsonc?$/i.test(fileName) && looksLikeToml);
  const parsed = isToml ? readToml(text) : readJson(text);
  if (given.startsWith('\uFEFF')) parsed.leniencies.set('a byte order mark', placeAt(text, 0));
  if (text !== plain) parsed.leniencies.set('a Markdown fence', placeAt(plain, plain.indexOf('```')));
  return parsed;
}
