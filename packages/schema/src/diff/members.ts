import { msg } from '@mcp-inspect/i18n';
import { membersOf } from '@mcp-inspect/json';
import { type Difference, difference, prependStep } from './difference.ts';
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
    // A removed field breaks senders (the value is refused or ignored) and readers (the value is missing).
    if (was && !is) return [difference('both', msg('diff.removed', 'The field was removed.'))];
    const isNewlyRequired = isRequired.has(name) && !wasRequired.has(name);
    if (is && !was) {
      // If the object was a map, `additionalProperties` already gave this key a type.
      const retyped = wasTypedMap ? compare(oldOthers, is).filter(({ effect }) => effect !== 'none') : [];
      if (isNewlyRequired)
        return [
          { ...difference('narrower', msg('diff.added-required', 'A required field was added.')), isAddition: true },
          ...retyped,
        ];
      return [difference('none', msg('diff.added', 'An optional field was added.')), ...retyped];
    }
    const inner = was && is ? compare(was, is) : [];
    if (isNewlyRequired)
      return [difference('narrower', msg('diff.now-required', 'The field is now required.')), ...inner];
    return wasRequired.has(name) && !isRequired.has(name)
      ? [difference('wider', msg('diff.now-optional', 'The field is now optional.')), ...inner]
      : inner;
  }

  const names = new Set([...old.keys(), ...now.keys(), ...wasRequired, ...isRequired]);
  const keysOf = ({ parts }: Shape) => ['{"type":"string"}', ...textsOf(parts, 'propertyNames')];
  const found = [
    ...[...names].flatMap((name) => prependStep(name, compareProperty(name))),
    ...prependStep({ each: ' (keys)' }, compare(keysOf(before), keysOf(after))),
  ];
  const [wasClosed, isClosed] = [oldOthers.includes('false'), newOthers.includes('false')];
  if (isClosed && !wasClosed)
    return [...found, difference('narrower', msg('diff.now-closed', 'Other properties are no longer allowed.'))];
  if (wasClosed && !isClosed)
    return [...found, difference('none', msg('diff.now-open', 'Other properties are now allowed.'))];
  return [...found, ...prependStep({ each: '.*' }, compare(oldOthers, newOthers))];
}

export function compareItems(before: Shape, after: Shape, compare: Compare): Difference[] {
  const [old, now] = [itemSchemasOf(before), itemSchemasOf(after)];
  const at = ({ fixed, rest }: typeof old, index: number) =>
    index < fixed.length ? fixed.slice(index, index + 1) : rest;
  const positions = Array.from({ length: Math.max(old.fixed.length, now.fixed.length) }, (_, index) =>
    prependStep(index, compare(at(old, index), at(now, index))),
  );
  return [...positions.flat(), ...prependStep({ each: '[]' }, compare(old.rest, now.rest))];
}
