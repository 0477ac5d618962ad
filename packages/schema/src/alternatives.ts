// Rewrites a schema as a list of alternatives, each free of $ref, allOf, anyOf, oneOf and lists of types.
import { msg, type Translatable } from '@mcp-inspect/i18n';
import { itemsOf, stringAt, typeOf } from '@mcp-inspect/json';
import { type Keywords, keywordsOf, type Resolver } from './document.ts';

export interface Alternative {
  /** Schemas that all apply, the outermost first. */
  parts: Keywords[];
  /** Where in `parts` the last chosen branch of a union starts. */
  branchStart: number;
  /** The references that were followed. */
  refs: string[];
  /** Why this part of the schema cannot be used. */
  fault?: Translatable;
}

/** Unions inside allOf multiply, so a small schema can have any number of alternatives. */
const MAX_STEPS = 2000;
const MAX_DEPTH = 64;
const NO_VALUE = msg('schema.no-value', 'The schema allows no value here.');
const UNCONSTRAINED: Alternative = { parts: [], branchStart: 0, refs: [] };

export const statedTypes = ({ parts }: Alternative): string[] =>
  parts.flatMap((part) => stringAt(part.get('type'), []) ?? []);

/** The schema `false`, which is understood but matches no value. */
export const isFalseSchema = ({ fault }: Alternative): boolean => fault?.code === NO_VALUE.code;

/**
 * Whether no value can match. Zod 3 writes `undefined` as `{"not":{}}`. A list of types beside `anyOf` combines
 * each type with every branch, which can give conflicting types.
 */
function allowsNothing(alternative: Alternative): boolean {
  const types = new Set(statedTypes(alternative).map((type) => (type === 'integer' ? 'number' : type)));
  const deniesAll = alternative.parts.some((part) => /^(true|\{\s*\})$/.test(part.get('not') ?? ''));
  return types.size > 1 || deniesAll || isFalseSchema(alternative);
}

export function alternativesOf(schemas: readonly string[], resolve: Resolver): Alternative[] {
  let steps = 0;
  let tooComplex = false;

  const applyAll = (starts: Alternative[], texts: readonly string[], depth: number) =>
    texts.reduce((found, text) => found.flatMap((start) => apply(start, text, depth)), starts);

  function follow(start: Alternative, ref: string, depth: number): Alternative[] {
    if (start.refs.includes(ref)) return [start];
    const target = resolve(ref);
    if (target !== undefined) return apply({ ...start, refs: [...start.refs, ref] }, target, depth);
    const fault = ref.startsWith('#')
      ? msg('schema.missing-reference', '$ref {ref} points to nothing in the schema.', { ref })
      : msg('schema.remote-reference', '$ref {ref} is remote, and mcp-inspect does not fetch remote schemas.', { ref });
    return [{ ...start, fault }];
  }

  function apply(start: Alternative, text: string, depth: number): Alternative[] {
    tooComplex ||= ++steps > MAX_STEPS || depth > MAX_DEPTH;
    if (tooComplex) return [];
    if (text.trim() === 'true') return [start];
    if (text.trim() === 'false') return [{ ...start, fault: NO_VALUE }];
    if (typeOf(text) !== 'object')
      return [{ ...start, fault: msg('schema.not-an-object', 'This part of the schema is not an object.') }];
    const keywords = keywordsOf(text);
    let found = [{ ...start, parts: [...start.parts, keywords] }];
    const ref = stringAt(keywords.get('$ref'), []);
    if (ref !== undefined) found = found.flatMap((each) => follow(each, ref, depth + 1));
    found = applyAll(found, itemsOf(keywords.get('allOf')), depth + 1);
    const types = itemsOf(keywords.get('type')).map((type) => `{"type":${typeOf(type) === 'string' ? type : '""'}}`);
    for (const branches of [types, itemsOf(keywords.get('oneOf')), itemsOf(keywords.get('anyOf'))]) {
      if (branches.length === 0) continue;
      found = found.flatMap((each) =>
        branches.flatMap((branch) => apply({ ...each, branchStart: each.parts.length }, branch, depth + 1)),
      );
    }
    return found;
  }

  const found = applyAll([UNCONSTRAINED], schemas, 0);
  if (tooComplex)
    return [
      { ...UNCONSTRAINED, fault: msg('schema.too-complex', 'This part of the schema is too complex for a form.') },
    ];
  const possible = found.filter((alternative) => !allowsNothing(alternative));
  return possible.length > 0 ? possible : found;
}
