// What is wrong with a config file, found without starting anything. No message holds a secret.

import { existsSync } from 'node:fs';
import { msg, sentences } from '@mcp-inspect/i18n';
import { asObject, formatPath } from '@mcp-inspect/json';
import { isUrl, type UrlTarget } from '@mcp-inspect/protocol';
import type { ConfiguredServer } from '../config.ts';
import { looksLikeEntry } from '../entry.ts';
import { ANY_HOST, HOSTS, type Host, type Leniency } from '../hosts.ts';
import { describePlaceholder, placeholdersIn } from '../placeholders.ts';
import { type ConfigProblem, pathWarning, syntaxError, syntaxWarning, variableWarning } from '../problem.ts';
import { expand } from '../variables.ts';
import { commandProblems } from './command-problems.ts';
import type { LoadedConfig } from './load.ts';
import { previewEntry, type Values } from './resolve.ts';

/** Wrong spellings, by the field that they were meant to be. */
const MISSPELT = { args: /^(arg|argv|arguments|Args)$/, env: /^(envs|Env|ENV)$/, headers: /^(header|Headers)$/ };

/** A misplaced brace can leave an entry at the top level, outside the list of servers. */
function strayEntries({ host, parsed, servers }: LoadedConfig): ConfigProblem[] {
  if (!servers.some(({ path }) => path.length > 1 && path[0] === host.root)) return [];
  // Other settings of these hosts have a command or a URL too.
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

export function fileProblems(config: LoadedConfig): ConfigProblem[] {
  const { host, parsed, servers, location } = config;
  // No host reads what was pasted.
  if (!location) return [];
  const lenient = [...parsed.leniencies]
    .filter(([leniency]) => !host.allows.includes(leniency))
    .sort(([, one], [, other]) => one.line - other.line);
  const strayRoot = host !== ANY_HOST && servers.find(({ path }) => ![host.root, 'projects'].includes(String(path[0])));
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
    ...(strayRoot
      ? [
          syntaxWarning(
            msg('config.wrong-root', '{host} looks for servers only under "{root}".', {
              host: host.name,
              root: host.root,
            }),
            msg('config.fix-wrong-root', 'Move them there.'),
          ),
        ]
      : []),
    ...strayEntries(config),
  ];
}

function* urlProblems({ url }: UrlTarget, { fields }: ConfiguredServer, host: Host): Generator<ConfigProblem> {
  if (!/^[${%]/.test(url) && !isUrl(url))
    yield syntaxError(
      msg('config.url-without-scheme', 'The URL has no http:// or https://.'),
      msg('config.fix-url', 'Give the whole URL.'),
    );
  if (host === HOSTS['claude-code'] && !fields.type) {
    yield syntaxError(
      msg('config.claude-code-type', 'Claude Code treats an entry without "type" as a command.'),
      msg('config.fix-claude-code-type', 'Add "type": "http" or "sse".'),
    );
  } else if (host === HOSTS.cline && !fields.type && !fields.transportType && !/\/sse\/?$/.test(url)) {
    yield syntaxWarning(
      msg('config.cline-type', 'Cline treats a URL without "type" as HTTP+SSE.'),
      msg('config.fix-cline-type', 'Add "type": "streamableHttp" or "sse".'),
    );
  } else if (host === HOSTS['claude-desktop']) {
    const fix = msg(
      'config.fix-claude-desktop-url',
      'Add the URL as a connector in its settings, or run it through the mcp-remote bridge.',
    );
    yield syntaxWarning(
      msg(
        'config.claude-desktop-url',
        'The config file of Claude Desktop is for commands. It is not known to accept a URL.',
      ),
      fix,
    );
  }
}

/** References in another host's syntax. This host passes them to the server unexpanded. */
function foreignReferences(texts: string[], host: Host): string[] {
  const found = new Set<string>();
  for (const text of texts) {
    const rest = expand(text, host.variables, () => '');
    expand(rest, ANY_HOST.variables, (reference) => {
      found.add(reference.text.replace(/:-.*/, '}'));
      return '';
    });
  }
  return [...found];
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
      msg('config.fix-entry', 'Correct the entry, or remove it. The other entries still work.'),
    );
  if (!entry) return;
  const { target, needs, envFile } = previewEntry(config, entry, given);
  yield* 'url' in target ? urlProblems(target, server, config.host) : commandProblems(target, config);
  if (envFile && !existsSync(envFile))
    yield pathWarning(
      msg('config.missing-env-file', 'The env file {path} does not exist.', { path: envFile }),
      msg('config.fix-env-file', 'Create it, or correct "envFile".'),
    );
  for (const { kind, name } of needs) {
    if (kind === 'variable')
      yield variableWarning(
        msg('config.unset-variable', 'The variable {name} is not set.', { name }),
        msg('config.fix-unset-variable', 'Set it in the environment that starts the host.'),
      );
    else if (!config.inputs.some(({ id }) => id === name))
      yield variableWarning(
        msg('config.unknown-input', 'No input has the id {name}.', { name }),
        msg('config.fix-unknown-input', 'Add it under "inputs".'),
      );
  }
  for (const [meant, spelling] of Object.entries(MISSPELT)) {
    const written = Object.keys(server.fields).find((field) => spelling.test(field));
    if (written)
      yield syntaxWarning(
        msg('config.unknown-field', '"{field}" is not a known field, so it is ignored.', { field: written }),
        msg('config.fix-unknown-field', 'Write "{field}".', { field: meant }),
      );
  }
  const raw = entry.target;
  for (const part of placeholdersIn(raw))
    yield variableWarning(describePlaceholder(part), msg('config.fix-placeholder', 'Replace it with the real value.'));
  const texts = 'url' in raw ? [raw.url, ...raw.headers.flat()] : [raw.command, ...raw.args, ...Object.values(raw.env)];
  // A shell script, or a bridge such as mcp-remote, expands its own variables.
  const isExpandedByCommand = (text: string) =>
    'env' in raw && (raw.args.includes('-c') || text.slice(2, -1) in raw.env);
  for (const text of foreignReferences(texts, config.host).filter((each) => !isExpandedByCommand(each))) {
    const [own] = config.host.variables.filter((syntax) => syntax.includes('V'));
    const fix = own
      ? msg('config.fix-variable-syntax', 'Write a variable as {syntax}, or give the value.', {
          syntax: own.replace('V', 'NAME'),
        })
      : msg('config.fix-no-variables', 'Give the value itself.');
    yield variableWarning(
      msg(
        'config.unexpanded-variable',
        '{host} is not known to expand {reference}, so the server gets that text unchanged.',
        { host: config.host.name, reference: text },
      ),
      fix,
    );
  }
}

export function serverProblems(config: LoadedConfig, server: ConfiguredServer, given: Values = {}): ConfigProblem[] {
  const line = config.parsed.lineOf(server.path);
  return [...entryProblems(config, server, given)].map((problem) => ({ ...problem, server: server.name, line }));
}
