// Changes only the white space between the tokens of valid JSON.
import { endOfToken, nextSpace, skipSpace } from './scan.ts';

/** Deeper levels stay on one line: indenting them would make the output grow with the square of the depth. */
const MAX_INDENTED_DEPTH = 64;

export function indent(text: string): string {
  let output = '';
  let depth = 0;
  let previous = '';
  const lineBreak = (level: number) => (depth <= MAX_INDENTED_DEPTH ? `\n${'  '.repeat(level)}` : '');
  for (let at = skipSpace(text, 0); at < text.length; ) {
    const end = endOfToken(text, at);
    const token = text.slice(at, end);
    const afterOpening = previous === '{' || previous === '[';
    if (token === '}' || token === ']') {
      if (!afterOpening) output += lineBreak(Math.max(0, depth - 1));
      depth--;
    } else if (afterOpening || previous === ',') {
      output += lineBreak(Math.max(0, depth));
    } else if (previous === ':' && depth <= MAX_INDENTED_DEPTH) {
      output += ' ';
    }
    if (token === '{' || token === '[') depth++;
    output += token;
    previous = token;
    at = skipSpace(text, end);
  }
  return output;
}

export function compact(text: string): string {
  let output = '';
  for (let start = skipSpace(text, 0); start < text.length; ) {
    const end = nextSpace(text, start);
    output += text.slice(start, end);
    start = skipSpace(text, end);
  }
  return output;
}
