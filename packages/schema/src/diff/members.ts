import { membersOf } from '@mcp-inspect/json/slices';
import { below, type Difference, difference } from './difference.ts';
import { itemSchemasOf, propertiesOf, requiredOf, type Shape, textsOf } from './meaning.ts';

export type Compare = (before: string[], after: string[]) => Difference[];

export function compareProperties(before: Shape, after: Shape, compare: Compare): Difference[] {
  const [old, now] = [propertiesOf(before), propertiesOf(after)];
  const [wasRequired, isRequired] = [requiredOf(before), requiredOf(after)];
  const [oldOthers, newOthers] = [
    textsOf(before.parts, 'additionalProperties'),
    textsOf(after.parts, 'additionalProperties'),
  ];
  const wasTypedMap = oldOthers.some((text) => membersOf(text).length > 0);

  function compareProperty(name: string): Difference[] {
    const [was, is] = [old.get(name), now.get(name)];
    // A sender's value is now refused or ignored, and a reader's is gone.
    if (was && !is) return [difference('both', 'removed')];
    const isNewlyRequired = isRequired.has(name) && !wasRequired.has(name);
    if (is && !was) {
      // In a map, this key already had a type.
      const retyped = wasTypedMap ? compare(oldOthers, is).filter(({ effect }) => effect !== 'none') : [];
      if (isNewlyRequired) return [{ ...difference('narrower', 'added, required'), isAddition: true }, ...retyped];
      return [difference('none', 'added'), ...retyped];
    }
    const inner = was && is ? compare(was, is) : [];
    if (isNewlyRequired) return [difference('narrower', 'now required'), ...inner];
    return wasRequired.has(name) && !isRequired.has(name) ? [difference('wider', 'now optional'), ...inner] : inner;
  }

  const names = new Set([...old.keys(), ...now.keys(), ...wasRequired, ...isRequired]);
  const keysOf = ({ parts }: Shape) => ['{"type":"string"}', ...textsOf(parts, 'propertyNames')];
  const found = [
    ...[...names].flatMap((name) => below(name, compareProperty(name))),
    ...below({ each: ' (keys)' }, compare(keysOf(before), keysOf(after))),
  ];
  const [wasClosed, isClosed] = [oldOthers.includes('false'), newOthers.includes('false')];
  if (isClosed && !wasClosed) return [...found, difference('narrower', 'other properties are no longer allowed')];
  if (wasClosed && !isClosed) return [...found, difference('none', 'other properties are now allowed')];
  return [...found, ...below({ each: '.*' }, compare(oldOthers, newOthers))];
}

export function compareItems(before: Shape, after: Shape, compare: Compare): Difference[] {
  const [old, now] = [itemSchemasOf(before), itemSchemasOf(after)];
  const at = ({ fixed, rest }: typeof old, index: number) =>
    index < fixed.length ? fixed.slice(index, index + 1) : rest;
  const places = Array.from({ length: Math.max(old.fixed.length, now.fixed.length) }, (_, index) =>
    below(index, compare(at(old, index), at(now, index))),
  );
  return [...places.flat(), ...below({ each: '[]' }, compare(old.rest, now.rest))];
}
