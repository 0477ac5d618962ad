import type { Translatable } from '@mcp-inspect/i18n';
import type { JsonPath } from '@mcp-inspect/json';
import { asArray, asObject, asString, isObject, type PlainObject } from '@mcp-inspect/json';
import { type Entry, EntryError, looksLikeEntry, readEntry } from './entry.ts';
import { ANY_HOST, HOSTS, type Host } from './hosts.ts';
import { type ParsedConfig, parseConfig, valueAt } from './syntax.ts';

export interface ConfiguredServer {
  name: string;
  path: JsonPath;
  fields: PlainObject;
  isDisabled: boolean;
  /** Absent if the server cannot be started. `problem` then says why. */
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

type FoundEntry = [name: string, path: JsonPath, fields: unknown];

const ROOTS = ['mcpServers', 'servers', 'context_servers', 'mcp_servers'];
const MISSPELT_ROOT = /^\s*mcp[-_ ]?servers?\s*$/i;
/** These files hold other settings too, and some of those have a command or a URL. */
const SETTINGS_FILE = /^(settings(\.local)?\.json|\.(claude|codebuddy)\.json|config\.(toml|yaml)|opencode\.jsonc?)$/;

function hostByShape({ value, format }: ParsedConfig): Host {
  if (format === 'toml') return HOSTS.codex;
  if (format === 'yaml')
    return Array.isArray(value.mcpServers) ? HOSTS.continue : 'extensions' in value ? HOSTS.goose : ANY_HOST;
  if ('mcpServers' in value) return ANY_HOST;
  if ('context_servers' in value) return HOSTS.zed;
  return 'servers' in value ? HOSTS.vscode : ANY_HOST;
}

/** Continue's files and Goose's recipes have a list, in which each entry holds its name. */
function entriesUnder(value: PlainObject, root: JsonPath): FoundEntry[] {
  const entries = valueAt(value, root);
  if (!Array.isArray(entries))
    return Object.entries(asObject(entries)).map(([name, fields]) => [name, [...root, name], fields]);
  return entries.map((fields, at) => [asString(asObject(fields).name) ?? String(at + 1), [...root, at], fields]);
}

function findEntries(value: PlainObject, host: Host, { fileName, project }: ConfigOrigin): FoundEntry[] {
  const isNested = isObject(valueAt(value, ['mcp', 'servers'])) && !looksLikeEntry(valueAt(value, ['mcp', 'servers']));
  const misspelt = Object.keys(value).filter((key) => MISSPELT_ROOT.test(key) && !ROOTS.includes(key));
  const roots: JsonPath[] = [...misspelt, ...ROOTS, ...(host === HOSTS.goose ? [host.root] : [])].map((key) => [key]);
  if (isObject(value.mcp)) roots.push(isNested ? ['mcp', 'servers'] : ['mcp']);
  const projectKey = Object.keys(asObject(value.projects)).find(
    (key) => key.replaceAll('\\', '/') === project?.replaceAll('\\', '/'),
  );
  if (projectKey) roots.push(['projects', projectKey, 'mcpServers']);
  // Gemini CLI keeps other settings under "mcp".
  const isUnderMcp = 'mcpServers' in value ? looksLikeEntry : isObject;
  const found = roots
    .flatMap((root) => entriesUnder(value, root))
    .filter(([, path, fields]) => path[0] !== 'mcp' || isUnderMcp(fields));
  // A project's entry overrides the user's.
  if (found.length > 0) return [...new Map(found.map((each) => [each[0], each])).values()];
  const isSettings = SETTINGS_FILE.test(fileName ?? '');
  const isEntry = (fields: unknown) => looksLikeEntry(fields) && (!isSettings || 'args' in asObject(fields));
  if (isEntry(value)) return [[fileName?.replace(/\.\w+$/, '') ?? 'server', [], value]];
  return entriesUnder(value, []).filter(([, , fields]) => isEntry(fields));
}

/** A server that the host itself supplies, such as a Zed extension or a built-in extension of Goose. */
function isBuiltIn(given: unknown, host: Host): boolean {
  const fields = asObject(given);
  if (/^(builtin|platform|frontend|inline_python|inMemory)$/.test(asString(fields.type) ?? '')) return true;
  return !looksLikeEntry(fields) && (host === HOSTS.zed ? 'settings' in fields : 'uses' in fields);
}

function readServer([name, path, given]: FoundEntry, host: Host): ConfiguredServer {
  const fields = asObject(given);
  const isDisabled = fields.disabled === true || fields.enabled === false || fields.isActive === false;
  const server = { name, path, fields, isDisabled };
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

/**
 * Reads a whole file, a fragment or a single entry. Throws a ConfigSyntaxError for invalid syntax. An invalid entry
 * does not throw: its server gets a `problem`.
 */
export function readConfig(text: string, origin: ConfigOrigin = {}): Config {
  const parsed = parseConfig(text, origin.fileName);
  const host = origin.host ?? hostByShape(parsed);
  const found = findEntries(parsed.value, host, origin).filter(([, , fields]) => !isBuiltIn(fields, host));
  return { host, parsed, servers: found.map((each) => readServer(each, host)), inputs: readInputs(parsed.value) };
}
