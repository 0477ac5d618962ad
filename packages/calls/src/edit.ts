// Changes one call or eval case in the file's text. Every other character stays: comments, layout, digits and line endings.
import { msg } from '@mcp-inspect/i18n';
import { sliceAt } from '@mcp-inspect/json';
import { applyEdits, createScanner, type Edit, findNodeAtLocation, type Node } from 'jsonc-parser';
import {
  CallsFileError,
  describeMistake,
  FORMAT_VERSION,
  type ParsedFile,
  parseCallsFile,
  type SavedCall,
} from './file.ts';
import { syntaxTree } from './jsonc.ts';
import { CWD, referencesOfCall } from './references.ts';

export const EMPTY_FILE = '{\n  "version": 1,\n  "calls": []\n}\n';

/** Only for a text that `parseCallsFile` has accepted. */
const rootOf = (text: string) => syntaxTree(text) as Node;
const endOf = (node: Node) => node.offset + node.length;
const lineEndOf = (text: string) => /\r\n?|\n/.exec(text)?.[0] ?? '\n';
const lineBefore = (text: string, offset: number) =>
  text.slice(Math.max(text.lastIndexOf('\n', offset), text.lastIndexOf('\r', offset)) + 1, offset);
const indentAt = (text: string, offset: number) => /^[ \t]*/.exec(lineBefore(text, offset))?.[0] ?? '';

function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

type ListName = 'calls' | 'evals';
type Entry<List extends ListName> = ParsedFile[List][number];

const MESSAGES = {
  calls: {
    notOne: msg('calls-file.not-one-call', 'A call must be one JSON object. Put any comments inside its braces.'),
    nameTaken: (name: string) =>
      msg('calls-file.name-taken', 'A call named “{name}” is saved already. Choose another name.', { name }),
    changed: msg(
      'calls-file.changed',
      'This call has changed in the file since it was shown. Check the new version, then try again.',
    ),
  },
  evals: {
    notOne: msg('calls-file.not-one-case', 'A case must be one JSON object. Put any comments inside its braces.'),
    nameTaken: (name: string) =>
      msg('calls-file.case-name-taken', 'A case named “{name}” is saved already. Choose another name.', { name }),
    changed: msg(
      'calls-file.case-changed',
      'This case has changed in the file since it was shown. Check the new version, then try again.',
    ),
  },
};

/** Parses one entry that the user typed, with the same checks as an entry in a file. */
function parseEntry<List extends ListName>(key: List, source: string): Entry<List> {
  try {
    const [entry] = parseCallsFile(`{"version":${FORMAT_VERSION},"${key}":[${source}\n]}`)[key];
    if (entry?.source === source.trim()) return entry;
  } catch (error) {
    if (!(error instanceof CallsFileError) || !error.mistake) throw error;
    const { line, path, message } = error.mistake;
    // The user did not type the `calls[0]` around the call.
    const reason = describeMistake({ path: path.slice(2), message });
    throw new CallsFileError(msg('calls-file.mistake-in-call', 'Line {line}: {reason}', { line, reason }));
  }
  throw new CallsFileError(MESSAGES[key].notOne);
}

function requireFreeName(key: ListName, entries: { name: string }[], name: string): void {
  if (entries.some((entry) => entry.name === name)) throw new CallsFileError(MESSAGES[key].nameTaken(name));
}

/** A file stays at version 1 until it needs version 2, so that an older mcp-inspect can still run it. */
function withRequiredVersion(text: string): string {
  const { calls, evals } = parseCallsFile(text);
  const capturesCwd = calls.some(({ capture }) => capture.some(([name]) => name === CWD));
  const needsVersion2 = (call: SavedCall) =>
    call.answers ||
    call.session ||
    ['refused', 'notContains', 'at'].some((key) => sliceAt(call.expect, [key])) ||
    (!capturesCwd && referencesOfCall(call).includes(CWD));
  if (evals.length === 0 && !calls.some(needsVersion2)) return text;
  const { offset, length } = findNodeAtLocation(rootOf(text), ['version']) as Node;
  return applyEdits(text, [{ offset, length, content: '2' }]);
}

