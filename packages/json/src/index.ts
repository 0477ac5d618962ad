export { type Abridged, abridge, type Cut } from './abridge.ts';
export { compareDecimals, type Decimal, isSameJson, toDecimal } from './compare.ts';
export { arrayText, objectText, withDefaults, withMember } from './compose.ts';
export { dedent } from './dedent.ts';
export { type DiffLine, diffJson, splitAtDifference, type TextDiff } from './diff.ts';
export { MAX_COMPARED, MAX_DIFF_LINES } from './diff-limits.ts';
export { compact, indent } from './format.ts';
export { pathAtOffset, rangeFinder } from './locate.ts';
export { findOddities, type Oddities } from './oddities.ts';
export { formatPath, fromPointer, type JsonPath, toPointer } from './path.ts';
export {
  asArray,
  asLabel,
  asNumber,
  asObject,
  asString,
  isObject,
  isString,
  type PlainObject,
  parsePlain,
} from './plain.ts';
export { preview } from './preview.ts';
export { endOfToken, endOfValue, nestingDepth, skipSpace } from './scan.ts';
export { eachMember, itemsOf, type JsonType, membersOf, rangesOfItems, sliceAt, stringAt, typeOf } from './slices.ts';
export { describeParseError, describeSyntaxProblem, findSyntaxProblem, MAX_NESTING } from './syntax.ts';
export { characterStart, clip, pageOf, percentDecoded, startOf, unicodeEscape } from './text.ts';
