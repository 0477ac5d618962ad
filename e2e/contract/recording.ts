// What a recording keeps of an output, and what it then demands of later builds.
import { expect } from 'vitest';

/** The members of our own JSON that hold text for people. */
const SENTENCES = new Set(['message', 'fix', 'advice', 'label', 'violation', 'detail', 'reason', 'title', 'note']);
/** These members of a test's check hold a path, a JSON value or a phrase. Only a phrase may be reworded. */
const VALUES_OR_PHRASES = new Set(['what', 'expected', 'actual']);
/** These differ from run to run. */
const VOLATILE = new Set(['t', 'time', 'durationMs', 'startedAt', 'pid']);
/** These hold what came from a server or an input file, which is kept whatever its members are called. */
const NOT_OURS = new Set(['result', 'exported', 'arguments', 'before', 'after']);

const PLACEHOLDERS = {
  '<sentence>': expect.stringMatching(/\S/),
  '<string>': expect.any(String),
  '<number>': expect.any(Number),
};

const isPhrase = (text: string) => /^[a-z].* /i.test(text);

export function mapMembers(value, change) {
  if (Array.isArray(value)) return value.map((item) => change(item));
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, change(member, key)]));
}

/** Puts a placeholder wherever a later run or release may differ. */
export function toRecording(value, key = '') {
  if (NOT_OURS.has(key)) return value;
  if (VOLATILE.has(key) && ['string', 'number'].includes(typeof value)) return `<${typeof value}>`;
  if (typeof value !== 'string') return mapMembers(value, toRecording);
  const isSentence = SENTENCES.has(key) ? value !== '' : VALUES_OR_PHRASES.has(key) && isPhrase(value);
  return isSentence ? '<sentence>' : value;
}

/** For `toMatchObject`, which allows new members, but no missing one and no change to a list's length or order. */
export const toExpectation = (recorded) =>
  typeof recorded === 'string' && Object.hasOwn(PLACEHOLDERS, recorded)
    ? PLACEHOLDERS[recorded]
    : mapMembers(recorded, toExpectation);
