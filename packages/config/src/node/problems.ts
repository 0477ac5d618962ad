// What is wrong with a config file, found without starting anything. No message holds a secret.

import { existsSync } from 'node:fs';
import { msg, sentences } from '@mcp-inspect/i18n';
import { asObject, formatPath } from '@mcp-inspect/json';
import { isUrl, type UrlTarget } from '@mcp-inspect/protocol';
import type { ConfiguredServer } from '../config.ts';
import { looksLikeEntry } from '../entry.ts';
import { fieldProblems } from '../field-problems.ts';
import { ANY_HOST, HOSTS, type Host, type Leniency } from '../hosts.ts';
import { type ConfigProblem, pathWarning, syntaxError, syntaxWarning } from '../problem.ts';
import { commandProblems } from './command-problems.ts';
import type { LoadedConfig } from './load.ts';
import { pluginOf, previewEntry, type Values } from './resolve.ts';
import { variableProblems } from './variable-problems.ts';

/** A misplaced brace can leave an entry at the top level, outside the list of servers. */
function strayEntries({ host, parsed, servers }: LoadedConfig): ConfigProblem[] {
  if (!servers.some(({ path }) => path.length > 1 && path[0] === host.root)) return [];
  // Require "args", because other top-level settings may have a command or a URL too.
  const isEntry = (value: unknown) => looksLikeEntry(value) && 'args' in asObject(value);
  return Object.keys(parsed.value)
    .filter((name) => name !== host.root && isEntry(parsed.value[name]))
    .map((name) => ({
      ...syntaxWarning(
        msg('config.stray-entry', 'The entry "{name}" is outside "{root}", so no host loads it.', {
          name,
          root: host.root,
        }),
        msg('config.fix-stray-entry', 'Move it inside.'),
      ),
      line: parsed.lineOf([name]),
    }));
}

function leniencyProblem(kind: Leniency, host: Host): ConfigProblem {
  const found = msg(
    'config.not-strict-json',
    '{kind, select, comments {The file has comments.} trailingCommas {The file has trailing commas.} byteOrderMark {The file has a byte order mark.} other {The file has a Markdown fence.}}',
    { kind },
  );
  const effect =
    host === ANY_HOST
      ? msg('config.hosts-are-strict', 'Hosts do not allow this, and may load no server at all.')
      : msg('config.host-is-strict', '{host} does not allow this, and may load no server at all.', { host: host.name });
  const fix = msg(
    'config.fix-not-strict-json',
    '{kind, select, comments {Remove the comments.} trailingCommas {Remove the trailing commas.} byteOrderMark {Save the file as UTF-8 without BOM.} other {Remove the Markdown fence.}}',
    { kind },
  );
  return syntaxWarning(sentences(found, effect), fix);
}

function* rootProblems(config: LoadedConfig): Generator<ConfigProblem> {
  const { host, servers, location } = config;
  if (location?.isIgnored && servers.length > 0)
    return yield syntaxWarning(
      msg('config.ignored-file', 'Claude Code does not look for servers in this file.'),
      msg('config.fix-ignored-file', 'Move them to .mcp.json in the project, or to ~/.claude.json.'),
    );
  const roots = [...(host === ANY_HOST ? Object.values(HOSTS) : [host]).map(({ root }) => root), 'projects'];
  const mayBeFlat = host === ANY_HOST || pluginOf(config) !== undefined;
  const stray = servers.find(({ path }) => !roots.includes(String(path[0])) && !(mayBeFlat && path.length < 2));
  if (stray)
    yield syntaxWarning(
      host === ANY_HOST
        ? msg('config.unknown-root', 'No host looks for servers under "{found}". Most use "{root}".', {
            found: String(stray.path[0]),
            root: host.root,
          })
        : msg('config.wrong-root', '{host} looks for servers only under "{root}".', {
            host: host.name,
            root: host.root,
          }),
      msg('config.fix-wrong-root', 'Move them there.'),
    );
  if (host.format !== 'yaml' && host !== ANY_HOST && servers.some(({ path }) => typeof path.at(-1) === 'number'))
    yield syntaxWarning(
      msg('config.root-is-list', 'The servers are in a list, but {host} needs an object with their names as keys.', {
        host: host.name,
      }),
      msg('config.fix-root-is-list', 'Write them as {example}.', { example: '{ "my-server": { … } }' }),
    );
}

export function fileProblems(config: LoadedConfig): ConfigProblem[] {
  const { host, parsed, servers, location, fileName } = config;
  // Pasted text is not a host's file, so the checks of a file do not apply.
  if (!location && !fileName) return [];
  const lenient = [...parsed.leniencies]
    .filter(([leniency]) => !host.allows.includes(leniency))
    .sort(([, one], [, other]) => one.line - other.line);
  return [
    ...lenient.map(([leniency, at]) => ({ ...leniencyProblem(leniency, host), ...at })),
    ...parsed.repeatedKeys
      .filter(({ path }) => servers.some((server) => server.path[0] === path[0]))
      .map(({ path, ...at }) => ({
        ...syntaxWarning(
          msg('config.repeated-key', '{path} is given twice, and only the last one is used.', {
            path: formatPath(path),
          }),
          msg('config.fix-repeated-key', 'Merge the two, or rename one.'),
        ),
        ...at,
      })),
    ...rootProblems(config),
    ...strayEntries(config),
  ];
}

function* urlProblems({ url, headers }: UrlTarget): Generator<ConfigProblem> {
  if (!/^[${%]/.test(url) && !isUrl(url))
    yield syntaxError(
      msg('config.url-without-scheme', 'The URL has no http:// or https://.'),
      msg('config.fix-url', 'Give the whole URL.'),
    );
  for (const [name] of headers.filter(([, value]) => /[^\0-\xff]/.test(value)))
    yield syntaxWarning(
      msg(
        'config.header-not-latin',
        'The header {name} has characters, such as Chinese ones, that most hosts cannot send.',
        { name },
      ),
      msg('config.fix-header-not-latin', 'Replace them with the real value, in ASCII.'),
    );
}

function* entryProblems(config: LoadedConfig, server: ConfiguredServer, given: Values): Generator<ConfigProblem> {
  const { entry, problem } = server;
  if (!entry && server.name === config.host.root) {
    return yield syntaxError(
      msg('config.nested-root', '"{root}" is nested inside another "{root}".', { root: server.name }),
      msg('config.fix-nested-root', 'Move its entries up a level, and remove it.'),
    );
  }
  if (problem)
    yield syntaxError(
      problem,
      msg('config.fix-entry', 'Correct the entry, or remove it. Until then some hosts load no server at all.'),
    );
  if (!entry) return;
  const { target, needs, envFile } = previewEntry(config, entry, given);
  yield* fieldProblems(config, server, 'url' in target);
  yield* 'url' in target ? urlProblems(target) : commandProblems(target, config);
  if (envFile && !existsSync(envFile))
    yield pathWarning(
      msg('config.missing-env-file', 'The env file {path} does not exist.', { path: envFile }),
      msg('config.fix-env-file', 'Create it, or correct "envFile".'),
    );
  yield* variableProblems(config, entry.target, needs);
}

export function serverProblems(config: LoadedConfig, server: ConfiguredServer, given: Values = {}): ConfigProblem[] {
  const line = config.parsed.lineOf(server.path);
  return [...entryProblems(config, server, given)].map((problem) => ({ ...problem, server: server.name, line }));
}
