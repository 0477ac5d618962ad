// The secrets that this process was given. They are kept, in memory only, to find them later in other text.
import { parsePlain } from '@mcp-inspect/json';
import type { HeaderList } from './headers.ts';
import { isSecretName, MASK, maskArgs, maskHeaders, maskUrl } from './mask.ts';

/** A shorter secret would match ordinary text. */
const MIN_SECRET_LENGTH = 6;
const MAX_SECRET_LENGTH = 8000;
/** A limit is needed because tokens are refreshed, and signatures change with every request. */
const MAX_VALUES_PER_NAME = 50;
const PASSWORD_NAME = /passw|passphrase|(^|[-_])(pass|pw)$|[-_]pwd$/i;
/** Under these names even a plain word is a secret. Under a name like `key` or `auth`, it is usually a setting. */
const DEFINITE_SECRET_NAME = /secret|token|api.?key|authorization/i;
const SETTING_NAME =
  /^pwd$|^(no|mcp-param)-|[-_](file|path|dir|sock|ur[il]|endpoint|mode|type|method|header|name|user|provider|enabled)$/i;
/** A file path. Long base64 text is excluded, because a key may also begin with a slash. */
const PATH = /^(\/(?![A-Za-z\d+/]{32,}=*$)|[.~]{1,2}[\\/]|[A-Za-z]:[\\/])/;
const UUID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/i;

interface GivenSecret {
  /** The longest run of letters and digits. Escaping never changes it, so it allows a quick first search. */
  anchor: string;
  /** Whether it looks like an API key. Only keys are also recognized when just a part appears. */
  isKey: boolean;
  spellings?: RegExp;
}

/** By name, then by value. */
const given = new Map<string, Map<string, GivenSecret>>();

const looksLikeKey = (text: string) =>
  UUID.test(text) || (text.match(/[a-z\d]{16,}/gi) ?? []).some((run) => /\d/.test(run) && /\D/.test(run));

function add(name: string, value: string): void {
  if (value.length < MIN_SECRET_LENGTH || value.length > MAX_SECRET_LENGTH || value.includes(MASK)) return;
  const values = given.get(name) ?? new Map<string, GivenSecret>();
  if (values.has(value)) return;
  const anchor = value.split(/[^A-Za-z\d]/).reduce((a, b) => (b.length > a.length ? b : a));
  given.set(name, values.set(value, { anchor, isKey: looksLikeKey(value) && !/[\s:]/.test(value) }));
  if (values.size > MAX_VALUES_PER_NAME) values.delete(values.keys().next().value as string);
}

/** The value, and the parts that a server may repeat alone: a token without its scheme, a password, one cookie. */
function partsOf(value: string): string[] {
  const [, scheme = '', credentials = ''] = /^([A-Za-z-]+) (\S+)$/.exec(value) ?? [];
  const pair = /^basic$/i.test(scheme) ? decodeBase64(credentials) : value;
  const password = /^[^\s:/]*:([^/\s]\S*)$/.exec(pair)?.[1] ?? '';
  const keys = value.split(/[^\w.~+/%-]/).filter(looksLikeKey);
  const whole = /^(bearer|basic|dpop)$/i.test(scheme) ? '' : value;
  return [whole, credentials, password, /^([^;]*);\w+=/.exec(value)?.[1] ?? '', ...keys];
}

function decodeBase64(text: string): string {
  try {
    return new TextDecoder().decode(Uint8Array.from(atob(text), (char) => char.charCodeAt(0)));
  } catch {
    return '';
  }
}

/** The value after URL decoding or JSON unescaping. */
export function decodedForms(value: string): string[] {
  const unescaped = value.includes('\\') ? parsePlain(`"${value}"`) : undefined;
  if (typeof unescaped === 'string') return [value, ...decodedForms(unescaped)];
  const decoded =
    value.includes('%') && new URLSearchParams(`_=${value.replace(/[&+]/g, encodeURIComponent)}`).get('_');
  return decoded && decoded !== value ? [value, decoded] : [value];
}

