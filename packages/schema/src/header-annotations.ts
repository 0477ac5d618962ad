// `x-mcp-header` in a tool's inputSchema: since 2026-07-28 it makes the client copy an argument into an HTTP header.
import { msg, type Translatable } from '@mcp-inspect/i18n';
import type { JsonPath } from '@mcp-inspect/json';
import { type Subschema, subschemas } from './subschemas.ts';

export interface HeaderAnnotation {
  /** What follows `Mcp-Param-`. */
  name: string;
  /** The path of the annotation in the schema. */
  path: JsonPath;
  /** The path of the value in the arguments. */
  argument: JsonPath;
  /** Why the specification forbids this annotation. */
  problem?: Translatable;
}

const KEYWORD = 'x-mcp-header';
const HEADER_TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;
const ALLOWED_TYPES: unknown[] = ['string', 'integer', 'boolean'];

function findProblem({ schema, path }: Subschema, taken: Set<string>): Translatable | undefined {
  const name = schema[KEYWORD];
  if (typeof name !== 'string') return msg('header-annotation.not-a-string', 'The header name is not a string.');
  if (!name) return msg('header-annotation.empty', 'The header name is empty.');
  if (!HEADER_TOKEN.test(name))
    return msg('header-annotation.bad-character', 'The name has a character that is not allowed in a header name.');
  if (taken.has(name.toLowerCase()))
    return msg('header-annotation.duplicate', 'Another property names the same header. Header names ignore case.');
  taken.add(name.toLowerCase());
  if (path.length === 0 || path.some((step, index) => index % 2 === 0 && step !== 'properties'))
    return msg(
      'header-annotation.unreachable',
      'It must be on a property that is reached from the root through "properties" only.',
    );
  const types = [schema.type].flat().filter((type) => type !== 'null');
  const isPrimitive = types.length > 0 && types.every((type) => ALLOWED_TYPES.includes(type));
  return isPrimitive
    ? undefined
    : msg('header-annotation.bad-type', 'It must be on a property whose type is string, integer or boolean.');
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
