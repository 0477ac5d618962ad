// Suggests the pointers and assertions of `at` for the Save dialog.
import { itemsOf, type JsonPath, membersOf, toPointer, typeOf } from '@mcp-inspect/json';
import { type AssertionKind, EVERY_ITEM } from './assertions.ts';
import { isSameScalar } from './match.ts';
import { escapeText } from './references.ts';

/** An assertion as it is typed. A value for `equals` that is not JSON is a string. */
export interface TypedAssertion {
  pointer: string;
  kind: AssertionKind;
  value: string;
}

/** A pointer into the result, with what is there now. */
export interface PointerSuggestion {
  pointer: string;
  /** Set for a list. */
  length?: string;
  /** Exact JSON, if it is short. */
  equals?: string;
}

const LIMITS = { pointers: 60, depth: 6, value: 200 };
const LIMIT_ARGUMENT = /limit|^(max|top)|(page|per).?(size|page)|^count$|^[nk]$/i;

function* suggestionsIn(json: string, path: JsonPath, depth: number): Generator<PointerSuggestion> {
  const items = typeOf(json) === 'array' ? itemsOf(json) : undefined;
  const now = {
    length: items && `${items.length}`,
    equals: json.length <= LIMITS.value ? escapeText(json) : undefined,
  };
  // What the first item holds says nothing about the others.
  yield { pointer: escapeText(toPointer(path)), ...(path.includes(EVERY_ITEM) ? {} : now) };
  if (depth === LIMITS.depth) return;
  const parts = items ? items.slice(0, 1).map((item) => [EVERY_ITEM, item] as const) : membersOf(json);
  for (const [step, value] of parts) yield* suggestionsIn(value, [...path, step], depth + 1);
}

/** `json` is the data at `path` in the result. */
export function suggestPointers(json: string, path: JsonPath): PointerSuggestion[] {
  const found: PointerSuggestion[] = [];
  for (const each of suggestionsIn(json, path, 0)) if (found.push(each) === LIMITS.pointers) break;
  return found;
}

/** A list that is as long as an argument such as `limit` asks for should stay so. */
export function proposeLength(pointers: PointerSuggestion[], args: string | undefined): TypedAssertion[] {
  const limits = membersOf(args).filter(([key]) => LIMIT_ARGUMENT.test(key));
  const list = pointers.find(({ length }) => length && limits.some(([, limit]) => isSameScalar(limit, length)));
  return list?.length ? [{ pointer: list.pointer, kind: 'length', value: list.length }] : [];
}
