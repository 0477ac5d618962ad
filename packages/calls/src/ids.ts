// Guesses which values are ids, and what each one identifies, from names and formats.
import type { JsonPath } from '@mcp-inspect/json';
import { keyOf } from './leaves.ts';

const IDENTIFIER = /(^|[_-])(id|uuid|guid|handle|cursor|slug)$|[a-z](Id|ID|Cursor)$|编号$/;
/** A UUID, or a long run of mixed letters and digits such as `ord_hz1949l0ece`. */
export const GENERATED_ID =
  /\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b|\b(?:[a-z]+_)?(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{10,}\b/i;
const GENERATED_ID_STRING = new RegExp(`^"(?:${GENERATED_ID.source})"$`, 'i');
const CREATE_VERB = /^(create|add|new|insert|make|register|start|open|submit|upload)$/;
/** After one of these, "open" or "new" describes what is read, as in `count_open_issues`. */
const READ_VERB = /^(count|get|list|find|show)$/;
const GENERIC_WORD =
  /^(get|read|list|find|show|fetch|update|set|edit|delete|remove|by|to|of|for|id|uuid|guid|result|value|data|item|text|content|structured|argument)$/;

export const isIdentifier = (path: JsonPath): boolean => IDENTIFIER.test(keyOf(path));
export const isGenerated = (json: string): boolean => GENERATED_ID_STRING.test(json);

const splitWords = (name: string): string[] =>
  name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .match(/\p{L}+/gu) ?? [];

const nounsIn = (name: string) =>
  splitWords(name)
    .map((word) => word.replace(/(?<=...)s$/, ''))
    .filter((word) => !CREATE_VERB.test(word) && !GENERIC_WORD.test(word));

/** Whether the tool's name suggests that it creates something: true for `add_note`, false for `add`. */
export function createsSomething(tool: string): boolean {
  const verb = splitWords(tool).find((word) => CREATE_VERB.test(word) || READ_VERB.test(word));
  return CREATE_VERB.test(verb ?? '') && nounsIn(tool).length > 0;
}

/** The nouns for what an id identifies: "project" for `project_id`, for `project.id`, and for the `id` of `get_project`. */
export function entityNamesOf(path: JsonPath, tool: string): string[] {
  const nearestFirst = [...path.filter((step) => typeof step === 'string').reverse(), tool];
  return nearestFirst.map(nounsIn).find((nouns) => nouns.length > 0) ?? [];
}
