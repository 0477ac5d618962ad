// Puts the library's errors into plain words. Whether a value is valid is not decided here.
import type { OutputUnit } from '@cfworker/json-schema';
import { msg, type Translatable } from '@mcp-inspect/i18n';
import { asObject, fromPointer, type JsonPath, sliceAt, stringAt } from '@mcp-inspect/json';
import { resolverOf } from '../document.ts';
import { missingField, type Violation } from '../violation.ts';
import { keywordMessage } from './keyword-messages.ts';

const MAX_ERRORS = 1000;

const isAtOrBelow = (location: string, outer: string) => `${location}/`.startsWith(`${outer}/`);
const stepsOf = (location: string) => fromPointer(decodeURIComponent(location));

/** For each failed union, keeps only the errors of the branch that the value was probably meant to match. */
function narrowUnions(errors: OutputUnit[]): OutputUnit[] {
  const kept: OutputUnit[] = [];
  for (let at = 0; at < errors.length && kept.length < MAX_ERRORS; ) {
    const union = errors[at++] as OutputUnit;
    if (union.keyword !== 'anyOf' && union.keyword !== 'oneOf') {
      kept.push(union);
      continue;
    }
    const branches = new Map<string | undefined, OutputUnit[]>();
    let branch: string | undefined;
    for (let error = errors[at]; error; error = errors[++at]) {
      if (error.keyword !== 'false') {
        if (!error.keywordLocation.startsWith(`${union.keywordLocation}/`)) break;
        branch = error.keywordLocation.slice(union.keywordLocation.length + 1).split('/')[0];
      }
      branches
        .set(branch, branches.get(branch) ?? [])
        .get(branch)
        ?.push(error);
    }
    const depth = (error: OutputUnit) =>
      stepsOf(error.instanceLocation).length - stepsOf(union.instanceLocation).length;
    const candidates = [...branches.values()]
      .map(narrowUnions)
      .filter((list) => !list.some((error) => error.keyword === 'type' && depth(error) === 0));
    const isTagError = (error: OutputUnit) => ['const', 'enum'].includes(error.keyword) && depth(error) <= 1;
    const tagged = candidates.length === 1 ? candidates : candidates.filter((list) => !list.some(isTagError));
    const intended = /\([1-9]\d* matches/.test(union.error) ? undefined : tagged.sort((a, b) => a.length - b.length)[0];
    kept.push(...(intended ?? [union]));
  }
  return kept;
}

/** The message for a value rejected by the schema `false`. `outer` is the error of the enclosing keyword. */
function forbidden({ instanceLocation }: OutputUnit, outer: OutputUnit | undefined): Translatable {
  if (outer && ['if', 'dependentSchemas', 'dependencies'].includes(outer.keyword))
    return msg('schema.forbidden-by', 'The schema does not allow this value, because of its "{keyword}".', {
      keyword: outer.keyword,
    });
  return instanceLocation === '#'
    ? msg('schema.nothing-allowed', 'The schema does not allow any value here.')
    : msg('schema.not-allowed', 'The schema does not allow this field.');
}

export function explain(all: OutputUnit[], schemaText: string, value: unknown): Violation[] {
  const resolve = resolverOf(schemaText);
  const errors = narrowUnions(all);

  function keywordText(location: string): string | undefined {
    const text = stepsOf(location).reduce<string | undefined>((outer, step) => {
      const ref = step === '$ref' ? stringAt(outer, [step]) : undefined;
      return ref === undefined ? sliceAt(outer, [step]) : resolve(ref);
    }, schemaText);
    // In draft-04, `exclusiveMinimum` is a flag, and the limit is in `minimum`.
    const limit = location.replace(/exclusiveM(?=(in|ax)imum$)/, 'm');
    return text === 'true' && limit !== location ? keywordText(limit) : text;
  }

  function pathOf(location: string): JsonPath {
    let current = value;
    return stepsOf(location).map((step) => {
      const isIndex = Array.isArray(current);
      current = isIndex ? (current as unknown[])[Number(step)] : asObject(current)[step];
      return isIndex ? Number(step) : step;
    });
  }

  const violations = errors.flatMap((unit, index): Violation[] => {
    const { keyword, keywordLocation, instanceLocation, error } = unit;
    const path = pathOf(instanceLocation);
    const missing = /(?:required property|but does not have) "(.*)"\.$/s.exec(error)?.[1];
    if (missing !== undefined && /^(required|dependen)/.test(keyword)) return [missingField([...path, missing])];
    if (keyword === 'false') {
      const outer = errors[index - 1];
      // A declared property also counts as unevaluated once it has another error.
      const isDuplicate =
        outer?.keyword === 'unevaluatedProperties' &&
        errors.slice(0, index).some((other) => isAtOrBelow(other.instanceLocation, instanceLocation));
      return isDuplicate ? [] : [{ path, message: forbidden(unit, outer) }];
    }
    const message = keywordMessage(keyword, () => keywordText(keywordLocation));
    return message === undefined ? [] : [{ path, message }];
  });
  return [...new Map(violations.map((each) => [JSON.stringify(each), each])).values()];
}
