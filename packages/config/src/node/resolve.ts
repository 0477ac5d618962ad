// Expands an entry's variables, to get the target that its host would start.

import { homedir } from 'node:os';
import { basename, delimiter, dirname, resolve, sep } from 'node:path';
import { msg, sentences, type Translatable } from '@mcp-inspect/i18n';
import type { CommandTarget, HeaderList, Target } from '@mcp-inspect/protocol';
import { isSecretName, markSecret, rememberSecret } from '@mcp-inspect/protocol';
import type { ConfiguredServer } from '../config.ts';
import type { Entry } from '../entry.ts';
import { HOSTS, type Part, variableSyntaxesFor } from '../hosts.ts';
import { expand, type Reference } from '../variables.ts';
import { readEnvFile } from './env-file.ts';
import type { LoadedConfig } from './load.ts';
import { ConfigError, readText } from './text-file.ts';

/** A value that an entry refers to, and that only the user can give. */
export interface Need {
  kind: 'variable' | 'input';
  name: string;
  description?: string;
  isSecret: boolean;
}

export type Values = Record<string, string>;

const ownValue = (values: Partial<Values>, name: string) => (Object.hasOwn(values, name) ? values[name] : undefined);

export function workspaceOf({ location }: LoadedConfig): string {
  return location?.workspace ?? (location && !location.isUserFile ? dirname(location.path) : process.cwd());
}

/**
 * The folder of the Claude Code plugin. The manifest is optional, so a file that uses CLAUDE_PLUGIN_ROOT also counts as
 * a plugin's.
 */
export function pluginOf({ host, location, servers }: LoadedConfig): string | undefined {
  const usesRoot = () => servers.some(({ entry }) => JSON.stringify(entry ?? '').includes('${CLAUDE_PLUGIN_ROOT'));
  return location?.plugin ?? (host === HOSTS['claude-code'] && usesRoot() ? location?.workspace : undefined);
}

const expandHome = (path: string) => path.replace(/^~(?=$|[\\/])/, homedir);

function inShellEnvironment<Given extends CommandTarget>(target: Given): Given {
  const { command, args, cwd } = target;
  const env = Object.entries(target.env).map(([name, value]) =>
    name.toUpperCase() === 'PATH' && process.env[name] ? [name, process.env[name] + delimiter + value] : [name, value],
  );
  return {
    ...target,
    command: expandHome(command),
    args: args.map(expandHome),
    cwd: cwd && expandHome(cwd),
    env: Object.fromEntries(env),
  };
}

class Expansion {
  readonly needs = new Map<string, Need>();
  readonly secrets: string[] = [];
  envFile?: string;
  private readonly workspace: string;

  constructor(
    private readonly config: LoadedConfig,
    private readonly given: Values,
    private readonly isStarting: boolean,
  ) {
    this.workspace = workspaceOf(config);
  }

  target(entry: Entry): Target {
    const { target } = entry;
    if ('url' in target) {
      const fromVariables = entry.variableHeaders
        .filter(({ variable, isRequired }) => isRequired || this.variable(variable) !== undefined)
        .map(({ header, prefix, variable }) => [header, prefix + this.secret(this.value(variableNamed(variable)), '')]);
      const headers = [...target.headers.map(([name, value]) => [name, this.text(value, 'headers')]), ...fromVariables];
      return { ...this.expandAll(target, 'url'), headers: headers as HeaderList };
    }
    const { host, location } = this.config;
    const passed = [...entry.passedVariables, ...(host === HOSTS['claude-code'] ? ['CLAUDE_PROJECT_DIR'] : [])];
    this.envFile = entry.envFile && resolve(this.workspace, this.text(entry.envFile, 'command'));
    const written = { ...this.expandAll({ ...target, env: {} }, 'command'), env: this.expandAll(target.env, 'env') };
    const expanded = host.usesShellEnvironment ? inShellEnvironment(written) : written;
    const env = {
      ...Object.fromEntries(passed.map((name) => [name, this.variable(name)]).filter(([, value]) => value)),
      ...(this.envFile && this.isStarting ? readEnvFile(this.envFile) : {}),
      ...expanded.env,
    };
    const folder = host === HOSTS.vscode && location?.isUserFile ? homedir() : location?.workspace;
    return { ...expanded, env, cwd: expanded.cwd ? resolve(folder ?? this.workspace, expanded.cwd) : folder };
  }

