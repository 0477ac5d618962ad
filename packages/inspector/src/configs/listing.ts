import { homedir } from 'node:os';
import { relative, sep } from 'node:path';
import type { ConfiguredServer } from '@mcp-inspect/config';
import { ANY_HOST, ConfigSyntaxError } from '@mcp-inspect/config';
import type { ConfigLocation, LoadedConfig } from '@mcp-inspect/config/node';
import { ConfigError, fileProblems, previewEntry, serverProblems } from '@mcp-inspect/config/node';
import { msg } from '@mcp-inspect/i18n';
import type { Target } from '@mcp-inspect/protocol';
import { isSecretName, MASK, maskArgs, maskUrl } from '@mcp-inspect/protocol';
import type { ListedConfig, ListedServer } from './config-contract.ts';

function summarize(target: Target): string {
  const text = 'url' in target ? maskUrl(target.url) : maskArgs([target.command, ...target.args]).join(' ');
  return text.replace(/\$\{(\w+):-[^}]+\}/g, (found, name) => (isSecretName(name) ? `\${${name}:-${MASK}}` : found));
}

function listServer(config: LoadedConfig, server: ConfiguredServer): ListedServer {
  const { name, entry, isDisabled } = server;
  const target = entry?.target;
  return {
    name,
    isDisabled,
    needs: entry ? previewEntry(config, entry).needs : [],
    summary: target && summarize(target),
    isRemote: target !== undefined && 'url' in target,
    helper: entry?.helper,
    problems: serverProblems(config, server),
  };
}

/** Secrets cannot be identified in a line with a syntax error, so mask all but its first key and punctuation. */
function maskExcerpt(line: string): string {
  const key = /^\s*("[\w.-]+"\s*:|[\w.-]+\s+=)/.exec(line)?.[0] ?? '';
  return key + line.slice(key.length).replace(/[^\s"'{}[\],:=\\“”‘’，：]/g, '•');
}

function describeFailure(error: unknown, isFile: boolean): ListedConfig['failure'] {
  if (error instanceof ConfigError) return { message: error.text };
  if (!(error instanceof ConfigSyntaxError)) throw error;
  const { position, text: reason, excerpt, caret } = error;
  const message = msg('config.syntax-error-position', 'Line {line}, column {column}: {reason}', {
    ...position,
    reason,
  });
  return { message, excerpt: isFile ? maskExcerpt(excerpt) : excerpt, caret };
}

function labelOf({ path, workspace }: ConfigLocation): string {
  if (workspace) return relative('.', path);
  return path.startsWith(homedir() + sep) ? `~${path.slice(homedir().length)}` : path;
}

/** Summarizes a config for the page, without its secrets. */
export function listConfig(load: () => LoadedConfig, location?: ConfigLocation, fileName?: string): ListedConfig {
  const about = { file: location?.path ?? fileName, label: location ? labelOf(location) : (fileName ?? 'pasted') };
  try {
    const config = load();
    const servers = config.servers.map((server) => listServer(config, server));
    return { ...about, host: config.host.name, servers, problems: fileProblems(config) };
  } catch (error) {
    const failure = describeFailure(error, about.file !== undefined);
    return { ...about, host: (location?.host ?? ANY_HOST).name, servers: [], problems: [], failure };
  }
}
