// Changes one call in the file's text. Every other character stays: comments, layout, digits and line endings.
import { msg } from '@mcp-inspect/i18n';
import { sliceAt } from '@mcp-inspect/json';
import { applyEdits, createScanner, type Edit, type Node } from 'jsonc-parser';
import { CallsFileError, describeMistake, FORMAT_VERSION, parseCallsFile, type SavedCall } from './file.ts';
import { CWD, referencesOfCall } from './references.ts';

export const EMPTY_FILE = '{\n  "version": 1,\n  "calls": []\n}\n';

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

/** Parses one call that the user typed, with the same checks as a call in a file. */
export function parseCall(source: string): SavedCall {
  try {
    const { calls } = parseCallsFile(`{"version":${FORMAT_VERSION},"calls":[${source}\n]}`);
    if (calls[0]?.source === source.trim()) return calls[0];
  } catch (error) {
    if (!(error instanceof CallsFileError) || !error.mistake) throw error;
    const { line, path, message } = error.mistake;
    // The user did not type the `calls[0]` around the call.
    const reason = describeMistake({ path: path.slice(2), message });
    throw new CallsFileError(msg('calls-file.mistake-in-call', 'Line {line}: {reason}', { line, reason }));
  }
  throw new CallsFileError(
    msg('calls-file.not-one-call', 'A call must be one JSON object. Put any comments inside its braces.'),
  );
}

function requireFreeName(calls: SavedCall[], name: string): void {
  if (calls.some((call) => call.name === name))
    throw new CallsFileError(
      msg('calls-file.name-taken', 'A call named “{name}” is saved already. Choose another name.', { name }),
    );
}

/** A file stays at version 1 until a call needs version 2, so that an older mcp-inspect can still run it. */
function withRequiredVersion(text: string): string {
  const { calls, version } = parseCallsFile(text);
  const capturesCwd = calls.some(({ capture }) => capture.some(([name]) => name === CWD));
  const needsVersion2 = (call: SavedCall) =>
    call.answers || sliceAt(call.expect, ['refused']) || (!capturesCwd && referencesOfCall(call).includes(CWD));
  if (!calls.some(needsVersion2)) return text;
  return applyEdits(text, [{ offset: version.offset, length: version.length, content: '2' }]);
}

export function addCall(text: string, typed: string): string {
  const { calls, list } = parseCallsFile(text);
  const { name, source } = parseCall(typed);
  requireFreeName(calls, name);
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
  return withRequiredVersion(applyEdits(text, [...comma, { offset, length: 0, content }]));
}

/** Finds a call by its source text, so that a call that was edited in the file meanwhile is never overwritten. */
function locate(text: string, oldSource: string) {
  const { calls, list } = parseCallsFile(text);
  const at = calls.findIndex(({ source }) => source === oldSource);
  const node = list.children?.[at];
  if (!node)
    throw new CallsFileError(
      msg(
        'calls-file.changed',
        'This call has changed in the file since it was shown. Check the new version, then try again.',
      ),
    );
  return { node, previous: list.children?.[at - 1], others: calls.toSpliced(at, 1) };
}

export function replaceCall(text: string, oldSource: string, typed: string): string {
  const { node, others } = locate(text, oldSource);
  const { name, source } = parseCall(typed);
  requireFreeName(others, name);
  const indent =
    /[\r\n]([ \t]*)\}$/.exec(oldSource)?.[1] ?? (/[\r\n]/.test(oldSource) ? '' : indentAt(text, node.offset));
  const content = source.split(/\r\n?|\n/).join(lineEndOf(text) + indent);
  return withRequiredVersion(applyEdits(text, [{ offset: node.offset, length: node.length, content }]));
}

export function removeCall(text: string, oldSource: string): string {
  const { node, previous } = locate(text, oldSource);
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
