// Reads one server's entry, in any host's format, as a target.
import { msg, UserError } from '@mcp-inspect/i18n';
import { asArray, asObject, asString, isObject, type PlainObject } from '@mcp-inspect/json';
import type { OAuthSettings, Target, UrlTarget } from '@mcp-inspect/protocol';
import { fieldNamesOf, type Host, type Part } from './hosts.ts';
import { readTimeouts } from './timeouts.ts';

export interface Entry {
  /** References to variables in its strings are not expanded yet. */
  target: Target;
  envFile?: string;
  /** Variables that the server gets from our environment, if they are set there. */
  passedVariables: string[];
  /** Headers that take their value from an environment variable. */
  variableHeaders: { header: string; prefix: string; variable: string; isRequired: boolean }[];
  /** The name of the field that gives a command for generating headers. We never run that command. */
  helper?: string;
}

export class EntryError extends UserError {}

/** Every host's names for the parts of an entry. */
export const PART_NAMES: Record<Part, string[]> = {
  command: ['command', 'cmd'],
  env: ['environment', 'env', 'envs'],
  url: ['httpUrl', 'serverUrl', 'baseUrl', 'url', 'uri'],
  headers: ['headers', 'http_headers'],
};

/** The name of the field that holds a part. If there are several, the host's own name is preferred. */
export function fieldFor(fields: PlainObject, part: Part, host: Host): string | undefined {
  const given = PART_NAMES[part].filter((name) => fields[name]);
  return given.find((name) => fieldNamesOf(host, part).includes(name)) ?? given[0];
}

/** Cline's command line nests an entry's fields under "transport". */
export const isNested = (fields: PlainObject): boolean => looksLikeEntry(fields.transport);
export const flatten = (fields: PlainObject): PlainObject =>
  isNested(fields) ? { ...fields, ...asObject(fields.transport) } : fields;

function textOf(value: unknown, field: string): string {
  if (value === null || typeof value === 'object')
    throw new EntryError(msg('config.not-a-string', '"{field}" must be a string.', { field }));
  return String(value);
}

const optionalText = (value: unknown, field: string) => (value == null ? undefined : textOf(value, field));

function listOf(value: unknown, field: string): string[] {
  if (value != null && !Array.isArray(value))
    throw new EntryError(msg('config.not-a-list', '"{field}" must be a list of strings.', { field }));
  return asArray(value).map((item, index) => textOf(item, `${field}[${index}]`));
}

function pairsOf(value: unknown, field: string): [string, string][] {
  if (value != null && !isObject(value))
    throw new EntryError(msg('config.not-a-map', '"{field}" must be an object of names and values.', { field }));
  const pairs = Object.entries(asObject(value)).filter(([, item]) => item !== null);
  return pairs.map(([name, item]) => [name, textOf(item, `${field}.${name}`)]);
}

function readCommand(given: PlainObject, host: Host): Entry {
  const fields: PlainObject = { ...given, command: given[fieldFor(given, 'command', host) ?? 'command'] };
  // Older Zed files nest the path, args and env under "command". OpenCode lists the program with its arguments.
  const flat = isObject(fields.command) ? { ...fields.command, command: fields.command.path } : fields;
  const first = Array.isArray(flat.command) ? listOf(flat.command, 'command') : [optionalText(flat.command, 'command')];
  const [command, ...args] = [...first, ...listOf(asObject(flat).args, 'args')] as [string | undefined, ...string[]];
  if (!command?.trim()) throw new EntryError(msg('config.empty-command', '"command" is empty.'));
  const envField = fieldFor(flat, 'env', host) ?? 'env';
  const env = Object.fromEntries(pairsOf(asObject(flat)[envField], envField));
  return {
    target: { command, args, env, cwd: optionalText(fields.cwd, 'cwd') },
    envFile: optionalText(fields.envFile, 'envFile'),
    passedVariables: asArray(fields.env_vars ?? fields.env_keys).flatMap(
      (item) => asString(asObject(item).name ?? item) ?? [],
    ),
    variableHeaders: [],
  };
}

function readTransport(fields: PlainObject): UrlTarget['transport'] {
  const type = asString(fields.type ?? fields.transportType ?? fields.transport) ?? '';
  if (type === 'ws')
    throw new EntryError(msg('config.websocket', 'This entry uses WebSocket, which mcp-inspect does not support.'));
  // Any other type is auto-detected: VS Code tries both transports for any type, and hosts disagree on a URL with no
  // type.
  return type === 'sse' ? 'sse' : undefined;
}

/** Claude Code, VS Code and Gemini CLI write camel case, Codex and OpenCode 2 snake case, and Cursor capitals. */
function readOAuth(fields: PlainObject): OAuthSettings | undefined {
  const given = Object.entries({ scopes: fields.scopes, ...asObject(fields.auth), ...asObject(fields.oauth) });
  const pick = (name: RegExp) => given.find(([key, value]) => value && name.test(key.replaceAll('_', '')))?.[1];
  const port = pick(/^callbackport$/i);
  const oauth = {
    clientId: optionalText(pick(/^clientid$/i), 'clientId'),
    clientSecret: optionalText(pick(/^clientsecret$/i), 'clientSecret'),
    scope: [pick(/^scopes?$/i) ?? []].flat().join(' ') || undefined,
    callbackPort: port ? Number(port) : undefined,
  };
  return Object.values(oauth).some(Boolean) ? oauth : undefined;
}

function readUrl(fields: PlainObject, field: string): Entry {
  const url = textOf(fields[field], field);
  if (/^(unix|pipe|wss?):/.test(url))
    throw new EntryError(
      msg('config.unsupported-scheme', 'mcp-inspect cannot open {scheme}:// URLs.', {
        scheme: url.slice(0, url.indexOf(':')),
      }),
    );
  const headers = [
    ...PART_NAMES.headers.flatMap((name) => pairsOf(fields[name], name)),
    ...pairsOf(asObject(fields.requestOptions).headers, 'requestOptions.headers'),
  ];
  const bearer = optionalText(fields.bearer_token_env_var, 'bearer_token_env_var');
  const named = pairsOf(fields.env_http_headers, 'env_http_headers');
  return {
    target: { url, headers, transport: readTransport(fields), oauth: readOAuth(fields) },
    passedVariables: [],
    variableHeaders: [
      ...named.map(([header, variable]) => ({ header, prefix: '', variable, isRequired: false })),
      ...(bearer ? [{ header: 'Authorization', prefix: 'Bearer ', variable: bearer, isRequired: true }] : []),
    ],
    helper: ['headersHelper', 'http_headers_helper'].find((name) => name in fields),
  };
}

const hasTarget = (value: unknown) =>
  isObject(value) && [...PART_NAMES.command, ...PART_NAMES.url].some((field) => field in value);

export const looksLikeEntry = (value: unknown): boolean => hasTarget(value) || hasTarget(asObject(value).transport);

/** Throws an EntryError. */
export function readEntry(given: unknown, host: Host): Entry {
  if (!isObject(given))
    throw new EntryError(msg('config.entry-not-an-object', 'An entry must be an object with "command" or "url".'));
  if (!looksLikeEntry(given))
    throw new EntryError(msg('config.no-command-or-url', 'This entry has neither "command" nor "url".'));
  const fields = flatten(given);
  const urlField = fieldFor(fields, 'url', host);
  const isRemote = urlField && !(fieldFor(fields, 'command', host) && fields.type === 'stdio');
  const entry = isRemote ? readUrl(fields, urlField) : readCommand(fields, host);
  return { ...entry, target: { ...entry.target, ...readTimeouts(fields, host) } };
}
