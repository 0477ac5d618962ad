import { msg } from '@mcp-inspect/i18n';
import { resolverOf } from '../document.ts';
import { branchesOf, compareBranches } from './branches.ts';
import { type Difference, difference, effectOf, quote } from './difference.ts';
import { accepts, compareAnnotations } from './limits.ts';
import {
  canonical,
  covers,
  describeType,
  type NormalizedSchema,
  normalizeSchema,
  type Shape,
  typeOfValue,
} from './meaning.ts';
import type { Compare } from './members.ts';
import { compareConditionTargets, compareListedWithPatterns } from './unjudged.ts';

const MAX_DEPTH = 64;
const MAX_STEPS = 20_000;
const BRANCH_PAIRS_PER_STEP = 2;
/** Counted separately for each effect, so that many harmless differences cannot hide a breaking change. */
const MAX_LISTED = 100;
const UNREADABLE = difference(
  'both',
  msg('diff.not-compared', 'The schema changed, but is too complex or broken to compare.'),
);

/** Removes duplicates. For each effect, one summary entry replaces the differences beyond `MAX_LISTED`. */
function dedupeAndLimit(differences: Difference[]): Difference[] {
  const kinds = new Map<string, { first: Difference; listed: number; omitted: number }>();
  const unique = new Map(differences.map((each) => [JSON.stringify(each), each]));
  const listed = [...unique.values()].filter((each) => {
    const key = `${each.effect} ${each.isAddition}`;
    const kind = kinds.get(key) ?? { first: each, listed: 0, omitted: 0 };
    kinds.set(key, kind);
    if (each.omitted === undefined && ++kind.listed <= MAX_LISTED) return true;
    kind.omitted += each.omitted ?? 1;
    return false;
  });
  const rest = [...kinds.values()]
    .filter(({ omitted }) => omitted > 0)
    .map(({ first: { effect, isAddition }, omitted }) => {
      const message = msg(
        'diff.omitted',
        '{omitted, plural, one {# more change of this kind is left out.} other {# more changes of this kind are left out.}} Only the first {limit} are listed.',
        { omitted, limit: MAX_LISTED },
      );
      return { ...difference(effect, message), isAddition, omitted };
    });
  return [...listed, ...rest];
}

/** What `from` accepts and `other` does not, as far as types and listed values tell. */
function acceptedOnlyBy(from: NormalizedSchema, other: NormalizedSchema) {
  const isAccepted = (value: string) => other.values.has(value) || other.shapes.some((shape) => accepts(shape, value));
  const values = [...from.values].filter(([key]) => !isAccepted(key)).map(([, text]) => text);
  const shapes = from.shapes.filter((shape) => !other.shapes.some(({ type }) => covers(type, shape.type)));
  return { values, shapes, exists: values.length + shapes.length > 0 };
}

function compareTypes(before: NormalizedSchema, after: NormalizedSchema): Difference[] {
  const [lost, gained] = [acceptedOnlyBy(before, after), acceptedOnlyBy(after, before)];
  const effect = effectOf(lost.exists, gained.exists);
  if (effect === 'none') return [];
  const [was, is] = [describeType(before), describeType(after)];
  if (was !== is)
    return [
      difference(effect, msg('diff.type', 'The type changed from {before} to {after}.', { before: was, after: is })),
    ];
  const listedFor = ({ type }: Shape, { values }: NormalizedSchema) =>
    quote([...values.values()].filter((text) => covers(type, typeOfValue(text))));
  return [
    ...lost.shapes.map((shape) =>
      difference(
        'narrower',
        msg('diff.now-limited', 'The value is now limited to {values}.', { values: listedFor(shape, after) }),
      ),
    ),
    ...gained.shapes.map((shape) =>
      difference(
        'wider',
        msg('diff.no-longer-limited', 'The value is no longer limited to {values}.', {
          values: listedFor(shape, before),
        }),
      ),
    ),
    ...(lost.values.length > 0
      ? [
          difference(
            'narrower',
            msg('diff.values-removed', 'The schema no longer allows {values}.', { values: quote(lost.values) }),
          ),
        ]
      : []),
    ...(gained.values.length > 0
      ? [
          difference(
            'wider',
            msg('diff.values-added', 'The schema now also allows {values}.', { values: quote(gained.values) }),
          ),
        ]
      : []),
  ];
}

/** How two JSON Schemas differ in constraints and annotations, through references, unions and nesting. */
export function diffSchemas(beforeText: string, afterText: string): Difference[] {
  if (beforeText === afterText) return [];
  const [resolveBefore, resolveAfter] = [resolverOf(beforeText), resolverOf(afterText)];
  const cache = new Map<string, Difference[]>();
  let depth = 0;
  let steps = 0;

  const compare: Compare = (before, after) => {
    const [old, now] = [before.join('\n'), after.join('\n')];
    if (old === now && !old.includes('"$ref"')) return [];
    const key = `${old}\0${now}`;
    const cached = cache.get(key);
    if (cached) return cached;
    if (depth > MAX_DEPTH || ++steps > MAX_STEPS) return [UNREADABLE];
    // Stops the recursion: a recursive schema is reported only where it first appears.
    cache.set(key, []);
    depth++;
    const found = dedupeAndLimit(compareNormalized(before, after));
    depth--;
    cache.set(key, found);
    return found;
  };

  function compareNormalized(beforeTexts: string[], afterTexts: string[]): Difference[] {
    const [before, after] = [normalizeSchema(beforeTexts, resolveBefore), normalizeSchema(afterTexts, resolveAfter)];
    const normalize = (texts: string[]) => texts.map((text) => canonical(text)).join();
    if (before.isOpaque || after.isOpaque) {
      if (before.isOpaque !== after.isOpaque || normalize(beforeTexts) !== normalize(afterTexts)) return [UNREADABLE];
    }
    steps += (before.shapes.length * after.shapes.length) / BRANCH_PAIRS_PER_STEP;
    if (steps > MAX_STEPS) return [UNREADABLE];
    const branches = compareBranches(branchesOf(before, resolveBefore), branchesOf(after, resolveAfter), compare);
    return [
      ...compareTypes(before, after),
      ...compareListedWithPatterns(before, after),
      ...compareConditionTargets(before, after, [resolveBefore, resolveAfter]),
      ...branches,
      ...compareAnnotations(before.parts, after.parts),
    ];
  }

  return compare([beforeText], [afterText]);
}
