// The library knows every draft's keywords at once, and stops at a part that it cannot use. This edits a parsed schema
// so that the library validates by the declared dialect, and skips such parts.
import { dereference, type Schema, type ValidationResult, validate } from '@cfworker/json-schema';
import { msg, type Translatable } from '@mcp-inspect/i18n';
import { asArray, asObject, clip, isObject, type PlainObject } from '@mcp-inspect/json';
import type { Dialect } from '../dialect.ts';
import { usablePattern } from '../document.ts';
import { subschemas } from '../subschemas.ts';
import { hasRepeatInLongList, LONG_LIST } from './long-lists.ts';

export interface Verdict extends ValidationResult {
  /** Why a part that the value reached was skipped. A skipped part accepts everything. */
  skipped?: Translatable;
}

/** The keywords that each draft added. */
const ADDED: [Dialect, string[]][] = [
  [6, ['$id', 'const', 'contains', 'propertyNames']],
  [7, ['if', 'then', 'else']],
  [2019, ['$anchor', 'dependentRequired', 'dependentSchemas', 'minContains', 'maxContains']],
  [2019, ['unevaluatedItems', 'unevaluatedProperties']],
  [2020, ['prefixItems', '$dynamicRef', '$dynamicAnchor']],
];
const EXCLUSIVE = { exclusiveMinimum: 'minimum', exclusiveMaximum: 'maximum' };
/** Only a name for the document. Nothing is ever fetched. */
const BASE = new URL('https://schema.invalid/');

function foreignKeywords(dialect: Dialect): string[] {
  return [
    ...ADDED.flatMap(([since, keywords]) => (dialect < since ? keywords : [])),
    ...(dialect === 4 ? [] : ['id']),
    ...(dialect === 2019 ? [] : ['$recursiveRef', '$recursiveAnchor']),
  ];
}

const resourceOf = (part: PlainObject) => String(part.__absolute_uri__).split('#')[0];

export class PreparedSchema {
  private readonly lookup: Record<string, Schema | boolean>;
  private readonly parts = new Set<PlainObject>();
  private readonly formats = new Map<PlainObject, unknown>();
  private skipped?: Translatable;
  /** Matches the lists that are already known to be distinct. It exists if the schema has `uniqueItems`. */
  private knownDistinct?: Schema;

  /** `root` is changed in place. `skipPatterns`, if given, is the reason to run no regular expression. */
  constructor(
    private readonly root: unknown,
    private readonly dialect: Dialect,
    private readonly skipPatterns?: Translatable,
  ) {
    this.addParts(root);
    this.lookup = dereference(root as Schema, undefined, BASE);
    // The set grows during this loop, if a `$ref` points to a subschema that is not under a known keyword.
    for (const part of this.parts) this.followReference(part);
    const anchors = [...this.parts].filter((part) => typeof part.$dynamicAnchor === 'string');
    for (const part of anchors) this.lookup[`${resourceOf(part)}#${part.$dynamicAnchor}`] ??= part;
    for (const part of this.parts) {
      this.checkReference(part);
      this.bindDynamicReference(part, anchors);
      this.preparePatterns(part);
      this.prepareUniqueItems(part);
    }
  }

  get hasFormats(): boolean {
    return this.formats.size > 0;
  }

  /** Throws if a keyword's value is of a kind that the library cannot use. */
  judge(value: unknown, { withFormats, stopEarly }: { withFormats: boolean; stopEarly: boolean }): Verdict {
    for (const [part, format] of this.formats) part.format = withFormats ? format : undefined;
    if (this.knownDistinct) this.knownDistinct.minItems = hasRepeatInLongList(value) ? Number.MAX_VALUE : LONG_LIST;
    this.skipped = undefined;
    const result = validate(value, this.root as Schema, this.dialect <= 7 ? '7' : '2020-12', this.lookup, stopEarly);
    return { ...result, skipped: this.skipped };
  }

