import { basename } from 'node:path';
import { msg, sentences, type Translatable } from '@mcp-inspect/i18n';
import { isSecretName } from '@mcp-inspect/protocol';
import { type Config, type ConfiguredServer, readConfig } from '../config.ts';
import { ConfigSyntaxError } from '../syntax.ts';
import { type ConfigLocation, hostByName } from './locations.ts';
import { ConfigError, readText } from './text-file.ts';

/** A pasted config has no `location`. A file that was dropped on the page has only a `fileName`. */
export type LoadedConfig = Config & { location?: ConfigLocation; fileName?: string };

/** Throws a ConfigSyntaxError. */
export function loadText({ text, fileName }: { text: string; fileName?: string }): LoadedConfig {
  const host = fileName === undefined ? undefined : hostByName(fileName);
  return { ...readConfig(text, { fileName, host, project: process.cwd() }), fileName };
}

/** Throws a ConfigError or a ConfigSyntaxError. */
export function loadConfig(location: ConfigLocation): LoadedConfig {
  const origin = { fileName: basename(location.path), host: location.host, project: process.cwd() };
  return { ...readConfig(readText(location.path), origin), location };
}

/**
 * Masks secret values, because the message may end up in a CI log. The line keeps its width, so that the error's column
 * stays correct.
 */
function withoutSecretValues(line: string): string {
  return line.replace(/([\w-]+)(["']?\s*[:=：]\s*["'“]?)([^"'“”,{}[\]]*)/g, (whole, name, between, value) =>
    isSecretName(name) ? name + between + '*'.repeat(value.length) : whole,
  );
}

/** Includes the file, the position and the line itself. Rethrows any other kind of error. */
export function describeConfigError(error: unknown, file: string): Translatable {
  if (error instanceof ConfigError) return error.text;
  if (!(error instanceof ConfigSyntaxError)) throw error;
  const { position, text: reason, caret } = error;
  const excerpt = withoutSecretValues(error.excerpt);
  // A Chinese character is two columns wide in a terminal.
  const indent = excerpt
    .slice(0, caret)
    .replace(/[^\u3000-\u9fff\uff00-\uff60]/g, ' ')
    .replace(/[^ ]/g, '  ');
  return msg('config.syntax-error-at', '{file}, line {line}, column {column}: {reason}\n{excerpt}', {
    file,
    ...position,
    reason,
    excerpt: `${excerpt}\n${indent}^`,
  });
}

/** The name may be left out if the config has only one server. */
export function pickServer({ servers, location }: LoadedConfig, name: string | undefined): ConfiguredServer {
  const picked = name === undefined && servers.length === 1 ? servers[0] : servers.find((each) => each.name === name);
  if (picked) return picked;
  const source = { source: location ? 'file' : 'pasted', file: location?.path ?? '' };
  if (servers.length === 0)
    throw new ConfigError(
      msg(
        'config.no-servers',
        '{source, select, file {{file} holds no MCP server.} other {The text holds no MCP server.}}',
        source,
      ),
    );
  const cause =
    name === undefined
      ? msg(
          'config.several-servers',
          '{source, select, file {{file} has several servers.} other {The text has several servers.}}',
          source,
        )
      : msg(
          'config.no-such-server',
          '{source, select, file {{file} has no server named {name}.} other {The text has no server named {name}.}}',
          { ...source, name: JSON.stringify(name) },
        );
  const names = servers.map((each) => JSON.stringify(each.name)).join(', ');
  throw new ConfigError(sentences(cause, msg('config.choose-server', 'Give --server one of: {names}.', { names })));
}
