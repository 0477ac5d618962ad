// The protocol's revisions, and the names and codes that its specification defines.
import { msg, type Translatable } from '@mcp-inspect/i18n';
import { asObject, type PlainObject } from '@mcp-inspect/json';

export const MODERN_REVISION = '2026-07-28';
export const LATEST_LEGACY_REVISION = '2025-11-25';
export const REVISIONS = [MODERN_REVISION, LATEST_LEGACY_REVISION, '2025-06-18', '2025-03-26', '2024-11-05'];

/**
 * Modern revisions have no handshake: each request carries its version and capabilities. A target's `legacy` stands
 * for any revision that opens with `initialize`.
 */
export const isModern = (revision: string | undefined): boolean =>
  revision !== 'legacy' && (revision ?? '') >= MODERN_REVISION;
export const allowsBatches = (revision: string | undefined): boolean => revision === '2025-03-26';

export const META = {
  protocolVersion: 'io.modelcontextprotocol/protocolVersion',
  clientInfo: 'io.modelcontextprotocol/clientInfo',
  clientCapabilities: 'io.modelcontextprotocol/clientCapabilities',
  serverInfo: 'io.modelcontextprotocol/serverInfo',
  logLevel: 'io.modelcontextprotocol/logLevel',
  subscriptionId: 'io.modelcontextprotocol/subscriptionId',
} as const;

/** The `_meta` keys that the session sets on each request. */
export const SESSION_META: string[] = [
  'progressToken',
  META.protocolVersion,
  META.clientInfo,
  META.clientCapabilities,
  META.logLevel,
];

export const TASKS_EXTENSION = 'io.modelcontextprotocol/tasks';
const EVENTS_EXTENSION = 'io.modelcontextprotocol/events';
const SKILLS_EXTENSION = 'io.modelcontextprotocol/skills';
export const INVALID_REQUEST = -32600;
export const METHOD_NOT_FOUND = -32601;
export const INVALID_PARAMS = -32602;
export const INTERNAL_ERROR = -32603;
/** The first of the codes that JSON-RPC leaves to implementations. */
export const SERVER_ERROR = -32000;
const UNSUPPORTED_VERSION = -32022;

export const LOG_LEVELS = ['debug', 'info', 'notice', 'warning', 'error', 'critical', 'alert', 'emergency'];

export const LISTS = {
  tools: { method: 'tools/list', key: 'tools', capability: 'tools', identifier: 'name' },
  resources: { method: 'resources/list', key: 'resources', capability: 'resources', identifier: 'uri' },
  templates: {
    method: 'resources/templates/list',
    key: 'resourceTemplates',
    capability: 'resources',
    identifier: 'uriTemplate',
  },
  prompts: { method: 'prompts/list', key: 'prompts', capability: 'prompts', identifier: 'name' },
  skills: { method: 'skills/list', key: 'skills', capability: SKILLS_EXTENSION, identifier: 'uri' },
  events: { method: 'events/list', key: 'events', capability: EVENTS_EXTENSION, identifier: 'name' },
} as const;

export type ListKind = keyof typeof LISTS;
export const LIST_KINDS = Object.keys(LISTS) as ListKind[];

/** The lists of the protocol itself. The others belong to extensions, and are asked only of a server that declares them. */
export const CORE_LIST_KINDS = ['tools', 'resources', 'templates', 'prompts'] as const;
export type CoreListKind = (typeof CORE_LIST_KINDS)[number];
export const isCoreList = (kind: ListKind): kind is CoreListKind => kind !== 'skills' && kind !== 'events';

/** The settings with which a server declares a list, or undefined if it does not declare it. */
export function listCapability(capabilities: PlainObject, kind: ListKind): unknown {
  const { capability } = LISTS[kind];
  if (isCoreList(kind)) return capabilities[capability];
  // ChatGPT is reported to look for `capabilities.events`, so some servers declare only that.
  return asObject(capabilities.extensions)[capability] ?? (kind === 'events' ? capabilities.events : undefined);
}

export const declaresList = (capabilities: PlainObject, kind: ListKind): boolean =>
  listCapability(capabilities, kind) !== undefined;

/** The request that uses an entry of each list. */
export const RUN_METHODS = {
  tools: 'tools/call',
  resources: 'resources/read',
  templates: 'resources/read',
  prompts: 'prompts/get',
} as const;

const RUNS: unknown[] = Object.values(RUN_METHODS);
export const isRunMethod = (method: string | undefined): boolean => RUNS.includes(method);

/** `check` calls this to see how a server answers an unknown method. */
export const UNKNOWN_METHOD = 'mcp-inspect/no-such-method';

const KINDS_BY_METHOD = new Map<string | undefined, ListKind>(LIST_KINDS.map((kind) => [LISTS[kind].method, kind]));

export const listKindOf = (method: string | undefined): ListKind | undefined => KINDS_BY_METHOD.get(method);

const ERROR_MEANINGS: Record<number, Translatable> = {
  [-32700]: msg('rpc-error.parse', 'Parse error: the frame was not valid JSON'),
  [INVALID_REQUEST]: msg('rpc-error.invalid-request', 'Invalid request: the frame was not a JSON-RPC request'),
  [METHOD_NOT_FOUND]: msg('rpc-error.method-not-found', 'Method not found: the server has no handler for it'),
  [INVALID_PARAMS]: msg(
    'rpc-error.invalid-params',
    'Invalid params: usually a wrong argument, or an unknown tool, prompt or resource',
  ),
  [INTERNAL_ERROR]: msg('rpc-error.internal', 'Internal error: the handler failed'),
  [-32002]: msg('rpc-error.resource-not-found', 'Resource not found'),
  [-32020]: msg('rpc-error.header-mismatch', 'Header mismatch: the HTTP headers do not match the body'),
  [-32021]: msg('rpc-error.missing-capability', 'The server needs a capability that the client did not declare'),
  [UNSUPPORTED_VERSION]: msg('rpc-error.unsupported-version', 'Unsupported protocol version'),
  [-32042]: msg('rpc-error.url-required', 'The server needs you to visit a URL first'),
};

/** Whether the error says that the server's TypeScript or Python SDK rejected the result of the server's own tool. */
export const isOutputValidationError = (error: string): boolean =>
  /Invalid tools\/call result|Output validation error|validation errors? for \w+Output\b/.test(error.slice(0, 300));

/** The meaning of an error code. SDKs reuse these codes for an invalid tool result, so the message is checked first. */
export const errorMeaning = (code: number, message = ''): Translatable | undefined =>
  isOutputValidationError(message)
    ? msg('rpc-error.own-result', "The server's own SDK refused what the tool returned")
    : ERROR_MEANINGS[code];
