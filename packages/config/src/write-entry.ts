// A server as an entry of a host's config file. It runs in the browser too.
import { msg, type Translatable } from '@mcp-inspect/i18n';
import type { CommandTarget, Target, UrlTarget } from '@mcp-inspect/protocol';
import { stringify } from 'smol-toml';
import { HOSTS, type HostId } from './hosts.ts';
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

const HOSTS_WITH_CWD: HostId[] = ['vscode', 'cline', 'gemini', 'codex', 'opencode'];

function commandFields(host: HostId, target: CommandTarget): object {
  const { command, args } = target;
  // Claude Code sets that one itself.
  const env = unlessEmpty(Object.entries(target.env).filter(([name]) => name !== 'CLAUDE_PROJECT_DIR'));
  const cwd = HOSTS_WITH_CWD.includes(host) ? target.cwd : undefined;
  if (host === 'opencode') return { type: 'local', command: [command, ...args], environment: env, cwd };
  return { type: host === 'vscode' ? 'stdio' : undefined, command, args, env, cwd };
}

function urlFields(host: HostId, { url, transport = 'http', headers: list }: UrlTarget): object {
  const headers = unlessEmpty(list);
  const isSse = transport === 'sse';
  const bridged = ['-y', 'mcp-remote', url, ...list.flatMap(([name, value]) => ['--header', `${name}:${value}`])];
  const fields: Record<HostId, object> = {
    'claude-desktop': { command: 'npx', args: bridged },
    'claude-code': { type: transport, url, headers },
    cursor: { url, headers },
    vscode: { type: transport, url, headers },
    cline: { type: isSse ? 'sse' : 'streamableHttp', url, headers },
    windsurf: { serverUrl: url, headers },
    gemini: { type: transport, url, headers },
    codex: { url, http_headers: headers },
    zed: { url, headers },
    opencode: { type: 'remote', url, headers },
  };
  return fields[host];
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
      ...(hasSettings
        ? [msg('config.note-settings-left-out', 'The OAuth and certificate settings are not in this entry.')]
        : []),
    ];
  }
  const losesFolder = target.cwd && !HOSTS_WITH_CWD.includes(host);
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

/** Paths are written as given: `node/absolute-paths.ts` makes them absolute. */
export function writeEntry(host: HostId, name: string, target: Target): WrittenEntry {
  const file = {
    [HOSTS[host].root]: { [name]: 'url' in target ? urlFields(host, target) : commandFields(host, target) },
  };
  const text = host === 'codex' ? stringify(file) : JSON.stringify(file, null, 2);
  return {
    text: `${text.trimEnd()}\n`,
    placeholders: placeholdersIn(target).map(placeholderLabel),
    notes: notesOn(host, target),
  };
}
