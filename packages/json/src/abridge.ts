import { arrayText, objectText } from './compose.ts';
import type { JsonPath } from './path.ts';
import { eachItem, eachMember, type Member, typeOf } from './slices.ts';

/** A value that was shortened. `length` is that of its whole JSON text. */
export interface Cut {
  path: JsonPath;
  length: number;
}

export interface Abridged {
  /** Valid JSON with the shape of the original. */
  text: string;
  cuts: Cut[];
}

const MAX_DEPTH = 64;
const MAX_ENTRIES = 1000;
/**
 * Values up to this length are kept even when the budget is used up, so that a `mimeType` after a huge `data` is kept.
 */
const MAX_SHORT_VALUE_LENGTH = 200;

/** The start of a string literal, closed again without splitting an escape. */
function startOfString(literal: string, length: number): string {
  const whole = /^(?:[^\\]+|\\u[\dA-Fa-f]{4}|\\[^u])*/.exec(literal.slice(0, length))?.[0];
  return `${whole}"`;
}

/** Shortens valid JSON to about `budget` characters. Text within the budget comes back unchanged. */
export function abridge(whole: string, budget: number): Abridged {
  const cuts: Cut[] = [];
  let left = budget;

  function shorten(text: string, path: JsonPath): string {
    const type = typeOf(text);
    if (text.length <= Math.max(left, MAX_SHORT_VALUE_LENGTH)) {
      left -= text.length;
      return text;
    }
    if (type !== 'array' && type !== 'object') {
      const length = Math.max(MAX_SHORT_VALUE_LENGTH, Math.floor(left / 4));
      left -= length;
      cuts.push({ path, length: text.length });
      return type === 'string' ? startOfString(text.trimStart(), length) : 'null';
    }
    const kept: Member[] = [];
    for (const entry of type === 'array' ? eachItem(text) : eachMember(text)) {
      const step = typeof entry === 'string' ? kept.length : entry[0];
      const tooMany = kept.length >= MAX_ENTRIES || left < -budget / 4 - MAX_ENTRIES;
      if (tooMany || path.length >= MAX_DEPTH || String(step).length > budget) {
        cuts.push({ path, length: text.length });
        break;
      }
      left -= String(step).length;
      kept.push([String(step), shorten(typeof entry === 'string' ? entry : entry[1], [...path, step])]);
    }
    return type === 'array' ? arrayText(kept.map(([, value]) => value)) : objectText(kept);
  }

  return { text: shorten(whole, []), cuts };
}
