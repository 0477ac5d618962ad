// Changes that may refuse a value where types and bounds show nothing. In doubt, a diff for CI must speak up.
import type { Resolver } from '../document.ts';
import { type Difference, difference, quote } from './difference.ts';
import { admits, CONDITIONS } from './limits.ts';
import { canonical, type Meaning, type Shape, textsOf } from './meaning.ts';

const REFERENCE = /"\$ref"\s*:\s*("(?:[^"\\]|\\.){0,2000}")/g;

/** What the conditions refer to, directly or not. The conditions themselves are compared as text. */
function referredToByConditions({ parts }: Meaning, resolve: Resolver): Map<string, string> {
  const found = new Map<string, string>();
  const texts = CONDITIONS.flatMap((keyword) => textsOf(parts, keyword));
  for (const text of texts) {
    for (const [, quoted = '""'] of text.matchAll(REFERENCE)) {
      if (found.has(quoted)) continue;
      const target = resolve(JSON.parse(quoted)) ?? 'null';
      found.set(quoted, canonical(target));
      texts.push(target);
    }
  }
  return found;
}

export function compareConditionTargets(
  before: Meaning,
  after: Meaning,
  resolvers: [Resolver, Resolver],
): Difference[] {
  const [old, now] = [referredToByConditions(before, resolvers[0]), referredToByConditions(after, resolvers[1])];
  const changed = [...old].filter(([ref, text]) => (now.get(ref) ?? text) !== text).map(([ref]) => ref);
  return changed.length > 0 ? [difference('both', `a condition refers to ${quote(changed)}, which changed`)] : [];
}

/** Values that were listed, and now have to match a pattern or a format. */
export function compareListedWithPatterns(before: Meaning, after: Meaning): Difference[] {
  const hasPattern = ({ parts }: Shape) => parts.some((part) => part.has('pattern') || part.has('format'));
  const dependsOnPattern = ({ shapes }: Meaning, value: string) => {
    const admitting = shapes.filter((shape) => admits(shape, value));
    return admitting.length > 0 && admitting.every(hasPattern);
  };
  const doubtful = [...before.values.keys()].filter(
    (value) => value.startsWith('"') && !after.values.has(value) && dependsOnPattern(after, value),
  );
  return doubtful.length > 0 ? [difference('narrower', `a pattern or format may now refuse ${quote(doubtful)}`)] : [];
}
