// Writes a proposal, with the user's choices, as the source of a saved call.
import {
  arrayText,
  compact,
  itemsOf,
  type JsonPath,
  membersOf,
  objectText,
  parsePlain,
  toPointer,
  typeOf,
} from '@mcp-inspect/json';
import { isGenerated } from './ids.ts';
import type { Leaf } from './leaves.ts';
import { isSameScalar } from './match.ts';
import type { Proposal } from './propose.ts';
import type { TypedAssertion } from './propose-assertions.ts';
import type { Reference } from './propose-references.ts';
import { asText, changeString, ENV, escapeText, mapLeaves, wholeWord } from './references.ts';

const LINE_WIDTH = 76;
const onlyChosen = <Item extends Leaf>(leaves: Item[]) => leaves.filter(({ chosen }) => chosen);

/** Formats JSON with indentation. Short values stay on one line, as a person would write them. */
function formatJson(json: string, indent = '', keyWidth = 0): string {
  const type = typeOf(json);
  if (type !== 'object' && type !== 'array') return json;
  const parts =
    type === 'array'
      ? itemsOf(json).map((item) => ['', item])
      : membersOf(json).map(([key, value]) => [`${JSON.stringify(key)}: `, value]);
  const lines = parts.map(([key = '', value = '']) => key + formatJson(value, `${indent}  `, key.length));
  const [open, close] = type === 'array' ? '[]' : '{}';
  const pad = type === 'object' && lines.length > 0 ? ' ' : '';
  const flat = `${open}${pad}${lines.join(', ')}${pad}${close}`;
  if (lines.length === 0 || (indent && !flat.includes('\n') && indent.length + keyWidth + flat.length <= LINE_WIDTH))
    return flat;
  return `${open}\n${lines.map((line) => `${indent}  ${line}`).join(',\n')}\n${indent}${close}`;
}

/** Builds the smallest JSON value that contains these leaves. */
function nestLeaves(leaves: Leaf[], depth = 0): string {
  const [first] = leaves;
  if (first?.path.length === depth) return first.value;
  const steps = [...new Set(leaves.map(({ path }) => path[depth]))];
  const inner = (step: unknown) =>
    nestLeaves(
      leaves.filter(({ path }) => path[depth] === step),
      depth + 1,
    );
  if (typeof steps[0] === 'number') return arrayText(steps.map(inner));
  return objectText(steps.map((step) => [String(step), inner(step)]));
}

/**
 * Replaces values with `${name}` references. A secret, a generated id or a substring is replaced wherever it occurs.
 * Any other value is replaced only where `appliesAt` returns true.
 */
function withReferences(
  json: string,
  references: Reference[],
  appliesAt: (reference: Reference, path: JsonPath) => boolean,
  root: JsonPath = [],
) {
  const parts = references.filter(({ name, value, isPart }) =>
    name.startsWith(ENV) ? asText(value).length >= 4 : isPart || isGenerated(value),
  );
  const putReference = (text: string, { name, value }: Reference) => {
    const part = escapeText(asText(value));
    return text.replaceAll(name.startsWith(ENV) ? part : wholeWord(part), () => `\${${name}}`);
  };
  const change = (leaf: string, path: JsonPath) => {
    const whole = references.find((each) => isSameScalar(each.value, leaf) && appliesAt(each, path));
    if (whole) return JSON.stringify(`\${${whole.name}}`);
    if (path.length === 1 && path[0] === 'name') return changeString(leaf, escapeText);
    return changeString(leaf, (text) => parts.reduce(putReference, escapeText(text)));
  };
  return mapLeaves(json, change, root);
}

/** `bind` puts references into a value. A length or pattern that is wrong is written as typed, for the file's check. */
function composeAt(assertions: TypedAssertion[], bind: (json: string) => string): string | undefined {
  function jsonOf({ kind, value }: TypedAssertion): string {
    if (kind === 'absent') return 'true';
    const json = kind !== 'pattern' && parsePlain(value) !== undefined ? compact(value) : JSON.stringify(value);
    return kind === 'equals' ? bind(json) : json;
  }
  const rows = assertions.filter(({ pointer }) => pointer !== '');
  const rowsAt = (pointer: string) => rows.filter((row) => row.pointer === pointer);
  const pointers = [...new Set(rows.map(({ pointer }) => pointer))];
  if (pointers.length === 0) return undefined;
  return objectText(
    pointers.map((pointer) => [pointer, objectText(rowsAt(pointer).map((row) => [row.kind, jsonOf(row)]))]),
  );
}

export function composeCall({
  name,
  method,
  params,
  answers,
  outcome,
  contains,
  session,
  ...choices
}: Proposal): string {
  const [references, fields, captures] = [
    onlyChosen(choices.references),
    onlyChosen(choices.fields),
    onlyChosen(choices.captures),
  ];
  const isResult = outcome === 'success' || outcome === 'tool error';
  const expect = objectText({
    refused: outcome === 'refusal' ? 'true' : undefined,
    isError: isResult && method === 'tools/call' ? String(outcome === 'tool error') : undefined,
    error: outcome === 'error' ? nestLeaves(fields) : undefined,
    contains: contains ? JSON.stringify(contains) : undefined,
    matches: isResult && fields.length > 0 ? nestLeaves(fields) : undefined,
  });
  const isSamePath = (reference: Reference, path: JsonPath) => toPointer(reference.path) === toPointer(path);
  const isRepeatedInReply = (reference: Reference, path: JsonPath) =>
    reference.path.at(-1) === path.at(-1) || reference.value.length > 5;
  // In these two, a `${name}` that the user types is a reference.
  const bind = (json: string) => (json.includes('${') ? json : withReferences(json, references, isRepeatedInReply));
  const allExpected = objectText([
    ...membersOf(withReferences(expect, references, isRepeatedInReply)),
    ['notContains', choices.notContains ? bind(JSON.stringify(choices.notContains)) : undefined],
    ['at', composeAt(choices.assertions, bind)],
  ]);
  const pointers = captures.map((each) => [each.name, JSON.stringify(toPointer(each.path))] as const);
  return formatJson(
    objectText({
      name: JSON.stringify(name.trim()),
      method: JSON.stringify(method),
      params: params && withReferences(params, references, isSamePath),
      session: session && JSON.stringify(session),
      answers: answers.length > 0 ? withReferences(arrayText(answers), references, isSamePath, ['answers']) : undefined,
      expect: allExpected === '{}' ? undefined : allExpected,
      capture: captures.length > 0 ? objectText(pointers) : undefined,
    }),
  );
}

/** The current values of a call's references and captures, so that the page can run the call at once. */
export const chosenValues = ({ references, captures }: Proposal): [name: string, value: string][] =>
  onlyChosen([...references, ...captures]).map(({ name, value }) => [name, value]);