/** Names and values, for a process that takes over this one's target. It passes each to `rememberSecret`. */
export const givenSecrets = (): [string, string][] =>
  [...given].flatMap(([name, values]) => [...values.keys()].map((value): [string, string] => [name, value]));

/** For a value that is known to be secret. */
export function rememberSecret(name: string, value: string): void {
  for (const part of partsOf(value)) for (const form of decodedForms(part)) add(name, form);
}

/** Remembers a value if its name suggests a secret, and the two together do not suggest a setting such as `AUTH_MODE`. */
export function rememberIfSecret(name: string, value: string): void {
  if (SETTING_NAME.test(name)) return;
  const isNumber = /^\d+$/.test(value);
  const isWord = !/\d/.test(value) && value.length < 16;
  const isLikely = isSecretName(name) && !isNumber && !PATH.test(value) && (!isWord || DEFINITE_SECRET_NAME.test(name));
  if (isLikely || PASSWORD_NAME.test(name)) rememberSecret(name, value);
}

/** Remembers each value that masking removed from `text`. Its name is the last secret name before the mask. */
function rememberMaskedValues(text: string, masked: string, outerName: string): void {
  if (masked === text) return;
  const kept = masked.split(MASK);
  let at = 0;
  for (const [index, after] of kept.slice(1).entries()) {
    const before = kept[index] ?? '';
    const start = at + before.length;
    at = index === kept.length - 2 ? text.length - after.length : text.indexOf(after, start + 1);
    if (at < 0) return;
    const value = text.slice(start, at);
    const name = before.match(/[\w-]+/g)?.findLast(isSecretName) ?? outerName;
    if (before.endsWith('://')) rememberUserInfo(value);
    else if (before === '' || isSecretName(name)) rememberIfSecret(name, value);
    else rememberSecret(name, value);
  }
}

/** A user name alone is not a secret, but some URLs put a token there. */
function rememberUserInfo(userInfo: string): void {
  const [user = '', ...password] = userInfo.split(':');
  rememberSecret('password in a URL', password.join(':'));
  if (looksLikeKey(user)) rememberSecret('key in a URL', user);
}

export function rememberSecretsOfRequest(url: string, headers: HeaderList): void {
  rememberMaskedValues(url, maskUrl(url), 'key in a URL');
  for (const [index, [name, masked]] of maskHeaders(headers).entries()) {
    const value = headers[index]?.[1] ?? '';
    if (isSecretName(name)) rememberIfSecret(name, value);
    else rememberMaskedValues(value, masked, name);
  }
}

type Variables = Record<string, string | undefined>;

/** A variable in `configured` counts as a secret if its value looks like a key, whatever its name is. */
export function rememberSecretsOfProcess(argv: string[], all: Variables, configured: Variables): void {
  for (const [index, masked] of maskArgs(argv).entries()) {
    const flag = /^--?([\w-]+)$/.exec(argv[index - 1] ?? '')?.[1] ?? '';
    rememberMaskedValues(argv[index] ?? '', masked, isSecretName(flag) ? flag : 'secret argument');
  }
  for (const [name, value = ''] of Object.entries(all)) {
    if (value.length > MAX_SECRET_LENGTH) continue;
    rememberIfSecret(name, value);
    rememberMaskedValues(value, maskArgs([value])[0] ?? value, name);
    if (name in configured && !PATH.test(value))
      for (const word of value.split(/[^\w.~+-]/).filter(looksLikeKey)) add(name, word);
  }
}

