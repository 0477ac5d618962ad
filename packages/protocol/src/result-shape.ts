// The least that a result must hold to be of use. It decides a status without a schema library; findings look deeper.
import type { JsonPath } from '@mcp-inspect/json/path';
import { asObject, isObject, type PlainObject } from '@mcp-inspect/json/plain';
import { LISTS, listKindOf } from './spec.ts';

export interface ShapeFault {
  path: JsonPath;
  message: string;
}

type Check = (value: unknown, path: JsonPath) => ShapeFault | undefined;

const mustBe = (what: string, value: unknown, path: JsonPath): ShapeFault => ({
  path,
  message: value === undefined ? `is missing; it must be ${what}` : `must be ${what}`,
});

const string: Check = (value, path) => (typeof value === 'string' ? undefined : mustBe('a string', value, path));
const anything: Check = () => undefined;

const optional =
  (check: Check): Check =>
  (value, path) =>
    value === undefined ? undefined : check(value, path);

function firstFault(entries: Iterable<[string | number, Check, unknown]>, path: JsonPath): ShapeFault | undefined {
  for (const [step, check, value] of entries) {
    const fault = check(value, [...path, step]);
    if (fault) return fault;
  }
  return undefined;
}

const object =
  (members: Record<string, Check>): Check =>
  (value, path) => {
    if (!isObject(value)) return mustBe('an object', value, path);
    return firstFault(
      Object.entries(members).map(([key, check]) => [key, check, value[key]]),
      path,
    );
  };

const arrayOf =
  (check: Check): Check =>
  (value, path) => {
    if (!Array.isArray(value)) return mustBe('an array', value, path);
    return firstFault(
      value.map((item, index) => [index, check, item]),
      path,
    );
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
  if (!isObject(value)) return mustBe('an object', value, path);
  const check = CONTENT_BLOCKS.get(value.type);
  return check
    ? check(value, path)
    : mustBe(`one of ${[...CONTENT_BLOCKS.keys()].join(', ')}`, value.type, [...path, 'type']);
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

/** A list is judged only as a list: one bad entry must not hide the others. */
export function findShapeFault(method: string, result: PlainObject, path: JsonPath): ShapeFault | undefined {
  const kind = listKindOf(method);
  const check = kind ? object({ [LISTS[kind].key]: arrayOf(anything) }) : RESULTS.get(method);
  return check?.(result, path);
}
