// Pairs each branch of a union with the most similar branch in the other schema.
import { msg } from '@mcp-inspect/i18n';
import type { Resolver } from '../document.ts';
import { type Difference, difference, quote } from './difference.ts';
import { compareLimits } from './limits.ts';
import { covers, type NormalizedSchema, normalizeSchema, propertiesOf, type Shape } from './meaning.ts';
import { type Compare, compareItems, compareProperties } from './members.ts';

interface Branch extends Shape {
  /** The properties with one value that identify the branch, such as `kind: "card"`. */
  tags(): string;
}

export function branchesOf({ shapes }: NormalizedSchema, resolve: Resolver): Branch[] {
  const findTags = (shape: Shape) =>
    [...propertiesOf(shape)].flatMap(([name, schemas]) => {
      const schema = normalizeSchema(schemas, resolve);
      const isTag = schema.values.size === 1 && schema.shapes.length === 0;
      return isTag ? `${name}: ${quote([...schema.values.keys()])}` : [];
    });
  return shapes.map((shape) => {
    let tags: string | undefined;
    return { ...shape, tags: () => (tags ??= findTags(shape).sort().join(', ')) };
  });
}

function compareShapes(before: Shape, after: Shape, compare: Compare): Difference[] {
  const mayBe = (type: string) => covers(before.type, type) && covers(after.type, type);
  return [
    ...(mayBe('object') ? compareProperties(before, after, compare) : []),
    ...(mayBe('array') ? compareItems(before, after, compare) : []),
    ...compareLimits(before, after),
  ];
}

const countEffect = (found: Difference[], effect: 'narrower' | 'wider') =>
  found.filter((each) => each.effect === effect || each.effect === 'both').length;

const branchRemoved = ({ tags, type }: Branch) =>
  tags()
    ? msg('diff.variant-removed', 'The variant with {tags} is no longer allowed.', { tags: tags() })
    : msg('diff.branch-removed', 'One kind of {type} is no longer allowed.', { type });

const branchAdded = ({ tags, type }: Branch) =>
  tags()
    ? msg('diff.variant-added', 'The variant with {tags} is now allowed.', { tags: tags() })
    : msg('diff.branch-added', 'Another kind of {type} is now allowed.', { type });

/** A branch whose type the other side lacks is not reported here: that is a change of type. */
export function compareBranches(before: Branch[], after: Branch[], compare: Compare): Difference[] {
  const isUnion = before.length > 1 || after.length > 1;
  const tagsMatch = (one: Branch, other: Branch) =>
    !isUnion || !one.tags() || !other.tags() || one.tags() === other.tags();
  const paired = new Set<Branch>();

  const changed = before.flatMap((old) => {
    const wider = after.filter(({ type }) => covers(type, old.type));
    const candidates = wider.length > 0 ? wider : after.filter(({ type }) => covers(old.type, type));
    const [best] = candidates
      .filter((now) => tagsMatch(old, now))
      .map((now) => ({ now, found: compareShapes(old, now, compare) }))
      .sort(
        (a, b) =>
          countEffect(a.found, 'narrower') - countEffect(b.found, 'narrower') || a.found.length - b.found.length,
      );
    if (best) paired.add(best.now);
    return best?.found ?? (candidates.length > 0 ? difference('narrower', branchRemoved(old)) : []);
  });

  const added = after.filter((now) => {
    const candidates = paired.has(now) ? [] : before.filter(({ type }) => covers(type, now.type));
    const coversIt = (old: Branch) =>
      tagsMatch(old, now) && countEffect(compareShapes(old, now, compare), 'wider') === 0;
    return candidates.length > 0 && !candidates.some(coversIt);
  });
  return [...changed, ...added.map((now) => difference('wider', branchAdded(now)))];
}