  private addParts(from: unknown): void {
    const foreign = foreignKeywords(this.dialect);
    for (const { schema: part } of subschemas(from, Number.POSITIVE_INFINITY)) {
      if (this.parts.has(part)) continue;
      this.parts.add(part);
      for (const keyword of foreign) if (keyword in part) delete part[keyword];
      // Up to draft-07, everything beside a `$ref` is ignored. The library does that, except for the id.
      if (this.dialect <= 7 && part.$ref !== undefined) part.$id = part.id = undefined;
      for (const [flag, bound] of Object.entries(EXCLUSIVE)) {
        if (part[flag] === true) [part[flag], part[bound]] = [part[bound], undefined];
        if (part[flag] === false) part[flag] = undefined;
      }
      if (this.skipPatterns) part.format = undefined;
      if (part.format !== undefined) this.formats.set(part, part.format);
    }
  }

  private followReference(part: PlainObject): void {
    const target = this.lookup[String(part.__absolute_ref__)];
    if (isObject(target) && !this.parts.has(target)) this.addParts(target);
  }

  /** A schema that accepts everything, and notes that it was used: the library reads `type` of each schema it applies. */
  private skip(reason: Translatable): Schema {
    const noteUse = () => {
      this.skipped ??= reason;
    };
    return Object.defineProperty({}, 'type', { get: noteUse });
  }

  private alsoApply(part: PlainObject, schema: unknown): void {
    part.allOf = [...asArray(part.allOf), schema];
  }

  private skipReference(ref: string): Schema {
    return this.skip(
      msg('schema.unresolved-ref', 'The schema refers to {ref}, which is not in it.', { ref: clip(ref, 120) }),
    );
  }

  private checkReference({ $ref, __absolute_ref__: uri }: PlainObject): void {
    if (typeof $ref === 'string') this.lookup[String(uri ?? $ref)] ??= this.skipReference($ref);
  }

  /** The library lacks `$dynamicRef`, so resolve it here. Skip it if its target depends on the evaluation path. */
  private bindDynamicReference(part: PlainObject, anchors: PlainObject[]): void {
    const ref = part.$dynamicRef;
    if (typeof ref !== 'string') return;
    const { href, hash } = new URL(ref, resourceOf(part));
    const first = this.lookup[href.replace(/#$/, '')] ?? this.skipReference(ref);
    const named = anchors.filter(({ $dynamicAnchor }) => `#${$dynamicAnchor}` === hash);
    const isDynamic = named.length > 1 && named.includes(first as PlainObject);
    const outermost = named.find((each) => resourceOf(each) === resourceOf(asObject(this.root)));
    const unknown = msg('schema.dynamic-ref', 'The `$dynamicRef` {ref} has several possible targets.', { ref });
    this.alsoApply(part, isDynamic ? (outermost ?? this.skip(unknown)) : first);
  }

  private prepareUniqueItems(part: PlainObject): void {
    if (part.uniqueItems !== true) return;
    part.uniqueItems = undefined;
    this.knownDistinct ??= {};
    this.alsoApply(part, { if: this.knownDistinct, else: { uniqueItems: true } });
  }

  private preparePatterns(part: PlainObject): void {
    const usable = (pattern: string) => (this.skipPatterns ? undefined : usablePattern(pattern));
    const skip = (pattern: string) =>
      this.skip(
        this.skipPatterns ??
          msg('schema.unusable-pattern', 'JavaScript cannot compile the pattern {pattern}', {
            pattern: clip(pattern, 120),
          }),
      );
    const { pattern, patternProperties } = part;
    if (typeof pattern === 'string') {
      part.pattern = usable(pattern);
      if (part.pattern === undefined) this.alsoApply(part, { if: { not: { type: 'string' } }, else: skip(pattern) });
    }
    if (!isObject(patternProperties)) return;
    // The empty pattern matches every key, so no key counts as additional because a pattern was skipped.
    part.patternProperties = Object.fromEntries(
      Object.entries(patternProperties).map(([source, schema]) => {
        const compiled = usable(source);
        return compiled === undefined ? ['(?:)', skip(source)] : [compiled, schema];
      }),
    );
  }
}
