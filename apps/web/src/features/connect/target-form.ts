import { t } from '@mcp-inspect/i18n/translate';
import type { HeaderList } from '@mcp-inspect/protocol';
import { isUrl, type Target } from '@mcp-inspect/protocol';
import { create } from 'zustand';
import { readTimeout, timeoutText } from '../../data/timeout.ts';
import { joinCommandLine, splitCommandLine } from './command-line.ts';
import { EMPTY_REMOTE_FIELDS, type RemoteFields, remoteFieldsOf, withRemoteFields } from './remote-fields.ts';

/** The connect screen's fields, as typed. */
export interface TargetForm extends RemoteFields {
  line: string;
  env: string;
  cwd: string;
  desktop: '' | 'on';
  /** Absent unless the form was filled from a command that serves HTTP. */
  overHttp?: '' | 'on';
  headers: string;
  transport: '' | 'http' | 'sse';
  protocol: string;
  timeout: string;
}

export const EMPTY_FORM: TargetForm = {
  ...EMPTY_REMOTE_FIELDS,
  line: '',
  env: '',
  cwd: '',
  desktop: '',
  overHttp: undefined,
  headers: '',
  transport: '',
  protocol: '',
  timeout: '',
};

export class FieldError extends Error {
  readonly field: keyof TargetForm;

  constructor(field: keyof TargetForm, message: string) {
    super(message);
    this.field = field;
  }
}

const ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)$/s;
const LOOPBACK_ADDRESS = /^(localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\]):\d+(\/\S*)?$/i;

export const looksLikeUrl = (line: string): boolean =>
  /^\w+:\/\//.test(line.trim()) || LOOPBACK_ADDRESS.test(line.trim());

/** Matches JSON, a JSON member, a comment, TOML or YAML. A command's `KEY=value` differs from TOML by having no spaces. */
export const isConfigText = (line: string): boolean =>
  /^\s*([{[#`]|\/\*|\/\/\s|"[^"\n]*"\s*:|[\w.-]+ += )|^\[mcp_servers\b|^\s*[\w-]{2,}:\s*\n\s+\S/m.test(line);

const unquote = (text: string) => text.replace(/^(["'])(.*)\1$/, '$2');

function readPairs(form: TargetForm, field: 'env' | 'headers', pattern: RegExp, shape: string): HeaderList {
  return form[field].split(/\r?\n/).flatMap((text, index): HeaderList => {
    if (/^\s*(#|$)/.test(text)) return [];
    const [, name, value = ''] = pattern.exec(text.trim()) ?? [];
    if (!name) throw new FieldError(field, t('Line {line} should look like {shape}.', { line: index + 1, shape }));
    return [[name, value]];
  });
}

function readUrl(form: TargetForm): Target {
  const line = form.line.trim();
  const url = LOOPBACK_ADDRESS.test(line) ? `http://${line}` : line;
  if (!isUrl(url)) throw new FieldError('line', t('An MCP server’s URL starts with http:// or https://.'));
  if (/\s/.test(url) || !URL.canParse(url.replace('[masked]@', ''))) {
    throw new FieldError('line', t('This is not a valid URL. Check its host and port, and that nothing follows it.'));
  }
  const headers = readPairs(form, 'headers', /^([\w!#$%&'*+.^`|~-]+):\s*(.*)$/, 'Name: value');
  return withRemoteFields({ url, headers, transport: form.transport || undefined }, form);
}

function readCommand(form: TargetForm, platform: string): Target {
  let words: string[];
  try {
    words = splitCommandLine(form.line, platform);
  } catch (error) {
    throw new FieldError('line', (error as Error).message);
  }
  const start = words.findIndex((word) => !ASSIGNMENT.test(word));
  const [command, ...args] = start < 0 ? [] : words.slice(start);
  if (!command) throw new FieldError('line', t('Type the command that starts your server, or its URL.'));
  const listed = readPairs(form, 'env', /^(?:export\s+)?([^\s=]+)\s*=\s*(.*)$/, 'KEY=value');
  const prefixed = words.slice(0, start).map((word) => ASSIGNMENT.exec(word)?.slice(1) as [string, string]);
  const env = Object.fromEntries([...listed.map(([name, value]) => [name, unquote(value)]), ...prefixed]);
  return {
    command,
    args,
    env,
    cwd: unquote(form.cwd.trim()) || undefined,
    desktop: form.desktop ? true : undefined,
    overHttp: form.overHttp ? true : undefined,
  };
}

/** Builds a target from the form. Throws a FieldError if a field is invalid. */
export function readTarget(form: TargetForm, platform: string): Target {
  const server = looksLikeUrl(form.line) ? readUrl(form) : readCommand(form, platform);
  const { timeoutMs, error } = readTimeout(form.timeout);
  if (error) throw new FieldError('timeout', error);
  return { ...server, protocol: form.protocol || undefined, timeoutMs };
}

export function fillForm(target: Target, platform: string): TargetForm {
  const protocol = target.protocol === 'auto' ? '' : (target.protocol ?? '');
  const form = { ...EMPTY_FORM, protocol, timeout: timeoutText(target.timeoutMs) };
  const lines = (pairs: HeaderList, mark: string) => pairs.map((pair) => pair.join(mark)).join('\n');
  if ('url' in target) {
    return {
      ...form,
      ...remoteFieldsOf(target),
      line: target.url,
      headers: lines(target.headers, ': '),
      transport: target.transport ?? '',
    };
  }
  const line = joinCommandLine([target.command, ...target.args], platform);
  return {
    ...form,
    line,
    env: lines(Object.entries(target.env), '='),
    cwd: target.cwd ?? '',
    desktop: target.desktop ? 'on' : '',
    overHttp: target.overHttp ? 'on' : undefined,
  };
}

/** The form's values. They are kept when the screen closes, but only in memory, because they may hold secrets. */
export const useTargetForm = create<TargetForm>(() => EMPTY_FORM);
