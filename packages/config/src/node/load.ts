import { basename } from 'node:path';
import { isSecretName } from '@mcp-inspect/protocol/mask';
import { type Config, type ConfiguredServer, readConfig } from '../config.ts';
import { ConfigSyntaxError } from '../syntax.ts';
import type { ConfigPlace } from './places.ts';
import { ConfigError, readText } from './text-file.ts';

/** A pasted config has no place. */
export type LoadedConfig = Config & { place?: ConfigPlace };

/** Throws a ConfigError or a ConfigSyntaxError. */
export function loadConfig(place: ConfigPlace): LoadedConfig {
  const origin = { fileName: basename(place.path), host: place.host, project: process.cwd() };
  return { ...readConfig(readText(place.path), origin), place };
}

/** Keeps the line's width, so that the column still points right. The message may end up in a CI log. */
function withoutSecretValues(line: string): string {
  return line.replace(/([\w-]+)(["']?\s*[:=：]\s*["'“]?)([^"'“”,{}[\]]*)/g, (whole, name, between, value) =>
    isSecretName(name) ? name + between + '*'.repeat(value.length) : whole,
  );
}

/** In full: file, line, column, and the line itself. Any other error is thrown on. */
export function describeConfigError(error: unknown, file: string): string {
  if (error instanceof ConfigError) return error.message;
  if (!(error instanceof ConfigSyntaxError)) throw error;
  const { place, message, caret } = error;
  const excerpt = withoutSecretValues(error.excerpt);
  // Chinese takes two cells of a terminal.
  const indent = excerpt
    .slice(0, caret)
    .replace(/[^\u3000-\u9fff\uff00-\uff60]/g, ' ')
    .replace(/[^ ]/g, '  ');
  return `${file}, line ${place.line}, column ${place.column}: ${message}.\n${excerpt}\n${indent}^`;
}

/** With no name, the only server that there is. */
export function pickServer({ servers, place }: LoadedConfig, name: string | undefined): ConfiguredServer {
  const file = place?.path ?? 'The text';
  const picked = name === undefined && servers.length === 1 ? servers[0] : servers.find((each) => each.name === name);
  if (picked) return picked;
  if (servers.length === 0) throw new ConfigError(`${file} holds no MCP server.`);
  const wanted = name === undefined ? 'several servers' : `no server named ${JSON.stringify(name)}`;
  const names = servers.map((each) => JSON.stringify(each.name)).join(', ');
  throw new ConfigError(`${file} has ${wanted}. Give --server one of: ${names}.`);
}
