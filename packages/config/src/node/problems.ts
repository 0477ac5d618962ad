// What is wrong with a config file, found without starting anything. No message holds a secret.
import { existsSync } from 'node:fs';
import { formatPath } from '@mcp-inspect/json/path';
import { asObject } from '@mcp-inspect/json/plain';
import { MASK } from '@mcp-inspect/protocol/mask';
import { isUrl, type UrlTarget } from '@mcp-inspect/protocol/target';
import type { ConfiguredServer } from '../config.ts';
import { looksLikeEntry } from '../entry.ts';
import { ANY_HOST, HOSTS, type Host } from '../hosts.ts';
import { placeholdersIn } from '../placeholders.ts';
import { type ConfigProblem, pathWarning, syntaxError, syntaxWarning, variableWarning } from '../problem.ts';
import { expand } from '../variables.ts';
import { commandProblems } from './command-problems.ts';
import type { LoadedConfig } from './load.ts';
import { previewEntry, type Values } from './resolve.ts';

/** Wrong spellings, by the field that they were meant to be. */
const MISSPELT = { args: /^(arg|argv|arguments|Args)$/, env: /^(envs|Env|ENV)$/, headers: /^(header|Headers)$/ };

/** A brace in the wrong place leaves an entry beside the others' parent. */
function strayEntries({ host, parsed, servers }: LoadedConfig): ConfigProblem[] {
  if (!servers.some(({ path }) => path.length > 1 && path[0] === host.root)) return [];
  // Other settings of these hosts have a command or a URL too.
  const isEntry = (value: unknown) => looksLikeEntry(value) && 'args' in asObject(value);
  return Object.keys(parsed.value)
    .filter((name) => name !== host.root && isEntry(parsed.value[name]))
    .map((name) => ({
      ...syntaxWarning(`The entry "${name}" stands outside "${host.root}", so no host loads it.`, 'Move it inside.'),
      line: parsed.lineOf([name]),
    }));
}

export function fileProblems(config: LoadedConfig): ConfigProblem[] {
  const { host, parsed, servers, place } = config;
  // No host reads what was pasted.
  if (!place) return [];
  const lenient = [...parsed.leniencies]
    .filter(([leniency]) => !host.allows.includes(leniency))
    .sort(([, one], [, other]) => one.line - other.line);
  const strayRoot = host !== ANY_HOST && servers.find(({ path }) => ![host.root, 'projects'].includes(String(path[0])));
  return [
    ...lenient.map(([leniency, at]) => ({
      ...syntaxWarning(
        `The file has ${leniency}, which ${host === ANY_HOST ? 'a host' : host.name} does not allow: it may load no server at all.`,
        leniency === 'a byte order mark'
          ? 'Save the file as UTF-8 without BOM.'
          : `Remove the ${leniency.replace(/^a /, '')}.`,
      ),
      ...at,
    })),
    ...parsed.repeatedKeys
      .filter(({ path }) => servers.some((server) => server.path[0] === path[0]))
      .map(({ path, ...at }) => ({
        ...syntaxWarning(`${formatPath(path)} is given twice, and only the last counts.`, 'Merge or rename the two.'),
        ...at,
      })),
    ...(strayRoot
      ? [syntaxWarning(`${host.name} looks for servers only under "${host.root}".`, 'Move them there.')]
      : []),
    ...strayEntries(config),
  ];
}

function* urlProblems({ url }: UrlTarget, { fields }: ConfiguredServer, host: Host): Generator<ConfigProblem> {
  if (!/^[${%]/.test(url) && !isUrl(url))
    yield syntaxError('Its URL has no http:// or https://.', 'Give the whole URL.');
  if (host === HOSTS['claude-code'] && !fields.type) {
    yield syntaxError('Claude Code takes an entry without "type" for a command.', 'Add "type": "http" or "sse".');
  } else if (host === HOSTS.cline && !fields.type && !fields.transportType && !/\/sse\/?$/.test(url)) {
    yield syntaxWarning('Cline takes a URL without "type" for HTTP+SSE.', 'Add "type": "streamableHttp" or "sse".');
  } else if (host === HOSTS['claude-desktop']) {
    const fix = 'Add the URL as a connector in its settings, or run it through the mcp-remote bridge.';
    yield syntaxWarning("Claude Desktop's file is for commands; it is not known to take a URL.", fix);
  }
}

/** References in another host's syntax reach the server as they are. A shell's script may mean its own. */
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
  const { entry, problem = '' } = server;
  if (!entry && server.name === config.host.root) {
    return yield syntaxError(`"${server.name}" stands inside itself.`, 'Move its entries up a level, and remove it.');
  }
  if (!entry) return yield syntaxError(problem, 'Correct the entry, or remove it. The other entries still work.');
  const { target, needs, envFile } = previewEntry(config, entry, given);
  yield* 'url' in target ? urlProblems(target, server, config.host) : commandProblems(target, config);
  if (envFile && !existsSync(envFile))
    yield pathWarning(`The env file ${envFile} does not exist.`, 'Create it, or correct "envFile".');
  for (const { kind, name } of needs) {
    if (kind === 'variable') yield variableWarning(`The variable ${name} is not set.`, 'Set it where the host starts.');
    else if (!config.inputs.some(({ id }) => id === name))
      yield variableWarning(`No input has the id ${name}.`, 'Add it under "inputs".');
  }
  for (const [meant, spelling] of Object.entries(MISSPELT)) {
    const written = Object.keys(server.fields).find((field) => spelling.test(field));
    if (written) yield syntaxWarning(`"${written}" is no field of an entry, so it is ignored.`, `Write "${meant}".`);
  }
  const raw = entry.target;
  for (const part of placeholdersIn(raw))
    yield variableWarning(`${MASK} still stands in ${part}.`, 'Replace it with the real value.');
  const texts = 'url' in raw ? [raw.url, ...raw.headers.flat()] : [raw.command, ...raw.args, ...Object.values(raw.env)];
  const isForOthers = (text: string) => 'env' in raw && (raw.args.includes('-c') || text.slice(2, -1) in raw.env);
  for (const text of foreignReferences(texts, config.host).filter((each) => !isForOthers(each))) {
    const [own] = config.host.variables.filter((syntax) => syntax.includes('V'));
    const fix = own ? `Write a variable as ${own.replace('V', 'NAME')}, or give the value.` : 'Give the value itself.';
    yield variableWarning(`${config.host.name} is not known to expand ${text}, so the server gets that text.`, fix);
  }
}

export function serverProblems(config: LoadedConfig, server: ConfiguredServer, given: Values = {}): ConfigProblem[] {
  const line = config.parsed.lineOf(server.path);
  return [...entryProblems(config, server, given)].map((problem) => ({ ...problem, server: server.name, line }));
}
