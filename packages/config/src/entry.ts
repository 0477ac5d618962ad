// Reads one server's entry, in any host's format, as a target.
import { msg, UserError } from '@mcp-inspect/i18n';
import { asArray, asObject, asString, isObject, type PlainObject } from '@mcp-inspect/json';
import type { OAuthSettings, Target, UrlTarget } from '@mcp-inspect/protocol';
import type { Host } from './hosts.ts';

export interface Entry {
  /** Its texts still hold the host's variables. */
  target: Target;
  envFile?: string;
  /** Variables that the server gets from our environment, if they are set there. */
  passedVariables: string[];
  /** Headers whose value is that of a variable. */
  variableHeaders: { header: string; prefix: string; variable: string; isRequired: boolean }[];
  /** The field that names a command which would make headers. We never run it. */
  helper?: string;
}

export class EntryError extends UserError {}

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

function readCommand(fields: PlainObject): Entry {
  // Older Zed files nest these under "command", and OpenCode lists the program with its arguments.
  const flat = isObject(fields.command) ? { ...fields.command, command: fields.command.path } : fields;
  const first = Array.isArray(flat.command) ? listOf(flat.command, 'command') : [optionalText(flat.command, 'command')];
  const [command, ...args] = [...first, ...listOf(asObject(flat).args, 'args')] as [string | undefined, ...string[]];
  if (!command?.trim()) throw new EntryError(msg('config.empty-command', '"command" is empty.'));
  const envField = 'environment' in flat ? 'environment' : 'env';
  const env = Object.fromEntries(pairsOf(asObject(flat)[envField], envField));
  return {
    target: { command, args, env, cwd: optionalText(fields.cwd, 'cwd') },
    envFile: optionalText(fields.envFile, 'envFile'),
    passedVariables: asArray(fields.env_vars).flatMap((item) => asString(asObject(item).name ?? item) ?? []),
    variableHeaders: [],
  };
}

function readTransport(fields: PlainObject): UrlTarget['transport'] {
  const type = asString(fields.type ?? fields.transportType ?? fields.transport) ?? '';
  if (type === 'ws')
    throw new EntryError(msg('config.websocket', 'This entry uses WebSocket, which mcp-inspect does not support.'));
  // VS Code tries both whatever the type, and hosts disagree on a URL without a type. So the rest is auto-detected.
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
  const headers = [...pairsOf(fields.headers, 'headers'), ...pairsOf(fields.http_headers, 'http_headers')];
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

function readTimeout({ timeout, tool_timeout_sec }: PlainObject, host: Host): number | undefined {
  const given = tool_timeout_sec ?? timeout;
  const unit = tool_timeout_sec !== undefined || host.timeoutInSeconds ? 1000 : 1;
  const ms = typeof given === 'object' ? 0 : Math.round(Number(given) * unit);
  return ms > 0 && ms < 2 ** 31 ? ms : undefined;
}

const URL_FIELDS = ['httpUrl', 'serverUrl', 'url'];

export const looksLikeEntry = (value: unknown): boolean =>
  isObject(value) && ['command', ...URL_FIELDS].some((field) => field in value);

/** Throws an EntryError. */
export function readEntry(fields: unknown, host: Host): Entry {
  if (!isObject(fields))
    throw new EntryError(msg('config.entry-not-an-object', 'An entry must be an object with "command" or "url".'));
  if (!looksLikeEntry(fields))
    throw new EntryError(msg('config.no-command-or-url', 'This entry has neither "command" nor "url".'));
  const urlField = URL_FIELDS.find((field) => fields[field]);
  const isRemote = urlField && !(fields.command && fields.type === 'stdio');
  const entry = isRemote ? readUrl(fields, urlField) : readCommand(fields);
  return { ...entry, target: { ...entry.target, timeoutMs: readTimeout(fields, host) } };
}
