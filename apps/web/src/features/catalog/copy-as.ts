import type { RequestDraft, RequestPreview } from '@mcp-inspect/inspector/contract';
import { compact, membersOf, objectText, sliceAt, stringAt, unicodeEscape } from '@mcp-inspect/json';
import type { Target, UrlTarget } from '@mcp-inspect/protocol';
import { shellCommand } from '@mcp-inspect/protocol';

/** Escapes control characters in JSON, because a terminal acts on them when they are pasted, even inside quotes. */
const terminalSafeJson = (json: string) => compact(json).replace(/\p{Cc}/gu, unicodeEscape);

const isPlainOperand = (word: string | undefined): word is string => /^[^-\p{Cc}]\P{Cc}*$/u.test(word ?? '');

/** The `read`, `call` or `prompt` command for a request. Undefined if that command would not send the same request. */
function shortCommand({ method, params }: RequestDraft): string[] | undefined {
  if (membersOf(params).some(([key]) => !['name', 'uri', 'arguments'].includes(key))) return undefined;
  const subject = stringAt(params, [method === 'resources/read' ? 'uri' : 'name']);
  const args = sliceAt(params, ['arguments']) ?? '{}';
  if (!isPlainOperand(subject) || !compact(args).startsWith('{')) return undefined;
  if (method === 'resources/read') return ['read', subject];
  if (method === 'tools/call')
    return ['call', subject, ...(compact(args) === '{}' ? [] : ['--args', terminalSafeJson(args)])];
  const pairs = membersOf(args).map(([key, value]) => {
    const text = stringAt(value, []);
    return /^\w[\w-]*$/.test(key) && text !== undefined ? `${key}=${text}` : undefined;
  });
  return pairs.every(isPlainOperand) ? ['prompt', subject, ...pairs] : undefined;
}

const option = (flag: string, value: string | number | undefined) => (value === undefined ? [] : [flag, String(value)]);

/** Includes the OAuth flags, because a stored sign-in is reused only with the same client and scope. */
function remoteArgs({ ca, insecure, oauth = {} }: UrlTarget): string[] {
  return Object.entries({ ca, insecure, ...oauth }).flatMap(([name, value]) => {
    const flag = `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
    return typeof value === 'boolean' ? (value ? [flag] : []) : option(flag, value);
  });
}

function targetArgs(target: Target): string[] {
  const common = [...option('--protocol', target.protocol), ...option('--timeout', target.timeoutMs)];
  if ('url' in target) {
    const headers = target.headers.flatMap(([name, value]) => ['-H', `${name}: ${value}`]);
    return [...common, ...option('--transport', target.transport), ...headers, ...remoteArgs(target), '--', target.url];
  }
  const env = Object.entries(target.env).flatMap(([name, value]) => ['-e', `${name}=${value}`]);
  return [...common, ...option('--cwd', target.cwd), ...env, '--', target.command, ...target.args];
}

export function asCommand(request: RequestDraft, target: Target, platform: string): string {
  const action = shortCommand(request) ?? ['send', request.method, terminalSafeJson(request.params ?? '{}')];
  return shellCommand(['mcp-inspect', ...action, ...targetArgs(target)], platform);
}

export function asCurl(
  text: string,
  { url, headers, ca, insecure }: NonNullable<RequestPreview['http']> & Pick<UrlTarget, 'ca' | 'insecure'>,
  platform: string,
): string {
  const sent = headers.filter(([name]) => !/^(content-length|connection)$/i.test(name));
  // To curl, "Name:" removes a header and "Name;" sends it empty.
  const flags = sent.flatMap(([name, value]) => ['-H', value ? `${name}: ${value}` : `${name};`]);
  flags.push(...option('--cacert', ca), ...(insecure ? ['--insecure'] : []));
  const curl = platform === 'win32' ? 'curl.exe' : 'curl';
  return shellCommand(
    [curl, '--no-buffer', '--globoff', url, ...flags, '--data-raw', terminalSafeJson(text)],
    platform,
  );
}

/** Builds the frame for a request when no session is connected to build it. */
export const offlineFrame = ({ method, params }: RequestDraft): string =>
  objectText({ jsonrpc: '"2.0"', id: '1', method: JSON.stringify(method), params });