/** Matches a character as it is, or as JSON (at any depth) or a URL escapes it. */
function escapedCharPattern(char: string): string {
  if (/[A-Za-z\d]/.test(char)) return char;
  const anyCase = (hex: string) => hex.replace(/[a-f]/gi, (digit) => `[${digit.toLowerCase()}${digit.toUpperCase()}]`);
  const units = char.split('').map((unit) => unit.charCodeAt(0).toString(16).padStart(4, '0'));
  const bytes = [...new TextEncoder().encode(char)].map((byte) => `%${anyCase(byte.toString(16).padStart(2, '0'))}`);
  const short = { '\n': '|\\\\{1,8}n', '\r': '|\\\\{1,8}r', '\t': '|\\\\{1,8}t', ' ': '|\\+' }[char] ?? '';
  const itself = `${'"\'/\\'.includes(char) ? '\\\\{0,15}' : ''}${units.map((unit) => `\\u${unit}`).join('')}`;
  return `(?:${units.map((unit) => `\\\\{1,8}u${anyCase(unit)}`).join('')}|${bytes.join('')}|${itself}${short})`;
}

export interface SecretMatch {
  /** The name under which the secret was given. */
  what: string;
  at: number;
  length: number;
}

/** The length of the piece of `key` that begins at `at`, or 0 if it is too short or too much like a word. */
function pieceLength(text: string, at: number, key: string): number {
  const from = key.indexOf(text.slice(at, at + MIN_SECRET_LENGTH));
  if (from < 0) return 0;
  let length = 0;
  while (from + length < key.length && text[at + length] === key[from + length]) length++;
  return length >= 2 * MIN_SECRET_LENGTH || (length >= MIN_SECRET_LENGTH && /\d/.test(text.slice(at, at + length)))
    ? length
    : 0;
}

/** Loggers truncate or wrap long keys (as Python's Rich does). So look for the key's start, and at line starts. */
function findPieces(text: string, lineStart: number, key: string): Omit<SecretMatch, 'what'>[] {
  const starts = [lineStart];
  const head = key.slice(0, MIN_SECRET_LENGTH);
  for (let at = text.indexOf(head); at >= 0; at = text.indexOf(head, at + MIN_SECRET_LENGTH)) starts.push(at);
  return starts.map((at) => ({ at, length: pieceLength(text, at, key) })).filter(({ length }) => length > 0);
}

/** Finds the given secrets in a text, and also pieces of those that are keys. Matches may overlap. */
export function findGivenSecrets(text: string, onlyKeys = false): SecretMatch[] {
  const matches: SecretMatch[] = [];
  if (text.length < MIN_SECRET_LENGTH || given.size === 0) return matches;
  const lineStart = /^[\s│]*/.exec(text)?.[0].length ?? 0;
  for (const [what, values] of given) {
    for (const [value, secret] of values) {
      if (onlyKeys && !secret.isKey) continue;
      if (secret.isKey) for (const piece of findPieces(text, lineStart, value)) matches.push({ what, ...piece });
      if (!text.includes(secret.anchor)) continue;
      secret.spellings ??= new RegExp([...value].map(escapedCharPattern).join(''), 'g');
      for (const match of text.matchAll(secret.spellings))
        matches.push({ what, at: match.index, length: match[0].length });
    }
  }
  return matches;
}

function maskRanges(text: string, matches: SecretMatch[]): string {
  if (matches.length === 0) return text;
  let [masked, copied] = ['', 0];
  for (const { at, length } of matches.sort((a, b) => a.at - b.at)) {
    if (at >= copied) masked += text.slice(copied, at) + MASK;
    copied = Math.max(copied, at + length);
  }
  return masked + text.slice(copied);
}

/** For a report that is meant to be shared. */
export const maskGivenSecrets = (text: string): string => maskRanges(text, findGivenSecrets(text));

/** Masks the secrets that were given under these names. A short one is a placeholder, and may be an ordinary word. */
export const maskSecretsNamed = (text: string, names: ReadonlySet<string>): string =>
  maskRanges(
    text,
    findGivenSecrets(text).filter(({ what, length }) => names.has(what) && length >= 16),
  );

/** Masks only keys, so that a command still runs: a password such as "postgres" may be part of a package name. */
export const maskKeys = (text: string): string => maskRanges(text, findGivenSecrets(text, true));
