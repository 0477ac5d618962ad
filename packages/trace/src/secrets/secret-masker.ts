import { endOfToken, parsePlain, skipSpace } from '@mcp-inspect/json';
import { decodedForms, MASK } from '@mcp-inspect/protocol';
import type { MaskedSecret } from '../format.ts';
import { isDistinctive, KnownSecrets, MAX_KNOWN_SECRETS } from './known-secrets.ts';
import {
  ASSIGNED_NAME,
  isSecretCollectionName,
  isSecretFieldName,
  LABELS_NEXT_ITEM,
  mayContainSecret,
  SCHEMA_MAPS,
  SECRET_FORMATS,
} from './secret-patterns.ts';

/** How many levels of JSON nested in strings are parsed. Deeper text is searched as plain text. */
const MAX_JSON_NESTING = 5;
const MAX_KINDS = 100;
const EVENTS_PER_KIND = 5;
const SCHEME = /^(?:Bearer|Basic|DPoP|Token) /i;
/** An unquoted value. An `&` ends the value only before another parameter, white space or the end of the text. */
const BARE_VALUE = /(?:(?:Bearer|Basic|DPoP|Token) )?(?:[^\s"'\\&,;(){}<>，。]|&(?![\w.[\]%-]{1,60}=|\s|$)){1,8000}/iy;
/** A value after `NAME=`, as `env` prints it. It may contain punctuation. */
const VARIABLE_VALUE = /(?:Bearer |Basic )?(?:(?![&,;][A-Z\d_]{1,60}=|[,;)}]{1,9}(?:\s|$))[^\s"'\\，。]){1,8000}/y;
/** Any scheme with its credentials, such as `Bot KEY` or `Digest a=1, b="2"`. */
const CREDENTIALS =
  /[A-Z][\w-]{1,30} (?:(?:[\w-]{1,30}=(?:"[^"\n]{0,2000}"|[^\s"'\\,=]{1,2000})(?:, ?(?=[\w-]{1,30}=))?){1,20}|(?=[^\s"'\\]{0,40}\d|[^\s"'\\]{16})[^\s"'\\,;(){}<>]{1,8000})/y;
/** A list or map as Python or Node prints it, and the strings in it. */
const COLLECTION = /\[[^[\]]{1,8000}\]|\{[^{}]{1,8000}\}/y;
const STRING_OR_KEY = /(["'])((?:(?!\1)[^\\\n]|\\.){0,8000})\1( ?:)?/g;
const COOKIES = /[^\s"'\\,;]{1,8000}(?:; [^\s"'\\,;]{1,8000}){0,100}/y;
const QUOTED_VALUE: Record<string, RegExp> = { '"': /(?:[^"\\\n]|\\.){1,8000}/y, "'": /(?:[^'\\\n]|\\.){1,8000}/y };
/** A value between escaped quotes. */
const NESTED_VALUE = /[^"'\\\n]{1,8000}/y;
/**
 * Text that looks like an assignment but has no secret: `token: the one from the login page`, or `token =
 * read_token()`.
 */
const PROSE_OR_CODE = /^: (?![Bb]earer|[Bb]asic|Token)[A-Z]?[a-z]{1,12} [a-zA-Z]+(?![\w=:])|^..[\w.]+\(/;

/** A parser's word for a piece of its input, as in SQLite's `unrecognized token: "'"`. */
const PARSER_TOKEN = /(?:unrecognized|unexpected) token$/i;

/** A list or map that the scanner is in. */
interface Container {
  key: string;
  isList: boolean;
  /** If set, the strings in this container are secrets, and are reported under this name. */
  secretName?: string;
}

function openContainer(parent: Container | undefined, key: string, isList: boolean): Container {
  if (parent && SCHEMA_MAPS.test(parent.key)) return { key: '', isList };
  const isSecret = isSecretCollectionName(key) || (isList && isSecretFieldName(key));
  // Objects in a list such as `tokens` hold metadata (names and ids), so their strings are not all secrets.
  const inherited = parent?.isList ? undefined : parent?.secretName;
  return { key: parent?.isList ? parent.key : key, isList, secretName: isSecret ? key : inherited };
}

function valuePatterns(name: string, head: string, before: string, quote: string | undefined): RegExp[] {
  if (quote) return [QUOTED_VALUE[quote.replace('b', '')] ?? NESTED_VALUE];
  if (/cookies?$/i.test(name)) return [COOKIES];
  if (/authorization$/i.test(name)) return [CREDENTIALS, BARE_VALUE];
  return [/^[A-Z\d_]+=$/.test(head) && !/[?&;]/.test(before) ? VARIABLE_VALUE : BARE_VALUE];
}

function matchAt(pattern: RegExp, text: string, at: number): string | undefined {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0];
}

/** False if the text has nothing that looks like a secret or names one. It may still repeat a known secret. */
export const mayShowSecret = (text: string): boolean => mayContainSecret(text) || text.includes('\\u');

/** Replaces likely secrets with MASK and leaves every other character as it was. */
export class SecretMasker {
  /** The event that is being masked, for the report. */
  seq = 0;
  private found = new Map<string, MaskedSecret>();
  private readonly known = new KnownSecrets();
  private masksKnown = false;
  private secretsOverLimit = 0;

  /** Returns what was masked so far, without the values, and starts counting afresh. */
  takeReport(): MaskedSecret[] {
    const report = [...this.found.values()];
    const what = `secrets past the limit of ${MAX_KNOWN_SECRETS}, which may be repeated elsewhere`;
    if (this.secretsOverLimit > 0) report.push({ what, count: this.secretsOverLimit, events: [] });
    this.found = new Map();
    this.secretsOverLimit = 0;
    return report;
  }

  /** Adds a secret that was recognized by its context, for `maskKnownValues`. */
  remember(kind: string, value: string): void {
    for (const form of decodedForms(value)) this.known.add(kind, form, true);
  }

  /** From now on, the secrets seen so far are masked wherever else they appear. True if there are any. */
  maskKnownValues(): boolean {
    this.masksKnown = this.known.size > 0;
    return this.masksKnown;
  }

  get knownCount(): number {
    return this.known.size;
  }

  mayRepeatKnown(text: string): boolean {
    return this.masksKnown && this.known.mayBeIn(text);
  }

  /** Returns the text with its secrets masked. JSON stays valid, and keeps its other numbers, key order and spacing. */
  mask(text: string, nesting = 0, isKey = false): string {
    if (text.length < 6) return text;
    if (!mayShowSecret(text) && !this.mayRepeatKnown(text)) return text;
    const isJson = nesting < MAX_JSON_NESTING && /^\s*[[{]/.test(text) && parsePlain(text) !== undefined;
    return isJson ? this.maskJson(text, nesting) : this.maskPlain(text, isKey);
  }

  private maskJson(text: string, nesting: number): string {
    let [masked, copied] = ['', 0];
    /** The key before this value, or the name that a `{"name", "value"}` pair gave. */
    let name = '';
    let lastString = '';
    const containers: Container[] = [];
    for (let at = skipSpace(text, 0), end = 0; at < text.length; at = skipSpace(text, end)) {
      end = endOfToken(text, at);
      const first = text.charAt(at);
      if (first === ':') continue;
      if (first === '"' || (/\d/.test(first) && /pass|pwd|密码|(api|secret).?key$/i.test(name))) {
        const value: string = first === '"' ? JSON.parse(text.slice(at, end)) : text.slice(at, end);
        const isKey = text[skipSpace(text, end)] === ':';
        const secretName = isKey ? undefined : isSecretFieldName(name) ? name : containers.at(-1)?.secretName;
        const replacement = secretName ? this.hideNamed(secretName, value) : this.mask(value, nesting + 1, isKey);
        if (replacement !== value)
          [masked, copied] = [masked + text.slice(copied, at) + JSON.stringify(replacement), end];
        name = !isKey ? '' : /^value$/i.test(value) ? this.nameOfValue(lastString, containers) : value;
        if (!isKey) lastString = value;
      } else {
        if (first === '[' || first === '{') containers.push(openContainer(containers.at(-1), name, first === '['));
        else if (first === ']' || first === '}') containers.pop();
        if (first !== ',') lastString = first === '{' ? name : '';
        name = first === ',' && LABELS_NEXT_ITEM.test(lastString) ? lastString : '';
      }
    }
    return masked + text.slice(copied);
  }

  /** A member called `value` is named by the string before it, or by the list that its object is in. */
  private nameOfValue(lastString: string, containers: Container[]): string {
    return containers.at(-2)?.secretName?.replace(/(?<!s)s$/i, '') ?? lastString;
  }

  private maskPlain(text: string, isKey: boolean): string {
    let masked = text;
    if (mayContainSecret(text)) {
      for (const [kind, shape] of Object.entries(SECRET_FORMATS))
        masked = masked.replace(shape, (value) => this.hide(kind, value));
      masked = this.maskAssignments(masked);
    }
    return this.masksKnown
      ? this.known.replaceIn(masked, isKey, (kind, value) => this.countAndMask(kind, value))
      : masked;
  }

  private maskAssignments(text: string): string {
    let [masked, copied] = ['', 0];
    for (const { 0: head, 1: name = '', 2: quote, index } of text.matchAll(ASSIGNED_NAME)) {
      if (index < copied) continue;
      const start = index + head.length;
      const collection = !quote && isSecretCollectionName(name) ? matchAt(COLLECTION, text, start) : undefined;
      if (collection) {
        [masked, copied] = [
          masked + text.slice(copied, start) + this.hideStrings(name, collection),
          start + collection.length,
        ];
        continue;
      }
      if (!isSecretFieldName(name)) continue;
      const [first, second] = valuePatterns(name, head, text.charAt(index - 1), quote).map((each) =>
        matchAt(each, text, start),
      );
      const value = first ?? second;
      const isCredentials = first !== undefined && second !== undefined;
      if (!value || (!quote && !isCredentials && PROSE_OR_CODE.test(text.slice(start - 2, start + 60)))) continue;
      if (PARSER_TOKEN.test(text.slice(Math.max(0, index - 13), index + name.length)) && !isDistinctive(value))
        continue;
      [masked, copied] = [masked + text.slice(copied, start) + this.hideNamed(name, value), start + value.length];
    }
    return masked + text.slice(copied);
  }

  private hideStrings(name: string, collection: string): string {
    return collection.replace(STRING_OR_KEY, (all, quote, value, colon) =>
      colon ? all : quote + this.hideNamed(name, value) + quote,
    );
  }

  private hideNamed(name: string, value: string): string {
    const scheme = SCHEME.exec(value)?.[0] ?? '';
    return scheme + this.hide(name, value.slice(scheme.length));
  }

  private hide(kind: string, value: string): string {
    // The key in `Bot KEY` may be repeated without its scheme.
    const secret = /^[A-Za-z]+ (\S+)$/.exec(value)?.[1] ?? value;
    if (isDistinctive(secret) && !secret.includes(MASK) && !this.known.add(kind, secret)) this.secretsOverLimit++;
    return this.countAndMask(kind, value);
  }

  private countAndMask(kind: string, value: string): string {
    if (value === '' || value === MASK) return value;
    const what = this.found.has(kind) || this.found.size < MAX_KINDS ? kind : 'others';
    const entry = this.found.get(what) ?? { what, count: 0, events: [] };
    entry.count++;
    if (this.seq && entry.events.at(-1) !== this.seq && entry.events.length < EVENTS_PER_KIND)
      entry.events.push(this.seq);
    this.found.set(what, entry);
    return MASK;
  }
}
