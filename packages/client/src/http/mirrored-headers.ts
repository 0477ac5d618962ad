// 2026-07-28 repeats parts of a request in its headers, for gateways to route by.
import type { JsonPath } from '@mcp-inspect/json/path';
import { asObject, asString } from '@mcp-inspect/json/plain';
import { sliceAt, typeOf } from '@mcp-inspect/json/slices';
import { MAX_NESTING } from '@mcp-inspect/json/syntax';
import type { Catalog } from '@mcp-inspect/trace/catalog';
import type { HeaderList } from '@mcp-inspect/trace/events';
import { type Message, subjectOf } from '@mcp-inspect/trace/message';

const PLAIN_VALUE = /^(?! |\t)[\x20-\x7e\t]*(?<! |\t)$/;
const SENTINEL = /^=\?base64\?.*\?=$/;
const HEADER_TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;

export function encodeHeaderValue(value: string): string {
  return PLAIN_VALUE.test(value) && !SENTINEL.test(value)
    ? value
    : `=?base64?${Buffer.from(value).toString('base64')}?=`;
}

function* annotatedProperties(schema: unknown, path: JsonPath): Generator<[name: string, path: JsonPath]> {
  if (path.length > MAX_NESTING) return;
  for (const [key, property] of Object.entries(asObject(asObject(schema).properties))) {
    const name = asString(asObject(property)['x-mcp-header']);
    if (name && HEADER_TOKEN.test(name)) yield [name, [...path, key]];
    yield* annotatedProperties(property, [...path, key]);
  }
}

function parameterHeaders(request: Message, catalog: Catalog): HeaderList {
  const tool = catalog.find('tools', subjectOf(request));
  return [...annotatedProperties(tool?.value.inputSchema, ['params', 'arguments'])].flatMap(
    ([name, path]): HeaderList => {
      const text = sliceAt(request.text, path);
      if (text === undefined || !['string', 'number', 'boolean'].includes(typeOf(text))) return [];
      return [[`Mcp-Param-${name}`, encodeHeaderValue(typeOf(text) === 'string' ? JSON.parse(text) : text)]];
    },
  );
}

export function mirroredHeaders(message: Message, catalog: Catalog): HeaderList {
  const { method } = message;
  if (method === undefined) return [];
  const name = method.startsWith('tasks/') ? asString(message.params.taskId) : subjectOf(message);
  const headers: HeaderList = [['Mcp-Method', encodeHeaderValue(method)]];
  if (name !== undefined) headers.push(['Mcp-Name', encodeHeaderValue(name)]);
  return method === 'tools/call' ? [...headers, ...parameterHeaders(message, catalog)] : headers;
}
