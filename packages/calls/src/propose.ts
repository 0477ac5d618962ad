// From a call and its reply: what a test of it might expect, capture and refer to.
import { type JsonPath, toPointer } from '@mcp-inspect/json/path';
import { nestingDepth } from '@mcp-inspect/json/scan';
import { eachMember, itemsOf, sliceAt, stringAt, typeOf } from '@mcp-inspect/json/slices';
import { clip } from '@mcp-inspect/trace/log/describe';
import { isSecretName } from '@mcp-inspect/trace/mask';
import { isSameScalar } from './match.ts';
import { asText, ENV, isValueName, mapLeaves, type Values } from './references.ts';
import { opened, type Reply, textsOf } from './reply.ts';

/** One value of the params or the result. `chosen` is our suggestion, which the user may change. */
export interface Leaf {
  path: JsonPath;
  /** Exact JSON. */
  value: string;
  chosen: boolean;
}

/** A value with the name that it would have between `${` and `}`. */
export type NamedLeaf = Leaf & { name: string };

export interface Proposal {
  name: string;
  method: string;
  /** As sent. */
  params?: string;
  outcome: 'success' | 'tool error' | 'error';
  /** False if no reply that a test should expect has been seen. */
  hasReply: boolean;
  contains: string;
  references: NamedLeaf[];
  /** Of the result, or of the JSON-RPC error. */
  fields: Leaf[];
  captures: NamedLeaf[];
}

const LIMITS = { fields: 40, chosen: 8, depth: 6, items: 3, value: 200, text: 80, paramsDepth: 200 };
const IDENTIFIER = /(^|[_-])(id|uuid|guid|handle|cursor|slug)$|[a-z](Id|ID|Cursor)$|编号$/;
const CHANGING_KEY = /time|date|created|updated|modified|expire|elapsed|duration|total|count|pid|_at$|_ms$|时间|日期/i;
const CHANGING_TEXT =
  /\d{4}[-/]\d\d[-/]\d\d[T\d:.Z+-]*|\d\d?:\d\d:[\d.]+|\b(?=[a-f-]*\d)[\da-f][\da-f-]{7,}\b|#\d+|\bid\W{1,3}\w+|[\d.]+ ?ms\b/i;

const keyOf = (path: JsonPath) => path.findLast((step) => typeof step === 'string') ?? '';

function* leavesOf(json: string, path: JsonPath, depth = 0): Generator<Omit<Leaf, 'chosen'>> {
  const type = typeOf(json);
  if (type !== 'object' && type !== 'array') {
    if (json.length <= LIMITS.value) yield { path, value: json };
  } else if (depth < LIMITS.depth) {
    const parts = type === 'array' ? itemsOf(json).slice(0, LIMITS.items).entries() : eachMember(json);
    for (const [step, value] of parts) yield* leavesOf(value, [...path, step], depth + 1);
  }
}

function resultLeaves(result: string | undefined): Omit<Leaf, 'chosen'>[] {
  const places = [['structuredContent'], ['content', 0, 'text'], ['contents', 0, 'text']];
  for (const path of places) {
    const value = opened(sliceAt(result, path) ?? 'null');
    if (typeOf(value) !== 'object' && typeOf(value) !== 'array') continue;
    const found = [];
    for (const leaf of leavesOf(value, path)) if (found.push(leaf) === LIMITS.fields) break;
    return found;
  }
  return [];
}

const variableName = (key: string) =>
  key
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .replace(/\W+|^(?=\d)/g, '_')
    .toUpperCase();

function referencesOf(params: string | undefined, known: Values): NamedLeaf[] {
  const found: NamedLeaf[] = [];
  const entries = [...known].reverse();
  mapLeaves(params ?? '{}', (value, path) => {
    if (path.length < 2 || !['string', 'number'].includes(typeOf(value))) return value;
    const [key, text] = [keyOf(path), stringAt(value, []) ?? ''];
    const isSecret = (name: string, secret: string) =>
      isSecretName(name.slice(ENV.length)) &&
      (secret === value || (secret.length >= 10 && text.includes(asText(secret))));
    const [name, held] =
      entries.find(([name, each]) =>
        name.startsWith(ENV) ? text && isSecret(name, each) : isSameScalar(each, value),
      ) ?? [];
    // A small number equals a captured one by chance, unless the argument is an id too.
    if (name && held) found.push({ path, value: held, name, chosen: IDENTIFIER.test(key) || held.length > 5 });
    else if (text && isSecretName(key)) {
      const wanted = ENV + variableName(key);
      const isTaken = (each: string) =>
        known.has(each) || found.some((one) => one.name === each && one.value !== value);
      found.push({ path, value, name: unused(wanted, isTaken, '_'), chosen: !/^key$|page|next/i.test(key) });
    }
    return value;
  });
  return found;
}

