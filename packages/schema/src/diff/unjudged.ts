// Changes whose effect cannot be decided from types and bounds. They count as breaking, so that CI does not miss one.
import { msg } from '@mcp-inspect/i18n';
import type { Resolver } from '../document.ts';
import { type Difference, difference, quote } from './difference.ts';
import { accepts, CONDITIONS } from './limits.ts';
import { canonical, type NormalizedSchema, type Shape, textsOf } from './meaning.ts';

const REFERENCE = /"\$ref"\s*:\s*("(?:[^"\\]|\\.){0,2000}")/g;

/** What the conditions refer to, directly or not. The conditions themselves are compared as text. */
function referredToByConditions({ parts }: NormalizedSchema, resolve: Resolver): Map<string, string> {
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
  before: NormalizedSchema,
  after: NormalizedSchema,
  resolvers: [Resolver, Resolver],
): Difference[] {
  const [old, now] = [referredToByConditions(before, resolvers[0]), referredToByConditions(after, resolvers[1])];
  const changed = [...old].filter(([ref, text]) => (now.get(ref) ?? text) !== text).map(([ref]) => ref);
  return changed.length > 0
    ? [
        difference(
          'both',
          msg('diff.condition-target', 'A condition refers to {refs}, which changed.', { refs: quote(changed) }),
        ),
      ]
    : [];
}

/** Values that were listed, and now have to match a pattern or a format. */
export function compareListedWithPatterns(before: NormalizedSchema, after: NormalizedSchema): Difference[] {
  const hasPattern = ({ parts }: Shape) => parts.some((part) => part.has('pattern') || part.has('format'));
  const dependsOnPattern = ({ shapes }: NormalizedSchema, value: string) => {
    const accepting = shapes.filter((shape) => accepts(shape, value));
    return accepting.length > 0 && accepting.every(hasPattern);
  };
  const possiblyRefused = [...before.values.keys()].filter(
    (value) => value.startsWith('"') && !after.values.has(value) && dependsOnPattern(after, value),
  );
  return possiblyRefused.length > 0
    ? [
        difference(
          'narrower',
          msg('diff.pattern-may-refuse', 'A pattern or format may now refuse {values}.', {
            values: quote(possiblyRefused),
          }),
        ),
      ]
    : [];
}
