// Suggests the expectations, captures and references for saving a call as a test.

import { msg, UserError } from '@mcp-inspect/i18n';
import { arrayText, clip, type JsonPath, nestingDepth, sliceAt, stringAt, typeOf, withMember } from '@mcp-inspect/json';
import { isSecretName, maskUrl } from '@mcp-inspect/protocol';
import { GENERATED_ID } from './ids.ts';
import { keyOf, type Leaf, leavesOf, type NamedLeaf, uniqueName } from './leaves.ts';
import { isSameScalar } from './match.ts';
import { type PointerSuggestion, proposeLength, suggestPointers, type TypedAssertion } from './propose-assertions.ts';
import { isNewId, proposeCaptures } from './propose-captures.ts';
import {
  type Captured,
  containsWorkingFolder,
  proposeReferences,
  type Reference,
  type Warning,
} from './propose-references.ts';
import { asText, type Values } from './references.ts';
import { type Reply, TEXT_PATHS, textsOf, unwrapJsonText } from './reply.ts';

export interface Proposal {
  name: string;
  method: string;
  /** The exact JSON that was sent. */
  params?: string;
  /** The exact JSON of each answer that was given during the call. */
  answers: string[];
  outcome: 'success' | 'refusal' | 'tool error' | 'error';
  /** False if there is no valid reply to take expectations from. */
  hasReply: boolean;
  contains: string;
  notContains: string;
  assertions: TypedAssertion[];
  pointers: PointerSuggestion[];
  /** The name of another connection to send it on. */
  session?: string;
  references: Reference[];
  warnings: Warning[];
  /** The fields of the result, or of the JSON-RPC error. */
  fields: Leaf[];
  captures: NamedLeaf[];
}

const LIMITS = { fields: 40, chosen: 8, text: 80, paramsDepth: 200 };
const TEXT_PATH = ['content', 0, 'text'];
const CHANGING_KEY =
  /time|date|created|updated|modified|expire|elapsed|duration|total|count|pid|_at$|_ms$|^ts$|latency|时间|日期/i;
const CHANGING_TEXT =
  /\d{4}[-/]\d\d[-/]\d\d[T\d:.Z+-]*|\d\d?:\d\d:[\d.]+|\b(?=[a-f-]*\d)[\da-f][\da-f-]{7,}\b|#\d+|\bid\W{1,3}\w+|[\d.]+ ?ms\b/i;

/** The result's JSON data, and where it is. */
function findData(result: string | undefined): [json: string, path: JsonPath] | undefined {
  for (const path of [['structuredContent'], ...TEXT_PATHS]) {
    const value = unwrapJsonText(sliceAt(result, path) ?? 'null');
    if (typeOf(value) === 'object' || typeOf(value) === 'array') return [value, path];
  }
  return undefined;
}

function firstLeaves(data: ReturnType<typeof findData>): Omit<Leaf, 'chosen'>[] {
  const found = [];
  for (const leaf of data ? leavesOf(...data) : []) if (found.push(leaf) === LIMITS.fields) break;
  return found;
}

/** The longest part of the first line that should be the same next time. */
function stableText(text: string, references: NamedLeaf[]): string {
  const [line = ''] = text.trim().slice(0, 1000).split('\n');
  const cut = references.reduce((rest, { value }) => rest.replaceAll(asText(value), '\n'), line);
  const parts = cut
    .split('\n')
    .flatMap((part) => part.split(GENERATED_ID))
    .flatMap((part) => part.split(CHANGING_TEXT));
  const [longest = ''] = parts.map((part) => part.trim()).sort((a, b) => b.length - a.length);
  return [...longest].slice(0, LIMITS.text).join('');
}

export interface RecordedCall {
  method: string;
  params?: string;
  answers?: string[];
  reply?: Reply;
}

/** What already exists when a call is saved. */
export interface ProposalContext {
  environment: Values;
  /** The names of the saved calls. */
  names: string[];
  captured: Captured[];
}

export function propose(
  { method, params, answers = [], reply }: RecordedCall,
  { environment, names, captured }: ProposalContext,
): Proposal {
  if (params !== undefined && typeOf(params) !== 'object')
    throw new UserError(msg('calls.params-not-an-object', 'Only params that are an object can be saved.'));
  if (nestingDepth(params ?? '') > LIMITS.paramsDepth)
    throw new UserError(
      msg('calls.params-too-deep', 'Params that nest deeper than {limit} levels cannot be saved.', {
        limit: LIMITS.paramsDepth,
      }),
    );
  const withAnswers = withMember(params, 'answers', answers.length > 0 ? arrayText(answers) : undefined);
  const { references, warnings } = proposeReferences(withAnswers, environment, captured);
  const usable = reply?.value !== undefined && !reply.problem ? reply : undefined;
  const outcome = usable?.status === 'error' || usable?.status === 'tool error' ? usable.status : 'success';
  const data = findData(usable?.value);
  const pointers = suggestPointers(...(data ?? [usable?.value ?? '{}', []])).filter(({ pointer }) => pointer);
  const leaves =
    outcome === 'error' ? [{ path: ['code'], value: sliceAt(usable?.value, ['code']) ?? '0' }] : firstLeaves(data);

  const sent = [...leavesOf(sliceAt(params, ['arguments']) ?? '{}', [])];
  const wasSent = ({ path, value }: Omit<Leaf, 'chosen'>) =>
    sent.some(
      (each) => isSameScalar(each.value, value) && (typeOf(value) === 'string' || keyOf(each.path) === keyOf(path)),
    );
  const isStable = ({ path, value }: Omit<Leaf, 'chosen'>) =>
    !isNewId({ path, value }, params) &&
    !GENERATED_ID.test(value) &&
    !containsWorkingFolder(value, environment) &&
    !CHANGING_KEY.test(keyOf(path)) &&
    !isSecretName(keyOf(path)) &&
    !CHANGING_TEXT.test(value) &&
    !path.slice(path[0] === 'structuredContent' ? 1 : 3).some((step) => typeof step === 'number');
  const stable = [...leaves.filter(wasSent), ...leaves.filter(isStable)];
  const chosen = [...new Set(stable)].slice(0, LIMITS.chosen);

  const text = leavesOf(sliceAt(usable?.value, TEXT_PATH) ?? 'null', TEXT_PATH);
  const offered = outcome !== 'success' ? [] : leaves.length > 0 ? leaves : [...text];
  const captures = proposeCaptures(
    offered.filter((leaf) => !wasSent(leaf)),
    params,
    captured.map(({ name }) => name),
  );

  const subject = clip(stringAt(params, ['name']) ?? maskUrl(stringAt(params, ['uri']) ?? ''), LIMITS.text) || method;
  const showsFields = outcome !== 'error' && leaves.length > 0;
  return {
    name: uniqueName(subject, (name) => names.includes(name), ' '),
    method,
    params,
    answers,
    outcome,
    hasReply: usable !== undefined,
    contains:
      usable && !showsFields && !captures.some(({ chosen }) => chosen)
        ? stableText(
            textsOf(usable)[0] ?? '',
            references.filter((each) => each.chosen),
          )
        : '',
    notContains: '',
    assertions: data && outcome === 'success' ? proposeLength(pointers, sliceAt(params, ['arguments'])) : [],
    pointers,
    references,
    // A call that is meant to fail is often given an id that does not exist.
    warnings: outcome === 'success' ? warnings : [],
    fields: leaves.map((leaf) => ({ ...leaf, chosen: chosen.includes(leaf) })),
    captures,
  };
}
