// In 2026-07-28 `x-mcp-header` on a tool's parameter has its value repeated in an HTTP header.
import type { JsonPath } from '@mcp-inspect/json/path';
import { asObject, isObject } from '@mcp-inspect/json/plain';
import { MAX_NESTING } from '@mcp-inspect/json/syntax';

const KEYWORD = 'x-mcp-header';
const HEADER_TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;
const PRIMITIVES: unknown[] = ['string', 'integer', 'boolean'];
const SCHEMA_MAPS = ['properties', 'patternProperties', 'dependentSchemas', '$defs', 'definitions'];
const SUBSCHEMAS =
  /^(not|if|then|else|contains|propertyNames|(all|any|one)Of|items|\w+Items|(additional|unevaluated)Properties)$/;

export interface HeaderAnnotations {
  /** The valid ones, each with the keys that lead to its value in the arguments. */
  headers: { name: string; keys: string[] }[];
  /** The invalid ones, each with its path in the schema. One is enough for a client to drop the tool. */
  faults: { path: JsonPath; reason: string }[];
}

/** `keys` is undefined once the way from the root has left `properties`. */
function* annotated(
  schema: unknown,
  path: JsonPath,
  keys: string[] | undefined,
): Generator<{ name: unknown; type: unknown; path: JsonPath; keys?: string[] }> {
  if (!isObject(schema) || path.length > MAX_NESTING) return;
  if (KEYWORD in schema) yield { name: schema[KEYWORD], type: schema.type, path: [...path, KEYWORD], keys };
  for (const [keyword, value] of Object.entries(schema)) {
    if (SCHEMA_MAPS.includes(keyword)) {
      for (const [key, child] of Object.entries(asObject(value))) {
        yield* annotated(child, [...path, keyword, key], keys && keyword === 'properties' ? [...keys, key] : undefined);
      }
    } else if (SUBSCHEMAS.test(keyword)) {
      if (!Array.isArray(value)) yield* annotated(value, [...path, keyword], undefined);
      else for (const [index, child] of value.entries()) yield* annotated(child, [...path, keyword, index], undefined);
    }
  }
}

export function readHeaderAnnotations(inputSchema: unknown): HeaderAnnotations {
  const found: HeaderAnnotations = { headers: [], faults: [] };
  const taken = new Set<string>();
  for (const { name, type, path, keys } of annotated(inputSchema, [], [])) {
    const fault = (reason: string) => found.faults.push({ path, reason });
    if (typeof name !== 'string' || !name) fault('it must be a string that is not empty');
    else if (!HEADER_TOKEN.test(name)) fault(`${JSON.stringify(name)} cannot be part of a header's name`);
    else if (!keys?.length) fault('it must be on a parameter that is reached through "properties" alone');
    else if (!PRIMITIVES.includes(type)) fault('the type of its parameter must be string, integer or boolean');
    else if (taken.has(name.toLowerCase())) fault(`another parameter already has the header ${name}`);
    else {
      taken.add(name.toLowerCase());
      found.headers.push({ name, keys });
    }
  }
  return found;
}
