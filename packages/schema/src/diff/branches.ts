// Pairs each branch of a union with the one most like it in the other schema.
import type { Resolver } from '../document.ts';
import { type Difference, difference, quote } from './difference.ts';
import { compareLimits } from './limits.ts';
import { covers, type Meaning, meaningOf, propertiesOf, type Shape } from './meaning.ts';
import { type Compare, compareItems, compareProperties } from './members.ts';

interface Branch extends Shape {
  /** The properties with one value that tell it from other branches, as `kind: "card"`. */
  tags(): string;
}

export function branchesOf({ shapes }: Meaning, resolve: Resolver): Branch[] {
  const findTags = (shape: Shape) =>
    [...propertiesOf(shape)].flatMap(([name, schemas]) => {
      const meaning = meaningOf(schemas, resolve);
      const isTag = meaning.values.size === 1 && meaning.shapes.length === 0;
      return isTag ? `${name}: ${quote([...meaning.values.keys()])}` : [];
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

const harm = (found: Difference[], effect: 'narrower' | 'wider') =>
  found.filter((each) => each.effect === effect || each.effect === 'both').length;

const describe = (branch: Branch) =>
  branch.tags() ? `the variant with ${branch.tags()}` : `another kind of ${branch.type}`;

/** A branch whose type the other side lacks is not reported here: that is a change of type. */
export function compareBranches(before: Branch[], after: Branch[], compare: Compare): Difference[] {
  const isUnion = before.length > 1 || after.length > 1;
  const agree = (one: Branch, other: Branch) => !isUnion || !one.tags() || !other.tags() || one.tags() === other.tags();
  const paired = new Set<Branch>();

  const changed = before.flatMap((old) => {
    const wider = after.filter(({ type }) => covers(type, old.type));
    const kin = wider.length > 0 ? wider : after.filter(({ type }) => covers(old.type, type));
    const [best] = kin
      .filter((now) => agree(old, now))
      .map((now) => ({ now, found: compareShapes(old, now, compare) }))
      .sort((a, b) => harm(a.found, 'narrower') - harm(b.found, 'narrower') || a.found.length - b.found.length);
    if (best) paired.add(best.now);
    return best?.found ?? (kin.length > 0 ? difference('narrower', `no longer allows ${describe(old)}`) : []);
  });

  const added = after.filter((now) => {
    const kin = paired.has(now) ? [] : before.filter(({ type }) => covers(type, now.type));
    const holdsIt = (old: Branch) => agree(old, now) && harm(compareShapes(old, now, compare), 'wider') === 0;
    return kin.length > 0 && !kin.some(holdsIt);
  });
  return [...changed, ...added.map((now) => difference('wider', `now also allows ${describe(now)}`))];
}
