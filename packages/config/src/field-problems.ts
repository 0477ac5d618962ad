// Finds fields that the file's host refuses or ignores. mcp-inspect can read many of them, because other hosts use
// them.
import { msg } from '@mcp-inspect/i18n';
import { asObject, asString, formatPath, isObject, type JsonPath, type PlainObject } from '@mcp-inspect/json';
import type { Config, ConfiguredServer } from './config.ts';
import { fieldFor, flatten, isNested, looksLikeEntry, PART_NAMES } from './entry.ts';
import { ANY_HOST, fieldNamesOf, HOSTS, type Host, type Part } from './hosts.ts';
import { type ConfigProblem, pathWarning, syntaxError, syntaxWarning } from './problem.ts';
import { MAX_TIMEOUT_SECONDS, MIN_TIMEOUT_MS, toNumber } from './timeouts.ts';

interface CheckedEntry {
  host: Host;
  fields: PlainObject;
  isRemote: boolean;
  /** Whether the file has a number at this path. The path is relative to the entry. */
  isNumber(path: JsonPath): boolean;
}

type Problems = Generator<ConfigProblem>;

/** Wrong spellings, by the field that they were meant to be. */
const MISSPELT = {
  args: /^(arg|argv|arguments|Args)$/,
  env: /^(Env|ENV|envVar(iable)?s?|environment_?[Vv]ar(iable)?s)$/,
  headers: /^(header|Headers)$/,
  cwd: /^(workdir|working_?[Dd]ir(ectory)?)$/,
};

const fieldNameFix = (field: string) => msg('config.fix-unknown-field', 'Write "{field}".', { field });
const typeFix = (type: string) => msg('config.fix-type', 'Set "type" to "{type}".', { type });

function* nameProblems({ host, fields, isRemote }: CheckedEntry): Problems {
  for (const [meant, spelling] of Object.entries(MISSPELT)) {
    const field = Object.keys(fields).find((each) => spelling.test(each));
    if (field)
      yield syntaxWarning(
        msg('config.unknown-field', '"{field}" is not a known field, so it is ignored.', { field }),
        fieldNameFix(meant),
      );
  }
  if (host === ANY_HOST || (isRemote && host === HOSTS['claude-desktop'])) return;
  const parts: Part[] = isRemote ? ['url', 'headers'] : ['command', 'env'];
  for (const part of parts) {
    const [field, known] = [fieldFor(fields, part, host), fieldNamesOf(host, part)];
    if (field && !known.includes(field))
      yield syntaxWarning(
        msg('config.foreign-field', '"{field}" is the name that another host uses. {host} is not known to read it.', {
          field,
          host: host.name,
        }),
        fieldNameFix(known[0] ?? part),
      );
  }
}

function* shapeProblems({ host, fields, isRemote }: CheckedEntry): Problems {
  if (host === ANY_HOST || isRemote) return;
  if (host === HOSTS.opencode && (!Array.isArray(fields.command) || 'args' in fields))
    yield syntaxWarning(
      msg('config.opencode-command', 'OpenCode takes the program and its arguments as one list, and has no "args".'),
      msg('config.fix-opencode-command', 'Write "command": ["program", "argument"].'),
    );
  if (host !== HOSTS.opencode && Array.isArray(fields.command))
    yield syntaxWarning(
      msg('config.command-is-list', '"command" is a list, but {host} needs a string.', { host: host.name }),
      msg('config.fix-command-with-arguments', 'Keep only the program in "command". Its arguments belong in "args".'),
    );
  if (fields.cwd && host.usesCwd === false)
    yield pathWarning(
      msg('config.cwd-ignored', '{host} is not known to use "cwd", so the server may start in another folder.', {
        host: host.name,
      }),
      msg('config.fix-cwd-ignored', 'Use absolute paths. With uv, add --directory and the folder to "args".'),
    );
}

