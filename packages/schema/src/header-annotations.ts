// `x-mcp-header` in a tool's inputSchema: since 2026-07-28 it has an argument repeated in an HTTP header.
import type { JsonPath } from '@mcp-inspect/json/path';
import { type Subschema, subschemas } from './subschemas.ts';

export interface HeaderAnnotation {
  /** What follows `Mcp-Param-`. */
  name: string;
  /** To the annotation, within the schema. */
  path: JsonPath;
  /** To the value, within the arguments. */
  argument: JsonPath;
  /** Why the specification forbids it, to follow the words "x-mcp-header". */
  problem?: string;
}

const KEYWORD = 'x-mcp-header';
const HEADER_TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;
const ALLOWED_TYPES: unknown[] = ['string', 'integer', 'boolean'];

function findProblem({ schema, path }: Subschema, taken: Set<string>): string | undefined {
  const name = schema[KEYWORD];
  if (typeof name !== 'string') return 'is not a string';
  if (!name) return 'is empty';
  if (!HEADER_TOKEN.test(name)) return 'has a character that is not allowed in a header name';
  if (taken.has(name.toLowerCase())) return 'names the same header as another, as case does not count';
  taken.add(name.toLowerCase());
  if (path.length === 0 || path.some((step, index) => index % 2 === 0 && step !== 'properties'))
    return 'is not on a property that "properties" alone lead to from the root';
  const types = [schema.type].flat().filter((type) => type !== 'null');
  const isPrimitive = types.length > 0 && types.every((type) => ALLOWED_TYPES.includes(type));
  return isPrimitive ? undefined : 'is on a property whose type is not string, integer or boolean';
}

/** Every annotation in a parsed inputSchema. A client over HTTP must refuse the tool if any has a `problem`. */
export function headerAnnotations(inputSchema: unknown): HeaderAnnotation[] {
  const taken = new Set<string>();
  return subschemas(inputSchema)
    .filter(({ schema }) => KEYWORD in schema)
    .map((each) => ({
      name: typeof each.schema[KEYWORD] === 'string' ? each.schema[KEYWORD] : '',
      path: [...each.path, KEYWORD],
      argument: each.path.filter((_, index) => index % 2 === 1),
      problem: findProblem(each, taken),
    }));
}
