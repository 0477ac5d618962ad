// JSON with comments and trailing commas. Every function keeps the offsets of the text, so that it can be edited.
import { parsePlain } from '@mcp-inspect/json';
import { createScanner, type Node, type ParseError, parseTree } from 'jsonc-parser';

const withoutByteOrderMark = (text: string) => text.replace(/^\uFEFF/, ' ');

export const syntaxTree = (text: string, errors?: ParseError[]): Node | undefined =>
  parseTree(withoutByteOrderMark(text), errors, { allowTrailingComma: true });

/** The tokens of a valid text at their places, with spaces for its comments and trailing commas. */
function blankExtras(text: string): string {
  const scanner = createScanner(text, true);
  const parts: string[] = [];
  for (let end = 0; end < text.length; end = scanner.getPosition()) {
    scanner.scan();
    const token = text.slice(scanner.getTokenOffset(), scanner.getPosition());
    if (parts.at(-1) === ',' && (token === '}' || token === ']')) parts[parts.length - 1] = ' ';
    parts.push(' '.repeat(scanner.getTokenOffset() - end), token);
  }
  return parts.join('');
}

/** The text as plain JSON, or its first syntax error. Most files are plain already, and need no slow syntax tree. */
export function toPlainJson(text: string): string | ParseError {
  const unmarked = withoutByteOrderMark(text);
  if (parsePlain(unmarked) !== undefined) return unmarked;
  const errors: ParseError[] = [];
  syntaxTree(text, errors);
  return errors[0] ?? blankExtras(unmarked);
}