function* typeProblems({ host, fields, isRemote }: CheckedEntry): Problems {
  const given = asString(fields.type);
  const isSse = given ? given === 'sse' : /\/sse\/?$/.test(asString(fields.url) ?? '');
  const { types, otherTypes, needsType } = host;
  if (isRemote && host === HOSTS['claude-desktop'])
    yield syntaxWarning(
      msg(
        'config.claude-desktop-url',
        'The config file of Claude Desktop is for commands. It is not known to accept a URL.',
      ),
      msg(
        'config.fix-claude-desktop-url',
        'Add the URL as a connector in its settings, or run it through the mcp-remote bridge.',
      ),
    );
  if (isRemote && isSse && given && (host === HOSTS.codex || host === HOSTS.goose))
    return yield syntaxWarning(
      msg('config.no-sse', '{host} cannot use HTTP+SSE.', { host: host.name }),
      msg('config.fix-no-sse', 'Use a Streamable HTTP address of the server. It often ends in /mcp.'),
    );
  if (isRemote && host === HOSTS.qwen && !given && !fields.httpUrl && !isSse)
    yield syntaxWarning(
      msg('config.qwen-url', 'Qwen Code treats "url" as HTTP+SSE.'),
      msg('config.fix-qwen-url', 'For a Streamable HTTP server, write "httpUrl".'),
    );
  if (isRemote && /http/i.test(given ?? '') && /\/sse\/?$/.test(asString(fields.url) ?? ''))
    yield syntaxWarning(
      msg(
        'config.sse-url',
        'The type "{type}" means Streamable HTTP, but a URL that ends in /sse usually serves HTTP+SSE.',
        { type: given ?? '' },
      ),
      msg(
        'config.fix-sse-url',
        'Use the Streamable HTTP address of the server, which often ends in /mcp, or set "type" to "sse".',
      ),
    );
  if (!types) return;
  const expectedType = isRemote ? (isSse && types.sse) || types.http : types.stdio;
  if (given) {
    if (otherTypes && ![...Object.values(types), ...otherTypes].includes(given))
      yield syntaxWarning(
        msg('config.foreign-type', '{host} does not accept the type "{type}".', { host: host.name, type: given }),
        typeFix(expectedType),
      );
    else if (Object.values(types).includes(given) && (given === types.stdio) === isRemote)
      yield syntaxWarning(
        msg(
          'config.wrong-type',
          '{kind, select, url {The type "{type}" is for a command, but this entry has a URL.} other {The type "{type}" is for a URL, but this entry has a command.}}',
          { kind: isRemote ? 'url' : 'command', type: given },
        ),
        typeFix(expectedType),
      );
  } else if (isRemote && host === HOSTS['claude-code']) {
    yield syntaxError(
      msg('config.claude-code-type', 'Claude Code treats an entry without "type" as a command.'),
      msg('config.fix-claude-code-type', 'Add "type": "http" or "sse".'),
    );
  } else if (isRemote && host === HOSTS.cline && !fields.transportType && !isSse) {
    yield syntaxWarning(
      msg('config.cline-type', 'Cline treats a URL without "type" as HTTP+SSE.'),
      msg('config.fix-cline-type', 'Add "type": "streamableHttp" or "sse".'),
    );
  } else if (needsType === 'all' || (needsType && isRemote)) {
    yield syntaxWarning(
      msg('config.missing-type', '{host} does not accept this entry without "type".', { host: host.name }),
      typeFix(expectedType),
    );
  }
}

function* mixedTransportProblems({ host, fields, isRemote }: CheckedEntry): Problems {
  const has = (part: Part) => PART_NAMES[part].find((name) => fields[name] && Object.keys(fields[name]).length > 0);
  if (has('command') && has('url'))
    return yield syntaxWarning(
      msg(
        'config.command-and-url',
        'This entry has both a command and a URL. Hosts use only one, or refuse the entry.',
      ),
      msg('config.fix-command-and-url', 'Remove the one that you do not need.'),
    );
  // Goose fills in a remote entry's headers from its variables.
  const field = isRemote ? host !== HOSTS.goose && has('env') : has('headers');
  if (!field) return;
  yield isRemote
    ? syntaxWarning(
        msg('config.env-with-url', '"{field}" does not reach a server at a URL, because the host does not start it.', {
          field,
        }),
        msg('config.fix-env-with-url', 'Send a key as a header, or set the variable where the server runs.'),
      )
    : syntaxWarning(
        msg('config.headers-with-command', '"{field}" does not reach a server that is started by a command.', {
          field,
        }),
        msg('config.fix-headers-with-command', 'Give the server its key as a variable or an argument.'),
      );
}

