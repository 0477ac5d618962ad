import type { JsonPath } from '@mcp-inspect/json/path';
import { asObject } from '@mcp-inspect/json/plain';
import * as modernTypes from '@modelcontextprotocol/core';
import * as legacyTypes from '@modelcontextprotocol/sdk/types.js';
import type { core, ZodType } from 'zod';
import type { Issue, Job } from './job.ts';

const MAX_ISSUES = 50;
const ENVELOPE = ['jsonrpc', 'id', 'method', 'params', 'result', 'error'];
const SCHEMA_NAMES = new Map([
  ['initialize', 'InitializeResult'],
  ['server/discover', 'DiscoverResult'],
  ['tools/list', 'ListToolsResult'],
  ['tools/call', 'CallToolResult'],
  ['resources/list', 'ListResourcesResult'],
  ['resources/templates/list', 'ListResourceTemplatesResult'],
  ['resources/read', 'ReadResourceResult'],
  ['prompts/list', 'ListPromptsResult'],
  ['prompts/get', 'GetPromptResult'],
  ['completion/complete', 'CompleteResult'],
  ['sampling/createMessage', 'CreateMessageRequest'],
  ['elicitation/create', 'ElicitRequest'],
  ['notifications/message', 'LoggingMessageNotification'],
  ['notifications/progress', 'ProgressNotification'],
  ['notifications/cancelled', 'CancelledNotification'],
  ['notifications/resources/updated', 'ResourceUpdatedNotification'],
]);

type ZodIssue = core.$ZodIssue;

/** Of a failed union, the issues of the branch that came closest. */
function flatten(issues: ZodIssue[], outer: JsonPath): { issue: ZodIssue; path: JsonPath }[] {
  return issues.slice(0, MAX_ISSUES).flatMap((issue) => {
    const path = [...outer, ...(issue.path as JsonPath)];
    if (issue.code !== 'invalid_union' || issue.errors.length === 0) return [{ issue, path }];
    const isOtherKind = (each: ZodIssue) => each.code === 'invalid_value' && each.path.length === 1;
    const distance = (branch: ZodIssue[]) => branch.length + 100 * branch.filter(isOtherKind).length;
    return flatten(issue.errors.toSorted((a, b) => distance(a) - distance(b))[0] ?? [], path);
  });
}

function describe(issue: ZodIssue, value: unknown): string {
  if (value === undefined) return 'is missing';
  const got = value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value;
  if (issue.code === 'invalid_type') return `must be of type ${issue.expected.replace('record', 'object')}, not ${got}`;
  if (issue.code === 'invalid_value') return `must be ${issue.values.map((each) => JSON.stringify(each)).join(' or ')}`;
  return `is not valid (${issue.message})`;
}

/** A tool's schemas have a rule of their own. */
const isInToolSchema = (path: JsonPath) => path[1] === 'tools' && /^(in|out)putSchema$/.test(String(path[3]));

export function judgeMessage({ text, method, modern }: Extract<Job, { kind: 'message' }>): Issue[] {
  const message = asObject(JSON.parse(text));
  const extras = Object.keys(message)
    .filter((key) => !ENVELOPE.includes(key))
    .map((key) => ({ path: [key], message: 'is no member of a JSON-RPC message', lenient: true }));
  const name = SCHEMA_NAMES.get(method) ?? '';
  const isReply = !('method' in message);
  const types: Record<string, unknown> = modern ? modernTypes : legacyTypes;
  const schema = name.endsWith('Result') === isReply ? (types[`${name}Schema`] as ZodType | undefined) : undefined;
  const issues = schema?.safeParse(isReply ? message.result : message).error?.issues ?? [];
  const found = flatten(issues, isReply ? ['result'] : []).map(({ issue, path }) => {
    const value = path.reduce<unknown>((part, step) => (part as Record<string, unknown> | undefined)?.[step], message);
    return { path, message: describe(issue, value), lenient: issue.code === 'invalid_format' };
  });
  return [...extras, ...found.filter(({ path }) => !isInToolSchema(path))].slice(0, MAX_ISSUES);
}
