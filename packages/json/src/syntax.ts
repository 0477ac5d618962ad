import { msg, type Translatable } from '@mcp-inspect/i18n';
import { type ParseErrorCode, printParseErrorCode, visit } from 'jsonc-parser';
import { parsePlain } from './plain.ts';
import { nestingDepth } from './scan.ts';

/** Code that recurses over a value refuses anything deeper. */
export const MAX_NESTING = 256;

export interface SyntaxProblem {
  message: Translatable;
  offset: number;
  line: number;
  column: number;
}

const NOT_JSON = msg('json.invalid', 'not valid JSON');

const PARSE_ERRORS: Record<ReturnType<typeof printParseErrorCode>, Translatable> = {
  InvalidSymbol: msg('json.invalid-symbol', 'invalid symbol'),
  InvalidNumberFormat: msg('json.invalid-number', 'invalid number format'),
  PropertyNameExpected: msg('json.name-expected', 'property name expected'),
  ValueExpected: msg('json.value-expected', 'value expected'),
  ColonExpected: msg('json.colon-expected', 'colon expected'),
  CommaExpected: msg('json.comma-expected', 'comma expected'),
  CloseBraceExpected: msg('json.brace-expected', 'close brace expected'),
  CloseBracketExpected: msg('json.bracket-expected', 'close bracket expected'),
  EndOfFileExpected: msg('json.end-expected', 'end of file expected'),
  InvalidCommentToken: msg('json.comment', 'comments are not allowed'),
  UnexpectedEndOfComment: msg('json.unclosed-comment', 'unexpected end of comment'),
  UnexpectedEndOfString: msg('json.unclosed-string', 'unexpected end of string'),
  UnexpectedEndOfNumber: msg('json.incomplete-number', 'unexpected end of number'),
  InvalidUnicode: msg('json.invalid-unicode', 'invalid unicode'),
  InvalidEscapeCharacter: msg('json.invalid-escape', 'invalid escape character'),
  InvalidCharacter: msg('json.invalid-character', 'invalid character'),
  '<unknown ParseErrorCode>': NOT_JSON,
};

/** A short label with no full stop, such as "comma expected". */
export const describeParseError = (code: ParseErrorCode): Translatable => PARSE_ERRORS[printParseErrorCode(code)];

/** Why text is not JSON, and where; undefined if it is. */
export function findSyntaxProblem(text: string): SyntaxProblem | undefined {
  if (parsePlain(text) !== undefined) return undefined;
  let first: SyntaxProblem | undefined;
  const onError = (code: ParseErrorCode, offset: number, _length: number, line: number, column: number) => {
    first ??= { message: describeParseError(code), offset, line: line + 1, column: column + 1 };
  };
  if (nestingDepth(text) <= MAX_NESTING) visit(text, { onError }, { disallowComments: true });
  return first ?? { message: NOT_JSON, offset: 0, line: 1, column: 1 };
}

/** A short label with no full stop, to show after "Not JSON:" or the like. */
export const describeSyntaxProblem = ({ message, line, column }: SyntaxProblem): Translatable =>
  msg('json.problem-at', '{problem} at line {line}, column {column}', { problem: message, line, column });