  private expandAll<Value>(value: Value, part: Part): Value {
    if (typeof value === 'string') return this.text(value, part) as Value;
    if (Array.isArray(value)) return value.map((item) => this.expandAll(item, part)) as Value;
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, this.expandAll(item, part)])) as Value;
  }

  private text(text: string, part: Part): string {
    return expand(text, variableSyntaxesFor(this.config.host, part, process.platform), (reference) =>
      this.value(reference),
    );
  }

  private variable(name: string): string | undefined {
    const setByHost = { CLAUDE_PROJECT_DIR: this.workspace, CLAUDE_PLUGIN_ROOT: pluginOf(this.config) };
    return ownValue(this.given, name) ?? ownValue(setByHost, name) ?? ownValue(process.env, name);
  }

  private value({ text, kind, name, fallback }: Reference): string {
    if (kind === 'path') {
      const paths = { workspaceFolder: this.workspace, workspaceFolderBasename: basename(this.workspace) };
      return ownValue({ ...paths, userHome: homedir() }, name) ?? sep;
    }
    if (kind === 'file') {
      const { host, location } = this.config;
      const folder = host === HOSTS.opencode && location ? dirname(location.path) : this.workspace;
      const path = resolve(folder, expandHome(name));
      return this.isStarting ? this.secret(readText(path).trim(), text) : text;
    }
    const input = kind === 'input' ? this.config.inputs.find(({ id }) => id === name) : undefined;
    const isSecret = input?.isPassword || isSecretName(name);
    const known = kind === 'input' ? (ownValue(this.given, name) ?? input?.fallback) : this.variable(name);
    const value = fallback === undefined ? known : known || fallback;
    if (value === undefined) this.needs.set(name, { kind, name, description: input?.description, isSecret });
    return value === undefined ? text : isSecret ? this.secret(value, text) : value;
  }

  /** A preview leaves a secret unexpanded, so that no message can contain it. */
  private secret(value: string, text: string): string {
    this.secrets.push(value);
    return this.isStarting ? value : text;
  }
}

const variableNamed = (name: string): Reference => ({ text: `$${name}`, kind: 'variable', name });

/** Expands an entry without reading any other file. References to missing values stay as written. */
export function previewEntry(
  config: LoadedConfig,
  entry: Entry,
  given: Values = {},
): { target: Target; needs: Need[]; envFile?: string } {
  const expansion = new Expansion(config, given, false);
  return { target: expansion.target(entry), needs: [...expansion.needs.values()], envFile: expansion.envFile };
}

function describeNeed({ kind, name, description }: Need, server: string): Translatable {
  if (kind === 'variable')
    return msg('config.needs-variable', 'The server {server} needs the variable {name}, which is not set.', {
      server,
      name,
    });
  return description
    ? msg('config.needs-described-input', 'The server {server} needs the input {name} ({description}).', {
        server,
        name,
        description,
      })
    : msg('config.needs-input', 'The server {server} needs the input {name}.', { server, name });
}

/** Reads the files that the entry names, so call it only when the user has asked to start the server. */
export function resolveServer(config: LoadedConfig, { name, entry, problem }: ConfiguredServer, given: Values): Target {
  if (!entry)
    throw new ConfigError(
      sentences(
        msg('config.cannot-start', 'The server {server} cannot be started.', { server: JSON.stringify(name) }),
        problem,
      ),
    );
  const { needs } = previewEntry(config, entry, given);
  if (needs.length > 0) {
    const flags = needs.map((need) => `--input ${need.name}=VALUE`).join(' ');
    const causes = needs.map((need) => describeNeed(need, JSON.stringify(name)));
    throw new ConfigError(sentences(...causes, msg('config.add-inputs', 'Add {flags}.', { flags })));
  }
  const expansion = new Expansion(config, given, true);
  const target = expansion.target(entry);
  // A secret may be where masking would not find it, such as in a URL's path or in a variable with a plain name.
  for (const secret of expansion.secrets) {
    markSecret(secret);
    rememberSecret('secret from a config', secret);
  }
  return { ...target, name };
}
