// The tools that a model is offered, and the check of what it fills in.
import { deepQueue } from '@mcp-inspect/checks';
import type { Call, Session } from '@mcp-inspect/client';
import { msg, type Translatable } from '@mcp-inspect/i18n';
import { asObject, describeSyntaxProblem, findSyntaxProblem, type JsonPath, sliceAt, typeOf } from '@mcp-inspect/json';
import { isForModel } from '@mcp-inspect/protocol';
import { type ArgumentsFit, type CheckFields, textFields } from '@mcp-inspect/trace';
import { toolNames } from '../tool-names.ts';
import type { ModelTool } from '../types.ts';

export interface ToolServer {
  /** Tells it from the other servers of the chat. */
  label: string;
  /** The id of its session on the page. */
  session?: string;
  client: Session;
  /** Sends a `tools/call`. By default, `client` does. */
  call?(params: string): Call;
}

/** `name` is what the model sees, and `tool` is the server's own name. */
export interface ChatTool extends ModelTool {
  tool: string;
  server: ToolServer;
  /** The server's claim. */
  isReadOnly: boolean;
}

/** The tools in the servers' catalogs that a model may see. Of two with the same name, a server's first is taken. */
export function offerTools(servers: ToolServer[]): ChatTool[] {
  const listed = servers.flatMap((owner) =>
    owner.client.conversation.catalog
      .entries('tools')
      .filter(({ id, occurrence, value }) => id !== '' && !occurrence && isForModel(value))
      .map((entry) => ({ name: entry.id, server: owner.label, owner, entry })),
  );
  return toolNames(listed).tools.map(({ modelName, name, owner, entry }) => ({
    name: modelName,
    definition: entry.text,
    tool: name,
    server: owner,
    isReadOnly: asObject(entry.value.annotations).readOnlyHint === true,
  }));
}

/** The default system prompt: the servers' instructions, each under its server's name if there are several servers. */
export function systemPromptOf(servers: ToolServer[]): string {
  return servers
    .flatMap(({ label, client }) => {
      const instructions = client.conversation.connection.server.instructions?.trim();
      if (!instructions) return [];
      return servers.length > 1 ? `# ${label}\n\n${instructions}` : instructions;
    })
    .join('\n\n');
}

/** Some providers stream nothing at all for a call with no arguments. */
export const argumentsToSend = (written: string): string => (written.trim() === '' ? '{}' : written);

/** Why the text cannot be a call's arguments. */
export function findMalformation(written: string): Translatable | undefined {
  const text = argumentsToSend(written);
  const found = findSyntaxProblem(text);
  if (found)
    return msg('chat.arguments-not-json', 'The arguments are not JSON: {problem}.', {
      problem: describeSyntaxProblem(found),
    });
  return typeOf(text.trim()) === 'object'
    ? undefined
    : msg('chat.arguments-not-object', 'The arguments must be a JSON object.');
}

const problemAt = (path: JsonPath, message: Translatable) => ({ path, ...textFields(message) });
const verdict = (fit: ArgumentsFit, reason: Translatable): CheckFields => ({ fit, problems: [problemAt([], reason)] });

export const notChecked = (reason: Translatable): CheckFields => verdict('not-checked', reason);

/** For a call with no arguments in a reply that was cut. It must not run as if the model had meant `{}`. */
export const CUT_SHORT = verdict(
  'malformed',
  msg('chat.arguments-cut', "The model's token limit cut the reply before the arguments."),
);

/** Validates in the checks' worker, because a schema's patterns come from the server. */
export async function checkArguments(name: string, tool: ChatTool | undefined, written: string): Promise<CheckFields> {
  if (!tool) return verdict('unknown-tool', msg('chat.unknown-tool', 'No tool named "{name}" was offered.', { name }));
  const malformation = findMalformation(written);
  if (malformation) return verdict('malformed', malformation);
  if (typeOf(sliceAt(tool.definition, ['inputSchema']) ?? 'null') !== 'object')
    return notChecked(msg('chat.no-input-schema', 'The tool has no input schema.'));
  const text = argumentsToSend(written).trim();
  return new Promise((resolve) =>
    deepQueue.add({ kind: 'output', key: 'inputSchema', tool: tool.definition, text, path: [] }, (outcome) => {
      if (!Array.isArray(outcome)) return resolve(notChecked(outcome));
      const problems = outcome.map(({ path, message }) => problemAt(path, message));
      resolve({ fit: outcome.every(({ lenient }) => lenient) ? 'fits' : 'violates', problems });
    }),
  );
}
