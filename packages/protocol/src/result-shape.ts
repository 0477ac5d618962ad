// The minimum shape of a usable result. It sets a call's status without a schema library; packages/checks checks more.
import { msg, type Translatable } from '@mcp-inspect/i18n';
import { asObject, formatPath, isObject, type JsonPath, type PlainObject } from '@mcp-inspect/json';
import { LISTS, listKindOf } from './spec.ts';

export interface ShapeFault {
  path: JsonPath;
  message: Translatable;
}

type Check = (value: unknown, path: JsonPath) => ShapeFault | undefined;

function mustBe(type: 'string' | 'object' | 'array', value: unknown, path: JsonPath): ShapeFault {
  const params = { path: formatPath(path), type };
  const message =
    value === undefined
      ? msg(
          'result.missing',
          '{path} is missing. It must be {type, select, string {a string} array {an array} other {an object}}.',
          params,
        )
      : msg(
          'result.wrong-type',
          '{path} must be {type, select, string {a string} array {an array} other {an object}}.',
          params,
        );
  return { path, message };
}

function mustBeOneOf(choices: unknown[], value: unknown, path: JsonPath): ShapeFault {
  const params = { path: formatPath(path), choices: choices.join(', ') };
  const message =
    value === undefined
      ? msg('result.missing-choice', '{path} is missing. It must be one of {choices}.', params)
      : msg('result.wrong-choice', '{path} must be one of {choices}.', params);
  return { path, message };
}

const string: Check = (value, path) => (typeof value === 'string' ? undefined : mustBe('string', value, path));
const anything: Check = () => undefined;

const optional =
  (check: Check): Check =>
  (value, path) =>
    value === undefined ? undefined : check(value, path);

function object(members: Record<string, Check>): Check {
  const checks = Object.entries(members).map(([key, check]) => ({ key, check }));
  return (value, path) => {
    if (!isObject(value)) return mustBe('object', value, path);
    for (const { key, check } of checks) {
      const fault = check(value[key], [...path, key]);
      if (fault) return fault;
    }
    return undefined;
  };
}

const arrayOf =
  (check: Check): Check =>
  (value, path) => {
    if (!Array.isArray(value)) return mustBe('array', value, path);
    for (let index = 0; index < value.length; index++) {
      const fault = check(value[index], [...path, index]);
      if (fault) return fault;
    }
    return undefined;
  };

const resourceContents: Check = (value, path) =>
  object({ uri: string, ['blob' in asObject(value) ? 'blob' : 'text']: string })(value, path);

const media = object({ data: string, mimeType: string });
const CONTENT_BLOCKS = new Map<unknown, Check>([
  ['text', object({ text: string })],
  ['image', media],
  ['audio', media],
  ['resource', object({ resource: resourceContents })],
  ['resource_link', object({ uri: string, name: string })],
]);

const contentBlock: Check = (value, path) => {
  if (!isObject(value)) return mustBe('object', value, path);
  const check = CONTENT_BLOCKS.get(value.type);
  return check ? check(value, path) : mustBeOneOf([...CONTENT_BLOCKS.keys()], value.type, [...path, 'type']);
};

const RESULTS = new Map<string, Check>([
  [
    'initialize',
    object({
      protocolVersion: string,
      capabilities: object({}),
      serverInfo: object({ name: string, version: string }),
    }),
  ],
  ['server/discover', object({ supportedVersions: arrayOf(string), capabilities: object({}) })],
  ['tools/call', object({ content: optional(arrayOf(contentBlock)) })],
  ['resources/read', object({ contents: arrayOf(resourceContents) })],
  ['prompts/get', object({ messages: arrayOf(object({ role: string, content: contentBlock })) })],
]);

/** The entries of a list are not checked here, because one bad entry must not hide the others. */
export function findShapeFault(method: string, result: PlainObject, path: JsonPath): ShapeFault | undefined {
  const kind = listKindOf(method);
  const check = kind ? object({ [LISTS[kind].key]: arrayOf(anything) }) : RESULTS.get(method);
  return check?.(result, path);
}