function* valueProblems({ host, fields, isNumber }: CheckedEntry): Problems {
  for (const field of host.needsStrings ? ['args', ...PART_NAMES.env, ...PART_NAMES.headers] : []) {
    const list = fields[field];
    const items = Array.isArray(list) ? [...list.entries()] : Object.entries(asObject(list));
    const [key] = items.find(([at, item]) => typeof item !== 'string' || isNumber([field, at])) ?? [];
    if (key !== undefined)
      yield syntaxWarning(
        msg('config.needs-string', '{path} is not a string. {host} refuses that, and may load no server at all.', {
          path: formatPath([field, key]),
          host: host.name,
        }),
        msg('config.fix-needs-string', 'Put the value in double quotes.'),
      );
  }
  for (const field of ['disabled', 'enabled', 'isActive'].filter((name) => typeof fields[name] === 'string'))
    yield syntaxWarning(
      msg('config.needs-boolean', '"{field}" is not true or false, so a host may refuse it or misread it.', { field }),
      msg('config.fix-needs-boolean', 'Write true or false without quotes.'),
    );
}

function* timeoutProblems({ host, fields }: CheckedEntry): Problems {
  for (const field of ['timeout', 'startup_timeout_sec', 'tool_timeout_sec', 'connectionTimeout'])
    if (typeof fields[field] === 'string' && Number.isNaN(toNumber(fields[field])))
      yield syntaxWarning(
        msg('config.timeout-not-number', '"{field}" is not a number, so it is not used.', { field }),
        msg('config.fix-timeout-not-number', 'Write only digits, with no unit and no quotes.'),
      );
  const given = toNumber(fields.timeout);
  if (host === ANY_HOST || !(given > 0)) return;
  if (host === HOSTS.codex)
    yield syntaxWarning(
      msg('config.codex-timeout', 'Codex has no "timeout".'),
      msg('config.fix-codex-timeout', 'Write startup_timeout_sec for the start, or tool_timeout_sec for tool calls.'),
    );
  else if (host === HOSTS.roo && given > MAX_TIMEOUT_SECONDS)
    yield syntaxWarning(
      msg('config.roo-timeout', 'Roo Code counts "timeout" in seconds, and refuses more than {limit}.', {
        limit: MAX_TIMEOUT_SECONDS,
      }),
      msg('config.fix-roo-timeout', 'Give the time in seconds.'),
    );
  else if (given < MIN_TIMEOUT_MS && (host.timeoutCoversStart || host === HOSTS['claude-code']))
    yield syntaxWarning(
      msg('config.short-timeout', '{host} counts "timeout" in milliseconds, so {given} is less than a second.', {
        host: host.name,
        given: String(given),
      }),
      msg('config.fix-short-timeout', 'For {given} seconds, write {ms}.', {
        given: String(given),
        ms: String(given * 1000),
      }),
    );
}

/** A missing brace leaves the next entry inside this one. */
function* nestedEntryProblems({ fields }: CheckedEntry): Problems {
  const isEntry = (value: unknown) => isObject(value) && looksLikeEntry(value) && 'args' in value;
  for (const name of Object.keys(fields).filter((each) => each !== 'transport' && isEntry(fields[each])))
    yield syntaxWarning(
      msg('config.inner-entry', 'The entry "{name}" is inside this entry, so no host loads it.', { name }),
      msg('config.fix-inner-entry', 'Move it up a level.'),
    );
}

const CHECKS = [
  nameProblems,
  shapeProblems,
  typeProblems,
  mixedTransportProblems,
  valueProblems,
  timeoutProblems,
  nestedEntryProblems,
];

export function* fieldProblems({ host, parsed }: Config, server: ConfiguredServer, isRemote: boolean): Problems {
  const nesting = isNested(server.fields) ? ['transport'] : [];
  if (nesting.length > 0 && host !== ANY_HOST && host !== HOSTS.cline)
    yield syntaxWarning(
      msg('config.nested-transport', '{host} is not known to read fields inside "transport".', { host: host.name }),
      msg('config.fix-nested-transport', 'Move them up a level.'),
    );
  const isNumber = (path: JsonPath) => parsed.isNumber([...server.path, ...nesting, ...path]);
  for (const check of CHECKS) yield* check({ host, fields: flatten(server.fields), isRemote, isNumber });
}