/** Adds an item to the end of an array, or a member to the end of an object. */
function append(text: string, list: Node, source: string): string {
  const last = list.children?.at(-1);
  const [lineEnd, outer] = [lineEndOf(text), indentAt(text, list.offset)];
  const indent = last ? indentAt(text, last.offset) : outer + (outer || '  ');
  const hasComma = last !== undefined && commaAfter(text, last) !== undefined;
  // Insert after any comment that follows the last call, because the comment is about that call.
  const offset = text.slice(0, endOf(list) - 1).trimEnd().length;
  const lines = source.split(/\r\n?|\n/).map((line) => lineEnd + indent + line);
  const closing = offset === endOf(list) - 1 ? lineEnd + outer : '';
  const comma: Edit[] = last && !hasComma ? [{ offset: endOf(last), length: 0, content: ',' }] : [];
  const content = lines.join('') + (hasComma ? ',' : '') + closing;
  return applyEdits(text, [...comma, { offset, length: 0, content }]);
}

function addEntry(key: ListName, text: string, typed: string): string {
  const file = parseCallsFile(text);
  const root = rootOf(text);
  const list = findNodeAtLocation(root, [key]);
  if (!list) return addEntry(key, append(text, root, `"${key}": []`), typed);
  const { name, source } = parseEntry(key, typed);
  requireFreeName(key, file[key], name);
  return withRequiredVersion(append(text, list, source));
}

/** Finds an entry by its source text, so that one that was edited in the file meanwhile is never overwritten. */
function locate(key: ListName, text: string, oldSource: string) {
  const file = parseCallsFile(text);
  const nodes = findNodeAtLocation(rootOf(text), [key])?.children ?? [];
  const at = file[key].findIndex(({ source }) => source === oldSource);
  const node = nodes[at];
  if (!node) throw new CallsFileError(MESSAGES[key].changed);
  return { node, previous: nodes[at - 1], others: file[key].toSpliced(at, 1) };
}

function replaceEntry(key: ListName, text: string, oldSource: string, typed: string): string {
  const { node, others } = locate(key, text, oldSource);
  const { name, source } = parseEntry(key, typed);
  requireFreeName(key, others, name);
  const indent =
    /[\r\n]([ \t]*)\}$/.exec(oldSource)?.[1] ?? (/[\r\n]/.test(oldSource) ? '' : indentAt(text, node.offset));
  const content = source.split(/\r\n?|\n/).join(lineEndOf(text) + indent);
  return withRequiredVersion(applyEdits(text, [{ offset: node.offset, length: node.length, content }]));
}

/** Removes an item of an array, or a member of an object, with its comma. */
function remove(text: string, { node, previous }: { node: Node; previous?: Node }): string {
  const comma = commaAfter(text, node) ?? (previous && commaAfter(text, previous));
  const before = lineBefore(text, node.offset);
  const after = /^,?[ \t]*(\r\n?|\n)/.exec(text.slice(endOf(node)))?.[0];
  const hasOwnLines = before.trim() === '' && after !== undefined;
  const [start, end] = hasOwnLines
    ? [node.offset - before.length, endOf(node) + after.length]
    : [node.offset, endOf(node)];
  const edits: Edit[] = [{ offset: start, length: end - start, content: '' }];
  if (comma !== undefined && (comma < start || comma >= end)) edits.push({ offset: comma, length: 1, content: '' });
  return applyEdits(text, edits);
}

export const parseCall = (source: string) => parseEntry('calls', source);
export const addCall = (text: string, typed: string) => addEntry('calls', text, typed);
export const replaceCall = (text: string, was: string, typed: string) => replaceEntry('calls', text, was, typed);
export const removeCall = (text: string, was: string) => remove(text, locate('calls', text, was));

export const parseCase = (source: string) => parseEntry('evals', source);
export const addCase = (text: string, typed: string) => addEntry('evals', text, typed);
export const replaceCase = (text: string, was: string, typed: string) => replaceEntry('evals', text, was, typed);
export const removeCase = (text: string, was: string) => remove(text, locate('evals', text, was));

/** Removes a case's draft mark. */
export function acceptCase(text: string, was: string): string {
  const members = locate('evals', text, was).node.children ?? [];
  const at = members.findIndex(({ children }) => children?.[0]?.value === 'draft');
  const node = members[at];
  return node ? remove(text, { node, previous: members[at - 1] }) : text;
}
