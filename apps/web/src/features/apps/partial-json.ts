import { parsePlain, typeOf } from '@mcp-inspect/json';

/** A string's end that is half of an escape, or the first half of a surrogate pair. */
const HALF_CHARACTER = /(?:\\u[dD][89abAB]\w\w|[\ud800-\udbff])?(?:\\(?:u\w{0,3})?)?$/y;

function closeString(start: string): string {
  for (let at = 1; ; at += start[at] === '\\' ? 2 : 1) {
    HALF_CHARACTER.lastIndex = at;
    if (at >= start.length || (at >= start.length - 11 && HALF_CHARACTER.test(start))) return `${start.slice(0, at)}"`;
  }
}

/**
 * The start of a JSON object, closed so that it is valid, as a host does with arguments that a model is still writing.
 * A started string is kept. A started key, number or literal is left out. Undefined if the text cannot be closed.
 */
export function closePartialJson(text: string): string | undefined {
  const closers: string[] = [];
  let end = 0;
  let expectsKey = false;
  let openString = '';
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') {
      const start = at;
      for (at++; at < text.length && text[at] !== '"'; at++) if (text[at] === '\\') at++;
      if (expectsKey) continue;
      if (at >= text.length) openString = closeString(text.slice(start));
      end = openString ? start : at + 1;
    } else if (character === '{' || character === '[') {
      closers.push(character === '{' ? '}' : ']');
      expectsKey = character === '{';
      end = at + 1;
    } else if (character === '}' || character === ']') {
      closers.pop();
      end = at + 1;
    } else if (character === ',') {
      expectsKey = closers.at(-1) === '}';
      end = at;
    } else if (character === ':') {
      expectsKey = false;
    }
  }
  const closed = text.slice(0, end) + openString + closers.reverse().join('');
  return typeOf(closed) === 'object' && parsePlain(closed) !== undefined ? closed : undefined;
}
