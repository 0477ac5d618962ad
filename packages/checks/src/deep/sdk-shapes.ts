import { msg, type Translatable } from '@mcp-inspect/i18n';
import type { JsonPath } from '@mcp-inspect/json';
import { asObject } from '@mcp-inspect/json';
import * as modernTypes from '@modelcontextprotocol/core';
import * as legacyTypes from '@modelcontextprotocol/sdk/types.js';
import type { core, ZodType } from 'zod';
import { quotedPath } from '../wording.ts';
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

/** For a union that failed, keeps only the issues of the closest branch. */
function flatten(issues: ZodIssue[], outer: JsonPath): { issue: ZodIssue; path: JsonPath }[] {
  return issues.slice(0, MAX_ISSUES).flatMap((issue) => {
    const path = [...outer, ...(issue.path as JsonPath)];
    if (issue.code !== 'invalid_union' || issue.errors.length === 0) return [{ issue, path }];
    const isOtherKind = (each: ZodIssue) => each.code === 'invalid_value' && each.path.length === 1;
    const distance = (branch: ZodIssue[]) => branch.length + 100 * branch.filter(isOtherKind).length;
    return flatten(issue.errors.toSorted((a, b) => distance(a) - distance(b))[0] ?? [], path);
  });
}

function describe(issue: ZodIssue, value: unknown, path: string): Translatable {
  if (value === undefined) return msg('check.invalid-result.missing', '{path} is missing.', { path });
  if (issue.code === 'invalid_type') {
    const expected = issue.expected.replace('record', 'object');
    const actual = value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value;
    return msg('check.invalid-result.wrong-type', '{path} must be of type {expected}, not {actual}.', {
      path,
      expected,
      actual,
    });
  }
  if (issue.code === 'invalid_value') {
    const values = issue.values.map((each) => JSON.stringify(each)).join(', ');
    return msg(
      'check.invalid-result.wrong-value',
      '{count, plural, one {{path} must be {values}.} other {{path} must be one of {values}.}}',
      { path, values, count: issue.values.length },
    );
  }
  return msg('check.invalid-result.invalid-value', '{path} is not valid ({reason}).', { path, reason: issue.message });
}

/** Issues in a tool's schemas are left to the `invalid-schema` rule. */
const isInToolSchema = (path: JsonPath) => path[1] === 'tools' && /^(in|out)putSchema$/.test(String(path[3]));

export function checkMessage({ text, method, modern }: Extract<Job, { kind: 'message' }>): Issue[] {
  const message = asObject(JSON.parse(text));
  const extras = Object.keys(message)
    .filter((key) => !ENVELOPE.includes(key))
    .map((key) => ({
      path: [key],
      message: msg('check.invalid-result.extra-member', '{path} is not allowed in a JSON-RPC message.', {
        path: quotedPath([key]),
      }),
      lenient: true,
    }));
  const name = SCHEMA_NAMES.get(method) ?? '';
  const isReply = !('method' in message);
  const types: Record<string, unknown> = modern ? modernTypes : legacyTypes;
  const schema = name.endsWith('Result') === isReply ? (types[`${name}Schema`] as ZodType | undefined) : undefined;
  const issues = schema?.safeParse(isReply ? message.result : message).error?.issues ?? [];
  const found = flatten(issues, isReply ? ['result'] : []).map(({ issue, path }) => {
    const value = path.reduce<unknown>((part, step) => (part as Record<string, unknown> | undefined)?.[step], message);
    return { path, message: describe(issue, value, quotedPath(path)), lenient: issue.code === 'invalid_format' };
  });
  return [...extras, ...found.filter(({ path }) => !isInToolSchema(path))].slice(0, MAX_ISSUES);
}
