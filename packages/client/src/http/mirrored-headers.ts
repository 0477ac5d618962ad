// Since 2026-07-28, parts of a request are repeated in its HTTP headers, so that gateways can route it.
import { msg, sentences } from '@mcp-inspect/i18n';
import { asString, formatPath, type PlainObject, sliceAt, typeOf } from '@mcp-inspect/json';
import type { HeaderList } from '@mcp-inspect/protocol';
import { createFailure, type Failure, isSubscriptionMethod, type Message, subjectOf } from '@mcp-inspect/protocol';
import { headerAnnotations } from '@mcp-inspect/schema';

interface KnownTools {
  find(kind: 'tools' | 'events', name: string | undefined): { value: PlainObject } | undefined;
}

const PLAIN_VALUE = /^(?! |\t)[\x20-\x7e\t]*(?<! |\t)$/;
const SENTINEL = /^=\?base64\?.*\?=$/;

export function encodeHeaderValue(value: string): string {
  return PLAIN_VALUE.test(value) && !SENTINEL.test(value)
    ? value
    : `=?base64?${Buffer.from(value).toString('base64')}?=`;
}

const annotationsOf = (call: Message, catalog: KnownTools) =>
  headerAnnotations(
    catalog.find(call.method === 'tools/call' ? 'tools' : 'events', subjectOf(call))?.value.inputSchema,
  );

function headerText(json: string): string {
  if (typeOf(json) === 'string') return JSON.parse(json);
  // An integer is sent in plain decimal, even if it was typed as `1e3` or `1.0`.
  return Number.isSafeInteger(Number(json)) ? String(Number(json)) : json;
}

function parameterHeaders(call: Message, catalog: KnownTools): HeaderList {
  return annotationsOf(call, catalog).flatMap(({ name, argument, problem }): HeaderList => {
    const text = sliceAt(call.text, ['params', 'arguments', ...argument]);
    if (problem || text === undefined || !['string', 'number', 'boolean'].includes(typeOf(text))) return [];
    return [[`Mcp-Param-${name}`, encodeHeaderValue(headerText(text))]];
  });
}

/** Returns a failure if the tool has an invalid header annotation, because a conforming client would not call it. */
export function refuseInvalidTool(message: Message, catalog: KnownTools): Failure | undefined {
  const fault =
    message.method === 'tools/call' ? annotationsOf(message, catalog).find(({ problem }) => problem) : undefined;
  if (!fault?.problem) return undefined;
  const cause = msg('call.invalid-header-annotation', 'Not sent, because {path} is invalid. {problem}', {
    path: formatPath(['inputSchema', ...fault.path]),
    problem: fault.problem,
  });
  const advice = msg(
    'call.invalid-header-annotation-advice',
    'Hosts drop such a tool. To call it anyway, write the request in Compose, or use the send command.',
  );
  return createFailure('refused', sentences(cause, advice));
}

export function mirroredHeaders(message: Message, catalog: KnownTools): HeaderList {
  const { method } = message;
  if (method === undefined) return [];
  const name = method.startsWith('tasks/') ? asString(message.params.taskId) : subjectOf(message);
  const headers: HeaderList = [['Mcp-Method', encodeHeaderValue(method)]];
  if (name !== undefined) headers.push(['Mcp-Name', encodeHeaderValue(name)]);
  return method === 'tools/call' || isSubscriptionMethod(method)
    ? [...headers, ...parameterHeaders(message, catalog)]
    : headers;
}