function unused(wanted: string, isTaken: (name: string) => boolean, separator: string): string {
  let name = wanted;
  for (let count = 2; isTaken(name); count++) name = `${wanted}${separator}${count}`;
  return name;
}

/** The longest part of the first line that should be the same next time. */
function steadyText(text: string, references: NamedLeaf[]): string {
  const [line = ''] = text.trim().slice(0, 1000).split('\n');
  const cut = references.reduce((rest, { value }) => rest.replaceAll(asText(value), '\n'), line);
  const parts = cut.split('\n').flatMap((part) => part.split(CHANGING_TEXT));
  const [longest = ''] = parts.map((part) => part.trim()).sort((a, b) => b.length - a.length);
  return [...longest].slice(0, LIMITS.text).join('');
}

export interface Seen {
  method: string;
  params?: string;
  reply?: Reply;
}

/** `known` holds the environment and what saved calls have captured; `names` are the calls' and captures' in use. */
export function propose(
  { method, params, reply }: Seen,
  known: Values,
  names: { calls: string[]; captures: string[] },
): Proposal {
  if (params !== undefined && typeOf(params) !== 'object')
    throw new Error('Only params that are an object can be saved.');
  if (nestingDepth(params ?? '') > LIMITS.paramsDepth)
    throw new Error(`Params that nest deeper than ${LIMITS.paramsDepth} levels cannot be saved.`);
  const references = referencesOf(params, known);
  const usable = reply?.value !== undefined && !reply.trouble ? reply : undefined;
  const outcome = usable?.status === 'error' || usable?.status === 'tool error' ? usable.status : 'success';
  const leaves =
    outcome === 'error'
      ? [{ path: ['code'], value: sliceAt(usable?.value, ['code']) ?? '0' }]
      : resultLeaves(usable?.value);

  const sent = [...leavesOf(sliceAt(params, ['arguments']) ?? '{}', [])];
  const wasSent = ({ path, value }: Omit<Leaf, 'chosen'>) =>
    sent.some(
      (each) => isSameScalar(each.value, value) && (typeOf(value) === 'string' || keyOf(each.path) === keyOf(path)),
    );
  const isSteady = ({ path, value }: Omit<Leaf, 'chosen'>) =>
    ![IDENTIFIER, CHANGING_KEY].some((pattern) => pattern.test(keyOf(path))) &&
    !isSecretName(keyOf(path)) &&
    !CHANGING_TEXT.test(value) &&
    !path.slice(path[0] === 'structuredContent' ? 1 : 3).some((step) => typeof step === 'number');
  const steady = [...leaves.filter(wasSent), ...leaves.filter(isSteady)];
  const chosen = [...new Set(steady)].slice(0, LIMITS.chosen);

  const taken = new Set(names.captures);
  const captures = leaves
    .filter(
      (leaf) =>
        (IDENTIFIER.test(keyOf(leaf.path)) || isSecretName(keyOf(leaf.path))) &&
        leaf.value !== 'null' &&
        !wasSent(leaf),
    )
    .map((leaf, at): NamedLeaf => {
      const name = unused(isValueName(keyOf(leaf.path)) ? keyOf(leaf.path) : 'value', (each) => taken.has(each), '');
      taken.add(name);
      return { ...leaf, name, chosen: at === 0 && !/\/\d+\/(?!text)/.test(toPointer(leaf.path)) };
    });

  const subject = clip(stringAt(params, ['name']) ?? stringAt(params, ['uri']) ?? '', LIMITS.text) || method;
  const showsFields = outcome !== 'error' && leaves.length > 0;
  return {
    name: unused(subject, (name) => names.calls.includes(name), ' '),
    method,
    params,
    outcome,
    hasReply: usable !== undefined,
    contains:
      usable && !showsFields
        ? steadyText(
            textsOf(usable)[0] ?? '',
            references.filter((each) => each.chosen),
          )
        : '',
    references,
    fields: leaves.map((leaf) => ({ ...leaf, chosen: chosen.includes(leaf) })),
    captures,
  };
}
