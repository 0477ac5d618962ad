import type { CallOutcome, Session } from '@mcp-inspect/client';
import { declaredLists, fetchList } from '@mcp-inspect/client';
import { t, translate } from '@mcp-inspect/i18n/translate';
import { arrayText, asObject, formatPath, objectText, parsePlain, sliceAt, stringAt } from '@mcp-inspect/json';
import { CORE_LIST_KINDS, LISTS, type ListKind, METHOD_NOT_FOUND } from '@mcp-inspect/protocol';
import { valueFromText } from '@mcp-inspect/schema/arguments-from-text';
import { CommandError, EXIT } from '../exit.ts';
import { requireJsonObject, splitPair } from '../options/input.ts';
import { errorOfFailure, OfficialError } from './errors.ts';
import type { OfficialOptions } from './flags.ts';

/** Resolves with the result's exact text. */
type Run = (session: Session) => Promise<string>;

function resultOf({ failure, reply, verdict }: CallOutcome): string {
  if (failure) throw errorOfFailure(failure);
  if (verdict.fault) throw new CommandError(t('Invalid reply. {reason}', { reason: verdict.fault.message }));
  const text = sliceAt(reply.text, verdict.path) ?? '{}';
  if (verdict.status === 'ok' || verdict.status === 'tool error') return text;
  throw new CommandError(stringAt(text, ['message']) ?? t('The call ended as {status}.', { status: verdict.status }));
}

const splitPairs = (words: string[] = []) => words.map((word) => splitPair(word, '=', 'key=value'));

/** Builds a JSON object from key=value pairs. A value in double quotes always stays a string. */
function objectOf(pairs: [string, string][], toJson: (key: string, text: string) => string): string {
  const typed = pairs.map(
    ([key, text]) => [key, typeof parsePlain(text) === 'string' ? text : toJson(key, text)] as const,
  );
  return objectText(new Map(typed));
}

function metaOf(...lists: (string[] | undefined)[]): string | undefined {
  const pairs = lists.flatMap(splitPairs);
  if (pairs.length === 0) return undefined;
  return objectOf(pairs, (_key, text) => (parsePlain(text) === undefined ? JSON.stringify(text) : text));
}

function required(value: string | undefined, flag: string, { method }: OfficialOptions): string {
  if (!value) throw new CommandError(t('{method} needs {flag}.', { method: String(method), flag }));
  return JSON.stringify(value);
}

function request({ method = '', metadata }: OfficialOptions, params: Record<string, string>): Run {
  const text = objectText({ ...params, _meta: metaOf(metadata) });
  return async (session) => resultOf(await session.call(method, text).done);
}

function list(kind: ListKind, { metadata }: OfficialOptions): Run {
  const meta = metaOf(metadata);
  return async (session) => {
    const outcome = declaredLists(session).includes(kind) ? await fetchList(session, kind, meta) : undefined;
    if (outcome && !(kind === 'templates' && asObject(outcome.reply?.error).code === METHOD_NOT_FOUND))
      resultOf(outcome);
    const entries = session.conversation.catalog.entries(kind).map(({ text }) => text);
    return objectText({ [LISTS[kind].key]: arrayText(entries) });
  };
}

async function requireOutput(schema: string, result: string): Promise<void> {
  const content = sliceAt(result, ['structuredContent']);
  if (content === undefined)
    throw new CommandError(t('The tool has an outputSchema, but returned no structuredContent.'));
  const { validateInTime } = await import('@mcp-inspect/schema/node');
  const [violation] = validateInTime(schema, content);
  if (violation)
    throw new CommandError(`${formatPath(['structuredContent', ...violation.path])}: ${translate(violation.message)}`);
}

function callTool(options: OfficialOptions): Run {
  const { toolName, toolArgsJson } = options;
  const name = required(toolName, '--tool-name', options);
  const given = toolArgsJson && requireJsonObject('--tool-args-json', toolArgsJson);
  const [pairs, _meta] = [splitPairs(options.toolArg), metaOf(options.metadata, options.toolMetadata)];
  return async (session) => {
    await list('tools', options)(session);
    const tool = session.conversation.catalog.find('tools', toolName);
    if (!tool) throw new OfficialError('tool_not_found', `Tool '${toolName}' not found on server.`, EXIT.answer);
    const schema = sliceAt(tool.text, ['inputSchema']) ?? '{}';
    const args = given || objectOf(pairs, (key, text) => valueFromText(schema, key, text));
    const result = resultOf(await session.call('tools/call', objectText({ name, arguments: args, _meta })).done);
    const outputSchema = sliceAt(tool.text, ['outputSchema']);
    if (outputSchema && sliceAt(result, ['isError']) !== 'true') await requireOutput(outputSchema, result);
    return result;
  };
}

const describeServer: Run = async ({ conversation: { connection }, revision }) =>
  objectText({
    serverInfo: connection.server.info,
    protocolVersion: JSON.stringify(revision),
    capabilities: connection.server.capabilities,
    instructions: JSON.stringify(connection.server.instructions),
  });

const METHODS: Record<string, (options: OfficialOptions) => Run> = {
  initialize: () => describeServer,
  ...Object.fromEntries(
    CORE_LIST_KINDS.map((kind) => [LISTS[kind].method, (options: OfficialOptions) => list(kind, options)]),
  ),
  'tools/call': callTool,
  'resources/read': (options) => request(options, { uri: required(options.uri, '--uri', options) }),
  'prompts/get': (options) =>
    request(options, {
      name: required(options.promptName, '--prompt-name', options),
      arguments: objectOf(splitPairs(options.promptArgs), (_key, text) => JSON.stringify(text)),
    }),
  'logging/setLevel': (options) => request(options, { level: required(options.logLevel, '--log-level', options) }),
};

/** Validates the flags before any server is started, and returns the function that runs `--method`. */
export function prepareMethod(options: OfficialOptions): Run {
  const { method = '', strict } = options;
  const define = Object.hasOwn(METHODS, method) ? METHODS[method] : undefined;
  const methods = Object.keys(METHODS).join(', ');
  if (!method) throw new CommandError(t('--method is required: one of {methods}.', { methods }));
  if (!define)
    throw new CommandError(
      t('Unsupported method: {method}. Use one of {methods}. For any other, use mcp-inspect send.', {
        method,
        methods,
      }),
    );
  if (strict && method !== 'tools/list') throw new CommandError(t('--strict needs --method tools/list.'));
  return define(options);
}
