import type { JsonPath } from './path.ts';
import { endOfToken } from './scan.ts';
import { MAX_NESTING } from './syntax.ts';

export interface Oddities {
  repeatedKeys: JsonPath[];
  changedNumbers: { path: JsonPath; text: string }[];
}

const MAX_OF_EACH = 20;
const MAX_TOKENS = 500_000;
const MAX_KEYS_IN_ARRAY = 12;
const SAFE_DIGITS = 15;

/** Fractions also lose digits, but that is expected and is not reported. */
function isChangedByJavaScript(token: string): boolean {
  if (token.length <= SAFE_DIGITS && !token.includes('e') && !token.includes('E')) return false;
  const value = Number(token);
  if (!Number.isFinite(value)) return true;
  return /^-?\d+$/.test(token) && !Number.isSafeInteger(value) && String(value) !== token;
}

/**
 * Finds the repeated keys and the numbers that JSON.parse would silently change in valid JSON. This runs on every
 * frame, so it makes only one pass over the text.
 */
export function findOddities(text: string): Oddities {
  const found: Oddities = { repeatedKeys: [], changedNumbers: [] };
  const path: (string | number)[] = [];
  const seen: (string[] | Set<string> | undefined)[] = [];
  const hasEscapes = text.includes('\\');
  let expectsKey = false;

  function addKey(token: string): void {
    const key = hasEscapes && token.includes('\\') ? (JSON.parse(`"${token}"`) as string) : token;
    const depth = path.length - 1;
    const keys = seen[depth] as string[] | Set<string>;
    path[depth] = key;
    const isRepeated = keys instanceof Set ? keys.has(key) : keys.includes(key);
    // Clone the keys, because a substring would keep the whole frame in memory.
    if (isRepeated && found.repeatedKeys.length < MAX_OF_EACH) found.repeatedKeys.push(structuredClone(path));
    if (keys instanceof Set) keys.add(key);
    else if (keys.push(key) > MAX_KEYS_IN_ARRAY) seen[depth] = new Set(keys);
  }

  for (let at = 0, tokens = 0; at < text.length && tokens < MAX_TOKENS && path.length < MAX_NESTING; tokens++) {
    const character = text[at] as string;
    const isValue = character === '"' || character === '-' || (character >= '0' && character <= '9');
    const end = isValue ? endOfToken(text, at) : at + 1;
    if (character === '"') {
      if (expectsKey) addKey(text.slice(at + 1, end - 1));
      expectsKey = false;
    } else if (isValue) {
      const token = text.slice(at, end);
      if (isChangedByJavaScript(token) && found.changedNumbers.length < MAX_OF_EACH)
        found.changedNumbers.push(structuredClone({ path, text: token }));
    } else if (character === '{' || character === '[') {
      expectsKey = character === '{';
      path.push(0);
      seen.push(expectsKey ? [] : undefined);
    } else if (character === '}' || character === ']') {
      expectsKey = false;
      path.pop();
      seen.pop();
    } else if (character === ',') {
      expectsKey = seen[seen.length - 1] !== undefined;
      if (!expectsKey) (path[path.length - 1] as number)++;
    }
    at = end;
  }
  return found;
}
