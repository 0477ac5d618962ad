// Suggests the expectations, captures and references for saving a call as a test.

import { msg, UserError } from '@mcp-inspect/i18n';
import { clip, nestingDepth, sliceAt, stringAt, toPointer, typeOf } from '@mcp-inspect/json';
import { isSecretName, maskUrl } from '@mcp-inspect/protocol';
import { isIdentifier, keyOf, type Leaf, leavesOf, type NamedLeaf, uniqueName } from './leaves.ts';
import { isSameScalar } from './match.ts';
import { referencesOf } from './propose-references.ts';
import { asText, isValueName, type Values } from './references.ts';
import { type Reply, textsOf, unwrapJsonText } from './reply.ts';

export interface Proposal {
  name: string;
  method: string;
  /** As sent. */
  params?: string;
  outcome: 'success' | 'tool error' | 'error';
  /** False if there is no valid reply to take expectations from. */
  hasReply: boolean;
  contains: string;
  references: NamedLeaf[];
  /** Of the result, or of the JSON-RPC error. */
  fields: Leaf[];
  captures: NamedLeaf[];
}

const LIMITS = { fields: 40, chosen: 8, text: 80, paramsDepth: 200 };
const CHANGING_KEY = /time|date|created|updated|modified|expire|elapsed|duration|total|count|pid|_at$|_ms$|时间|日期/i;
const CHANGING_TEXT =
  /\d{4}[-/]\d\d[-/]\d\d[T\d:.Z+-]*|\d\d?:\d\d:[\d.]+|\b(?=[a-f-]*\d)[\da-f][\da-f-]{7,}\b|#\d+|\bid\W{1,3}\w+|[\d.]+ ?ms\b/i;

function resultLeaves(result: string | undefined): Omit<Leaf, 'chosen'>[] {
  const paths = [['structuredContent'], ['content', 0, 'text'], ['contents', 0, 'text']];
  for (const path of paths) {
    const value = unwrapJsonText(sliceAt(result, path) ?? 'null');
    if (typeOf(value) !== 'object' && typeOf(value) !== 'array') continue;
    const found = [];
    for (const leaf of leavesOf(value, path)) if (found.push(leaf) === LIMITS.fields) break;
    return found;
  }
  return [];
}

/** The longest part of the first line that should be the same next time. */
function stableText(text: string, references: NamedLeaf[]): string {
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

/** `known` holds the environment and what saved calls have captured; `names` are those already in use. */
export function propose(
  { method, params, reply }: Seen,
  known: Values,
  names: { calls: string[]; captures: string[] },
): Proposal {
  if (params !== undefined && typeOf(params) !== 'object')
    throw new UserError(msg('calls.params-not-an-object', 'Only params that are an object can be saved.'));
  if (nestingDepth(params ?? '') > LIMITS.paramsDepth)
    throw new UserError(
      msg('calls.params-too-deep', 'Params that nest deeper than {limit} levels cannot be saved.', {
        limit: LIMITS.paramsDepth,
      }),
    );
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
  const isStable = ({ path, value }: Omit<Leaf, 'chosen'>) =>
    !isIdentifier(path) &&
    !CHANGING_KEY.test(keyOf(path)) &&
    !isSecretName(keyOf(path)) &&
    !CHANGING_TEXT.test(value) &&
    !path.slice(path[0] === 'structuredContent' ? 1 : 3).some((step) => typeof step === 'number');
  const stable = [...leaves.filter(wasSent), ...leaves.filter(isStable)];
  const chosen = [...new Set(stable)].slice(0, LIMITS.chosen);

  const taken = new Set(names.captures);
  const captures = leaves
    .filter(
      (leaf) => (isIdentifier(leaf.path) || isSecretName(keyOf(leaf.path))) && leaf.value !== 'null' && !wasSent(leaf),
    )
    .map((leaf, at): NamedLeaf => {
      const name = uniqueName(
        isValueName(keyOf(leaf.path)) ? keyOf(leaf.path) : 'value',
        (each) => taken.has(each),
        '',
      );
      taken.add(name);
      return { ...leaf, name, chosen: at === 0 && !/\/\d+\/(?!text)/.test(toPointer(leaf.path)) };
    });

  const subject = clip(stringAt(params, ['name']) ?? maskUrl(stringAt(params, ['uri']) ?? ''), LIMITS.text) || method;
  const showsFields = outcome !== 'error' && leaves.length > 0;
  return {
    name: uniqueName(subject, (name) => names.calls.includes(name), ' '),
    method,
    params,
    outcome,
    hasReply: usable !== undefined,
    contains:
      usable && !showsFields
        ? stableText(
            textsOf(usable)[0] ?? '',
            references.filter((each) => each.chosen),
          )
        : '',
    references,
    fields: leaves.map((leaf) => ({ ...leaf, chosen: chosen.includes(leaf) })),
    captures,
  };
}
