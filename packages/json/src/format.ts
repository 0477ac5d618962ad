// Changes only the white space between the tokens of valid JSON.
import { endOfToken, skipSpace } from './scan.ts';

/** Deeper levels stay on one line: indenting them would make the output grow with the square of the depth. */
const MAX_INDENTED_DEPTH = 64;

function layOut(text: string, indentedDepth: number): string {
  let output = '';
  let depth = 0;
  let previous = '';
  const lineBreak = (level: number) => (depth <= indentedDepth ? `\n${'  '.repeat(level)}` : '');
  for (let at = skipSpace(text, 0); at < text.length; ) {
    const end = endOfToken(text, at);
    const token = text.slice(at, end);
    const afterOpening = previous === '{' || previous === '[';
    if (token === '}' || token === ']') {
      if (!afterOpening) output += lineBreak(Math.max(0, depth - 1));
      depth--;
    } else if (afterOpening || previous === ',') {
      output += lineBreak(Math.max(0, depth));
    } else if (previous === ':' && depth <= indentedDepth) {
      output += ' ';
    }
    if (token === '{' || token === '[') depth++;
    output += token;
    previous = token;
    at = skipSpace(text, end);
  }
  return output;
}

export const indent = (text: string): string => layOut(text, MAX_INDENTED_DEPTH);
export const compact = (text: string): string => layOut(text, -1);
