import { type ParseErrorCode, printParseErrorCode, visit } from 'jsonc-parser';
import { parsePlain } from './plain.ts';
import { nestingDepth } from './scan.ts';

/** Code that recurses over a value refuses anything deeper. */
export const MAX_NESTING = 256;

export interface SyntaxProblem {
  message: string;
  offset: number;
  line: number;
  column: number;
}

/** "CloseBraceExpected" as "close brace expected". */
export const describeParseError = (code: ParseErrorCode): string =>
  printParseErrorCode(code)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();

/** Why text is not JSON, and where; undefined if it is. */
export function findSyntaxProblem(text: string): SyntaxProblem | undefined {
  if (parsePlain(text) !== undefined) return undefined;
  let first: SyntaxProblem | undefined;
  const onError = (code: ParseErrorCode, offset: number, _length: number, line: number, column: number) => {
    first ??= { message: describeParseError(code), offset, line: line + 1, column: column + 1 };
  };
  if (nestingDepth(text) <= MAX_NESTING) visit(text, { onError }, { disallowComments: true });
  return first ?? { message: 'not valid JSON', offset: 0, line: 1, column: 1 };
}

export const describeSyntaxProblem = ({ message, line, column }: SyntaxProblem): string =>
  `${message} at line ${line}, column ${column}`;
