import type { JsonPath } from './path.ts';
import { COMMA, closes, endOfString, endOfToken, opens, QUOTE, startsNumber } from './scan.ts';
import { decodeKey } from './slices.ts';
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

/** The keys that an open object has had. Most objects have few, and a list of those is quicker than a set. */
type Keys = string[] | Set<string>;

/** An object or array that the scan is in. */
interface Level {
  outer: Level | undefined;
  step: string | number;
  /** Undefined in an array. */
  keys: Keys | undefined;
}

/** A copy, because a substring would keep the whole frame in memory. */
function pathOf(level: Level | undefined): JsonPath {
  const path: (string | number)[] = [];
  for (let each = level; each; each = each.outer) path.unshift(each.step);
  return structuredClone(path);
}

/** Returns whether the key is new. */
function addKey(level: Level, key: string): boolean {
  const keys = level.keys as Keys;
  level.step = key;
  if (!Array.isArray(keys)) return keys.size < keys.add(key).size;
  if (keys.includes(key)) return false;
  if (keys.push(key) > MAX_KEYS_IN_ARRAY) level.keys = new Set(keys);
  return true;
}

/**
 * Finds the repeated keys and the numbers that JSON.parse would silently change in valid JSON. This runs on every
 * frame, so it makes only one pass over the text.
 */
export function findOddities(text: string): Oddities {
  const found: Oddities = { repeatedKeys: [], changedNumbers: [] };
  const hasEscapes = text.includes('\\');
  let level: Level | undefined;
  let depth = 0;
  let expectsKey = false;

  for (let at = 0, tokens = 0; at < text.length && tokens < MAX_TOKENS && depth < MAX_NESTING; tokens++) {
    const code = text.charCodeAt(at);
    let end = at + 1;
    if (code === QUOTE) {
      end = endOfString(text, at);
      if (expectsKey && level) {
        const key = hasEscapes ? decodeKey(text.slice(at, end)) : text.slice(at + 1, end - 1);
        if (!addKey(level, key) && found.repeatedKeys.length < MAX_OF_EACH) found.repeatedKeys.push(pathOf(level));
      }
      expectsKey = false;
    } else if (code === COMMA) {
      expectsKey = level?.keys !== undefined;
      if (level && !expectsKey) (level.step as number)++;
    } else if (opens(code)) {
      expectsKey = text[at] === '{';
      level = { outer: level, step: 0, keys: expectsKey ? [] : undefined };
      depth++;
    } else if (closes(code)) {
      expectsKey = false;
      level = level?.outer;
      depth--;
    } else if (startsNumber(code)) {
      end = endOfToken(text, at);
      const token = text.slice(at, end);
      if (isChangedByJavaScript(token) && found.changedNumbers.length < MAX_OF_EACH)
        found.changedNumbers.push({ path: pathOf(level), text: structuredClone(token) });
    }
    at = end;
  }
  return found;
}
