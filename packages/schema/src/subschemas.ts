import type { JsonPath } from '@mcp-inspect/json';
import { asArray, asObject, isObject, MAX_NESTING, type PlainObject } from '@mcp-inspect/json';

export interface Subschema {
  schema: PlainObject;
  path: JsonPath;
}

const MAX_SUBSCHEMAS = 50_000;
const SCHEMA_MAP_KEYWORDS = new Set([
  ...['properties', 'patternProperties', 'dependentSchemas', 'dependencies'],
  ...['$defs', 'definitions'],
]);
const SCHEMA_OR_LIST_KEYWORDS = new Set([
  ...['items', 'prefixItems', 'additionalItems', 'unevaluatedItems', 'contains'],
  ...['additionalProperties', 'unevaluatedProperties', 'propertyNames'],
  ...['allOf', 'anyOf', 'oneOf', 'not', 'if', 'then', 'else'],
]);

/** A parsed schema and each schema object inside it, the outer first, up to a limit. It follows no `$ref`. */
export function subschemas(root: unknown, maxCount = MAX_SUBSCHEMAS): Subschema[] {
  const found: Subschema[] = isObject(root) ? [{ schema: root, path: [] }] : [];
  for (const { schema, path } of found) {
    const add = (inner: unknown, ...steps: JsonPath) => {
      if (isObject(inner) && found.length < maxCount && path.length < MAX_NESTING)
        found.push({ schema: inner, path: [...path, ...steps] });
    };
    for (const keyword of Object.keys(schema)) {
      const value = schema[keyword];
      if (SCHEMA_MAP_KEYWORDS.has(keyword)) {
        for (const [name, inner] of Object.entries(asObject(value))) add(inner, keyword, name);
      } else if (SCHEMA_OR_LIST_KEYWORDS.has(keyword)) {
        add(value, keyword);
        for (const [index, inner] of asArray(value).entries()) add(inner, keyword, index);
      }
    }
  }
  return found;
}
