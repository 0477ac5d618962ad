import type { HeaderList } from './headers.ts';
import type { Target } from './target.ts';

export const MASK = '[masked]';

const SECRET_NAME =
  /authorization|cookie|secret|passw|credential|signature|bearer|token(?!s)|api.?key|access.?key|(^|[-_])(key|auth|jwt|pat|sig|pwd)($|[-_])/i;

export const isSecretName = (name: string): boolean => SECRET_NAME.test(name);

const MIN_MARKED_LENGTH = 6;
const marked = new Set<string>();

/** From now on this value is masked in any URL, header or argument. Short values are ignored: they match normal text. */
export function markSecret(value: string): void {
  if (value.length >= MIN_MARKED_LENGTH) marked.add(value).add(encodeURI(value.replace(/\p{Cs}/gu, '')));
}

export const maskMarkedSecrets = (text: string): string =>
  [...marked].reduce((rest, secret) => rest.replaceAll(secret, MASK), text);

export function maskHeaders(headers: HeaderList): HeaderList {
  return headers.map(([name, value]) => {
    if (!isSecretName(name)) return [name, /^location$/i.test(name) ? maskUrl(value) : maskMarkedSecrets(value)];
    const scheme = /^(Bearer|Basic|DPoP) /i.exec(value)?.[0] ?? '';
    return [name, scheme + MASK];
  });
}

/** Does not parse the URL, so that the unmasked parts stay exactly as they were typed. */
export function maskUrl(url: string): string {
  return maskMarkedSecrets(url)
    .replace(/^([a-z][a-z\d+.-]*:\/\/)[^/?#]*@/i, `$1${MASK}@`)
    .replace(/([?&])([^=&#?]+)=[^&#]*/g, (pair, mark, name) => (isSecretName(name) ? `${mark}${name}=${MASK}` : pair));
}

/** The query values that `maskUrl` hides, both encoded and decoded. */
export function secretsOfUrl({ search, searchParams }: URL): string[] {
  const sent = search.split(/[?&]/).map((pair) => /^([^=]*)=(.*)/.exec(pair)?.slice(1) ?? []);
  return [...sent, ...searchParams].flatMap(([name = '', value = '']) => (isSecretName(name) ? value : []));
}

export function maskEnv(env: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.keys(env).map((name) => [name, MASK]));
}

/** Names may be chained, as in `--header=Authorization: VALUE`, and one argument may be a whole shell command. */
function maskArg(arg: string): string {
  let prefixLength = 0;
  for (const [prefix, name = ''] of arg.matchAll(/([\w-]+)(?:=|: ?(?!\/\/))/gy)) {
    prefixLength += prefix.length;
    if (isSecretName(name)) return arg.slice(0, prefixLength) + MASK;
  }
  const value = arg.slice(prefixLength);
  return (
    arg.slice(0, prefixLength) + (value.includes(' ') ? maskNamedArgs(value.split(' ')).join(' ') : maskUrl(value))
  );
}

/** Masks `--api-key VALUE`, `TOKEN=VALUE`, `Authorization: VALUE` and credentials in URLs. */
export function maskNamedArgs(args: string[]): string[] {
  return args.map((arg, index) => {
    const flag = /^--?([\w-]+)$/.exec(args[index - 1] ?? '')?.[1];
    if (flag && isSecretName(flag) && !arg.startsWith('-')) return MASK;
    return maskArg(maskMarkedSecrets(arg));
  });
}

const QUOTED = String.raw`"(?:[^"\\]|\\.)*"|'[^']*'`;
const MEMBER = new RegExp(String.raw`(["'])([\w.-]{1,100})\1\s*:\s*(?=(${QUOTED}|\[[^[\]]*\]|\{[^{}]*\}|\d+))`, 'g');
const STRING_OR_KEY = new RegExp(String.raw`(${QUOTED})(\s*:)?`, 'g');
/** In `Server=x;Password=y`, a value may be quoted or in braces, and may hold spaces. */
const CONNECTION_STRING_SETTING = new RegExp(
  String.raw`([;,] ?)([\w -]{1,40})=(${QUOTED}|\{[^}]*\}|.*?(?=\1[\w -]{1,40}=|;?$))`,
  'g',
);

/** In a shell command, a space ends the value. */
const SHELL_ASSIGNMENT = new RegExp(String.raw`([;,])([\w-]{1,40})=(${QUOTED}|[^\s;]*)`, 'g');

function maskMembers(json: string): string {
  let [masked, copied] = ['', 0];
  for (const { 0: head, 2: name = '', 3: value = '', index } of json.matchAll(MEMBER)) {
    const isNumber = /^\d/.test(value);
    const isSecret = isNumber ? /passw|pwd/i.test(name) : isSecretName(name.replace(/s$/, ''));
    if (index < copied || !isSecret) continue;
    const hidden = value.replace(STRING_OR_KEY, (all, text, colon) => (colon ? all : text[0] + MASK + text[0]));
    masked += json.slice(copied, index) + head + (isNumber ? MASK : hidden);
    copied = index + head.length + value.length;
  }
  return masked + json.slice(copied);
}

/** One argument may be a whole config in JSON, or a connection string. */
function maskEmbeddedSecrets(arg: string): string {
  const isConnectionString = /^([A-Z]\w* )?[\w.-]+[=:]/.test(arg);
  return maskMembers(arg)
    .replace(/(?<=["'])[a-z][a-z\d+.-]{0,30}:\/\/[^\s"']+/gi, maskUrl)
    .replace(isConnectionString ? CONNECTION_STRING_SETTING : SHELL_ASSIGNMENT, (all, mark, name) =>
      isSecretName(name.replace(/ |(?=Key$)/g, '-')) ? `${mark}${name}=${MASK}` : all,
    );
}

export const maskArgs = (args: string[]): string[] => maskNamedArgs(args.map(maskEmbeddedSecrets));

/** Masks arguments too, because configs often put a whole command line in `command` by mistake. */
export const maskCommand = (command: string): string => maskArg(maskMarkedSecrets(maskEmbeddedSecrets(command)));

export function maskTarget(target: Target): Target {
  if ('url' in target) {
    const oauth = target.oauth?.clientSecret ? { oauth: { ...target.oauth, clientSecret: MASK } } : {};
    return { ...target, url: maskUrl(target.url), headers: maskHeaders(target.headers), ...oauth };
  }
  return { ...target, command: maskCommand(target.command), args: maskArgs(target.args), env: maskEnv(target.env) };
}
