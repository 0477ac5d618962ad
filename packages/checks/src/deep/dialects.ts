import { fromPointer, type JsonPath } from '@mcp-inspect/json/path';
import { asObject, asString, type PlainObject } from '@mcp-inspect/json/plain';
import { Ajv, type ErrorObject, type ValidateFunction } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020.js';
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

function describe({ keyword, params, message = 'is not valid' }: ErrorObject, value: unknown): string {
  if (keyword === 'enum')
    return `is ${typeof value === 'string' ? `"${value.slice(0, 40)}"` : 'something'}, which is no JSON Schema type`;
  if (keyword !== 'type') return message;
  const types = [params.type].flat().join();
  return types === 'object,boolean' ? 'must be a schema' : `must be of type ${types}`;
}

/** One issue for each place at fault, leaving out the places that only hold another. */
function issuesUnder(metaSchema: ValidateFunction, schema: PlainObject): Issue[] {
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
      return { path, message: describe(error, value) };
    });
}

/** What is valid in the schema's own dialect but not in 2020-12 is `lenient`. */
export function judgeSchema({ text, key, hasDefault }: Extract<Job, { kind: 'schema' }>): Issue[] {
  const schema = asObject(asObject(JSON.parse(text))[key]);
  const in2020 = issuesUnder(draft2020, schema);
  const dialect = asString(schema.$schema) ?? (hasDefault ? '2020-12' : 'draft-07');
  if (in2020.length === 0 || dialect.includes('2020-12')) return in2020;
  const inOwn = /draft-0[67]|2019-09/.test(dialect) ? issuesUnder(draft07, schema) : [];
  return inOwn.length > 0 ? inOwn : in2020.map((issue) => ({ ...issue, lenient: true }));
}
