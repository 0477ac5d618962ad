// Writes a server as an entry of a host's config file. This module also runs in the browser.
import { msg, type Translatable } from '@mcp-inspect/i18n';
import { type CommandTarget, MASK, type Target, type UrlTarget } from '@mcp-inspect/protocol';
import { stringify } from 'smol-toml';
import { stringify as stringifyYaml } from 'yaml';
import { fieldNamesOf, HOSTS, type HostId, type Part } from './hosts.ts';
import { placeholderLabel, placeholdersIn } from './placeholders.ts';

export interface WrittenEntry {
  /** A whole file that holds just this server. */
  text: string;
  /** The parts that the user must fill in. */
  placeholders: Translatable[];
  /** What the user must know before pasting it. */
  notes: Translatable[];
}

const unlessEmpty = (pairs: [string, string][]) => (pairs.length > 0 ? Object.fromEntries(pairs) : undefined);

const fieldOf = (host: HostId, part: Part) => fieldNamesOf(HOSTS[host], part)[0] ?? part;

function commandFields(host: HostId, target: CommandTarget): object {
  const { command, args } = target;
  const { types, needsType, usesCwd } = HOSTS[host];
  // Claude Code sets CLAUDE_PROJECT_DIR itself.
  const env = unlessEmpty(Object.entries(target.env).filter(([name]) => name !== 'CLAUDE_PROJECT_DIR'));
  return {
    type: host === 'vscode' || needsType === 'all' ? types?.stdio : undefined,
    ...(host === 'opencode' ? { command: [command, ...args] } : { [fieldOf(host, 'command')]: command, args }),
    [fieldOf(host, 'env')]: env,
    cwd: usesCwd ? target.cwd : undefined,
  };
}

function urlFields(host: HostId, { url, transport = 'http', headers: list }: UrlTarget): object {
  const headers = unlessEmpty(list);
  if (host === 'claude-desktop') {
    const flags = list.flatMap(([name, value]) => ['--header', `${name}:${value}`]);
    return { command: 'npx', args: ['-y', 'mcp-remote', url, ...flags] };
  }
  // Qwen Code reads "url" as HTTP+SSE.
  const urlField = host === 'qwen' && transport === 'http' ? 'httpUrl' : fieldOf(host, 'url');
  const { types } = HOSTS[host];
  return {
    type: types?.[transport] ?? types?.http,
    [urlField]: url,
    ...(host === 'continue' ? { requestOptions: headers && { headers } } : { [fieldOf(host, 'headers')]: headers }),
  };
}

function fileText(host: HostId, name: string, fields: object): string {
  const { root, format } = HOSTS[host];
  // YAML 1.1 treats more words as booleans and so quotes more strings. That output is safe for every parser.
  const yaml = (file: object) => stringifyYaml(file, { version: '1.1', lineWidth: 0 });
  if (host === 'continue') return yaml({ name, version: '0.0.1', schema: 'v1', [root]: [{ name, ...fields }] });
  if (host === 'goose') return yaml({ [root]: { [name]: { enabled: true, name, description: '', ...fields } } });
  const file = { [root]: { [name]: fields } };
  return format === 'toml' ? stringify(file) : JSON.stringify(file, null, 2);
}

function notesOn(host: HostId, target: Target): Translatable[] {
  const { name } = HOSTS[host];
  if ('url' in target) {
    const hasSettings = target.oauth || target.ca || target.insecure;
    return [
      ...(host === 'claude-desktop'
        ? [
            msg(
              'config.note-bridge',
              'The config file of {host} does not accept a URL, so this entry runs the mcp-remote bridge.',
              { host: name },
            ),
          ]
        : []),
      ...(target.transport === 'sse' && (host === 'goose' || host === 'codex')
        ? [
            msg('config.note-no-sse', '{host} cannot use HTTP+SSE. Change the server to Streamable HTTP.', {
              host: name,
            }),
          ]
        : []),
      ...(hasSettings
        ? [msg('config.note-settings-left-out', 'The OAuth and certificate settings are not in this entry.')]
        : []),
    ];
  }
  const losesFolder = target.cwd && !HOSTS[host].usesCwd;
  return losesFolder
    ? [
        msg(
          'config.note-no-cwd',
          '{host} has no setting for the working folder, so the server must not depend on it.',
          { host: name },
        ),
      ]
    : [];
}

/**
 * For a host with no "cwd" setting: wraps the command in a shell that runs `cd` first. `sh` gets the folder and the
 * command as positional parameters, so they need no quoting.
 */
export function wrapInShell(target: Target, platform: string): Target {
  if ('url' in target || !target.cwd) return target;
  const { command, args, cwd } = target;
  return platform === 'win32'
    ? { ...target, cwd: undefined, command: 'cmd', args: ['/c', 'cd', '/d', cwd, '&&', command, ...args] }
    : { ...target, cwd: undefined, command: '/bin/sh', args: ['-c', 'cd "$0" && exec "$@"', cwd, command, ...args] };
}

/** Gemini CLI expands variable and header values a second time, and drops every `$name` that is not set. */
function dollarNotes(host: HostId, target: Target): Translatable[] {
  const pairs = 'url' in target ? target.headers : Object.entries(target.env);
  if (host !== 'gemini' || !pairs.some(([, value]) => value.includes('$') || value.includes(MASK))) return [];
  return [
    msg(
      'config.note-dollar',
      'If the value of a variable or a header has a $ in it, write {escaped}. Otherwise {host} drops the word after it.',
      { host: HOSTS[host].name, escaped: '\\\\$' },
    ),
  ];
}

/** Paths are written as given: `node/absolute-paths.ts` makes them absolute. */
export function writeEntry(host: HostId, name: string, target: Target): WrittenEntry {
  const text = fileText(host, name, 'url' in target ? urlFields(host, target) : commandFields(host, target));
  return {
    text: `${text.trimEnd()}\n`,
    placeholders: placeholdersIn(target).map(placeholderLabel),
    notes: [...notesOn(host, target), ...dollarNotes(host, target)],
  };
}
