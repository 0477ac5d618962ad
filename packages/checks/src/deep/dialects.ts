import { msg, type Translatable } from '@mcp-inspect/i18n';
import { asObject, fromPointer, type JsonPath, type PlainObject } from '@mcp-inspect/json';
import { dialectOf } from '@mcp-inspect/schema';
import { Ajv, type ErrorObject, type ValidateFunction } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { quoted, quotedPath } from '../wording.ts';
import type { Issue, Job } from './job.ts';

const MAX_ISSUES = 10;
const options = { strict: false, allErrors: true, validateFormats: false };
const draft2020 = new Ajv2020(options).getSchema('https://json-schema.org/draft/2020-12/schema') as ValidateFunction;
const draft07 = new Ajv(options).getSchema('http://json-schema.org/draft-07/schema') as ValidateFunction;

function locate(schema: PlainObject, pointer: string): { path: JsonPath; value: unknown } {
  let value: unknown = schema;
  const path = fromPointer(pointer).map((step) => {
    const isIndex = Array.isArray(value);
    value = (value as PlainObject)[step];
    return isIndex ? Number(step) : step;
  });
  return { path, value };
}

function describe({ keyword, params, message = keyword }: ErrorObject, value: unknown, path: string): Translatable {
  if (keyword === 'enum' && typeof value === 'string')
    return msg('check.invalid-schema.unknown-type', '{path} is {value}, which is not a JSON Schema type.', {
      path,
      value: quoted(value, 40),
    });
  if (keyword === 'enum') return msg('check.invalid-schema.not-a-type', '{path} is not a JSON Schema type.', { path });
  if (keyword !== 'type')
    return msg('check.invalid-schema.invalid-keyword', '{path} is not valid: {reason}.', { path, reason: message });
  const types = [params.type].flat().join();
  return types === 'object,boolean'
    ? msg('check.invalid-schema.not-a-schema', '{path} must be a schema.', { path })
    : msg('check.invalid-schema.wrong-type', '{path} must be of type {types}.', { path, types });
}

/** One issue for each invalid location. A parent of an invalid location is left out. */
function findIssues(metaSchema: ValidateFunction, schema: PlainObject, key: string): Issue[] {
  if (metaSchema(schema)) return [];
  const errors = (metaSchema.errors ?? []).slice(0, 200);
  const isCause = ({ instancePath }: ErrorObject, index: number) =>
    errors.findIndex((other) => other.instancePath === instancePath) === index &&
    !errors.some((other) => other.instancePath.startsWith(`${instancePath}/`));
  return errors
    .filter(isCause)
    .slice(0, MAX_ISSUES)
    .map((error) => {
      const { path, value } = locate(schema, error.instancePath);
      return { path, message: describe(error, value, quotedPath([key, ...path])) };
    });
}

/** If a schema is valid in its own dialect but not in 2020-12, its issues are marked `lenient`. */
export function checkSchema({ text, key, defaultsTo2020 }: Extract<Job, { kind: 'schema' }>): Issue[] {
  const schema = asObject(asObject(JSON.parse(text))[key]);
  const in2020 = findIssues(draft2020, schema, key);
  const dialect = schema.$schema === undefined && !defaultsTo2020 ? 7 : dialectOf(schema.$schema);
  if (in2020.length === 0 || dialect === 2020) return in2020;
  // Draft-04 is checked as draft-07, except for its exclusive limits, which are booleans.
  const isDraft4Limit = ({ path }: Issue) => dialect === 4 && /^exclusiveM(in|ax)imum$/.test(String(path.at(-1)));
  const inOwnDialect = dialect ? findIssues(draft07, schema, key).filter((issue) => !isDraft4Limit(issue)) : [];
  return inOwnDialect.length > 0 ? inOwnDialect : in2020.map((issue) => ({ ...issue, lenient: true }));
}
