import type { Translatable } from '@mcp-inspect/i18n';
import type { JsonPath } from '@mcp-inspect/json';
import { asArray, asObject, asString, isObject, type PlainObject } from '@mcp-inspect/json';
import { type Entry, EntryError, looksLikeEntry, readEntry } from './entry.ts';
import { ANY_HOST, HOSTS, type Host } from './hosts.ts';
import { type ParsedConfig, parseConfig } from './syntax.ts';

export interface ConfiguredServer {
  name: string;
  path: JsonPath;
  fields: PlainObject;
  isDisabled: boolean;
  /** Absent if it cannot be started, and then `problem` says why. */
  entry?: Entry;
  problem?: Translatable;
}

/** A value that VS Code asks the user for. */
export interface Input {
  id: string;
  description?: string;
  isPassword: boolean;
  fallback?: string;
}

export interface Config {
  host: Host;
  parsed: ParsedConfig;
  servers: ConfiguredServer[];
  inputs: Input[];
}

export interface ConfigOrigin {
  fileName?: string;
  /** Known from the file's path. If absent, it is guessed from the content. */
  host?: Host;
  /** Claude Code's home file lists many projects. Only this one's servers are read. */
  project?: string;
}

type Found = [name: string, path: JsonPath, fields: unknown];

const valueAt = (value: unknown, path: JsonPath) => path.reduce((part, step) => asObject(part)[step], value);

function hostByShape({ value, isToml }: ParsedConfig): Host {
  if (isToml) return HOSTS.codex;
  if ('mcpServers' in value) return ANY_HOST;
  if ('context_servers' in value) return HOSTS.zed;
  return 'servers' in value ? HOSTS.vscode : ANY_HOST;
}

function findEntries(value: PlainObject, { fileName, project }: ConfigOrigin): Found[] {
  const isNested = isObject(valueAt(value, ['mcp', 'servers'])) && !looksLikeEntry(valueAt(value, ['mcp', 'servers']));
  const roots: JsonPath[] = [['mcpServers'], ['servers'], ['context_servers'], ['mcp_servers']];
  // Gemini CLI keeps other settings under "mcp".
  if (!('mcpServers' in value)) roots.push(isNested ? ['mcp', 'servers'] : ['mcp']);
  const projectKey = Object.keys(asObject(value.projects)).find(
    (key) => key.replaceAll('\\', '/') === project?.replaceAll('\\', '/'),
  );
  if (projectKey) roots.push(['projects', projectKey, 'mcpServers']);
  const under = (root: JsonPath) =>
    Object.entries(asObject(valueAt(value, root))).map(([name, fields]): Found => [name, [...root, name], fields]);
  const found = roots.flatMap(under).filter(([, path, fields]) => path[0] !== 'mcp' || isObject(fields));
  // A project's entry overrides the user's.
  if (found.length > 0) return [...new Map(found.map((each) => [each[0], each])).values()];
  if (looksLikeEntry(value)) return [[fileName?.replace(/\.\w+$/, '') ?? 'server', [], value]];
  return under([]).filter(([, , fields]) => looksLikeEntry(fields));
}

function readServer([name, path, given]: Found, host: Host): ConfiguredServer {
  const fields = asObject(given);
  const server = { name, path, fields, isDisabled: fields.disabled === true || fields.enabled === false };
  try {
    return { ...server, entry: readEntry(given, host) };
  } catch (error) {
    if (!(error instanceof EntryError)) throw error;
    return { ...server, problem: error.text };
  }
}

function readInputs(value: PlainObject): Input[] {
  return asArray(value.inputs ?? asObject(value.mcp).inputs)
    .map(asObject)
    .map((input) => ({
      id: String(input.id),
      description: asString(input.description),
      isPassword: input.password === true,
      fallback: asString(input.default),
    }));
}

/** Reads a whole file, a fragment or a single entry. Throws a ConfigSyntaxError; a bad entry only has a `problem`. */
export function readConfig(text: string, origin: ConfigOrigin = {}): Config {
  const parsed = parseConfig(text, origin.fileName);
  const host = origin.host ?? hostByShape(parsed);
  // Zed's extensions supply their own command, so their entries hold only settings.
  const found = findEntries(parsed.value, origin).filter(
    ([, , fields]) => host !== HOSTS.zed || looksLikeEntry(fields) || !('settings' in asObject(fields)),
  );
  return { host, parsed, servers: found.map((each) => readServer(each, host)), inputs: readInputs(parsed.value) };
}
