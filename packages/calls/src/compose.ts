// Writes a proposal, with the user's choices, as the source of a saved call.
import { arrayText, itemsOf, type JsonPath, membersOf, objectText, toPointer, typeOf } from '@mcp-inspect/json';
import { isGenerated } from './ids.ts';
import type { Leaf } from './leaves.ts';
import { isSameScalar } from './match.ts';
import type { Proposal } from './propose.ts';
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

export function composeCall({ name, method, params, answers, outcome, contains, ...choices }: Proposal): string {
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
  const pointers = captures.map((each) => [each.name, JSON.stringify(toPointer(each.path))] as const);
  return formatJson(
    objectText({
      name: JSON.stringify(name.trim()),
      method: JSON.stringify(method),
      params: params && withReferences(params, references, isSamePath),
      answers: answers.length > 0 ? withReferences(arrayText(answers), references, isSamePath, ['answers']) : undefined,
      expect: expect === '{}' ? undefined : withReferences(expect, references, isRepeatedInReply),
      capture: captures.length > 0 ? objectText(pointers) : undefined,
    }),
  );
}

/** The current values of a call's references and captures, so that the page can run the call at once. */
export const chosenValues = ({ references, captures }: Proposal): [name: string, value: string][] =>
  onlyChosen([...references, ...captures]).map(({ name, value }) => [name, value]);
