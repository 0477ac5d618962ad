import { endOfToken, parsePlain, skipSpace } from '@mcp-inspect/json';
import { MASK } from '@mcp-inspect/protocol';
import type { MaskedSecret } from '@mcp-inspect/trace';
import { ASSIGNED_NAME, HINT, NAMES_NEXT, namesSecret, SHAPES } from './secret-patterns.ts';

/** How many levels of JSON nested in strings are parsed. Deeper text is searched as plain text. */
const MAX_LAYERS = 5;
const MAX_REMEMBERED = 1000;
const MAX_KINDS = 100;
const EVENTS_PER_KIND = 5;
const SCHEME = /^(?:Bearer|Basic|DPoP|Token) /i;
const BARE_VALUE = /(?:(?:Bearer|Basic|DPoP|Token) )?[^\s"'\\&,;(){}<>，。]{1,8000}/iy;
const COOKIES = /[^\s"'\\,;]{1,8000}(?:; [^\s"'\\,;]{1,8000}){0,100}/y;
const QUOTED_VALUE: Record<string, RegExp> = { '"': /(?:[^"\\\n]|\\.){1,8000}/y, "'": /(?:[^'\\\n]|\\.){1,8000}/y };
/** Between quotes that are themselves escaped. */
const NESTED_VALUE = /[^"'\\\n]{1,8000}/y;
/** `token: the one from the login page`, or `token = read_token()`. */
const PROSE_OR_CODE = /^: (?![Bb]earer|[Bb]asic|Token)[A-Z]?[a-z]{1,12} [a-zA-Z]+(?![\w=:])|^..[\w.]+\(/;

/** Whether a value is safe to mask everywhere. Masking a common word or number would damage other text. */
const isDistinctive = (value: string) =>
  value.length >= 6 && value.length <= 2000 && /\D/.test(value) && (/\d/.test(value) || /^\S{20,}$/.test(value));

/** Replaces likely secrets with MASK and leaves every other character as it was. */
export class SecretMasker {
  /** The event that is being masked, for the report. */
  seq = 0;
  private found = new Map<string, MaskedSecret>();
  private readonly kindByValue = new Map<string, string>();
  private knownValues?: RegExp;

  /** Returns what was masked so far, without the values, and starts counting afresh. */
  takeReport(): MaskedSecret[] {
    const report = [...this.found.values()];
    this.found = new Map();
    return report;
  }

  /** Adds a secret that was recognized by its context, for `maskKnownValues`. */
  remember(kind: string, value: string): void {
    if (!this.kindByValue.has(value)) this.kindByValue.set(value, kind);
  }

  /** From now on, the secrets seen so far are masked wherever else they appear. True if there are any. */
  maskKnownValues(): boolean {
    const values = [...this.kindByValue.keys()].sort((a, b) => b.length - a.length);
    const escaped = values.map((value) => value.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
    this.knownValues = values.length > 0 ? new RegExp(escaped.join('|'), 'g') : undefined;
    return values.length > 0;
  }

  /** JSON stays JSON, with the same digits, order and spacing. */
  mask(text: string, layer = 0): string {
    if (text.length < 6) return text;
    const mayHoldSecret =
      HINT.test(text) || text.includes('\\u') || (this.knownValues && text.search(this.knownValues) !== -1);
    if (!mayHoldSecret && !(this.knownValues && text.includes('\\'))) return text;
    const isJson = layer < MAX_LAYERS && /^\s*[[{]/.test(text) && parsePlain(text) !== undefined;
    return isJson ? this.maskJson(text, layer) : this.maskPlain(text);
  }

  private maskJson(text: string, layer: number): string {
    let [masked, copied] = ['', 0];
    /** The key before this value, or the name that a `{"name", "value"}` pair gave. */
    let name = '';
    let lastString = '';
    /** The key of the list that this value is in. */
    let listName = '';
    for (let at = skipSpace(text, 0), end = 0; at < text.length; at = skipSpace(text, end)) {
      end = endOfToken(text, at);
      const first = text.charAt(at);
      if (first === ':') continue;
      if (first === '"' || (/\d/.test(first) && /pass|pwd|密码|(api|secret).?key$/i.test(name))) {
        const value: string = first === '"' ? JSON.parse(text.slice(at, end)) : text.slice(at, end);
        const isKey = text[skipSpace(text, end)] === ':';
        const replacement = !isKey && namesSecret(name) ? this.hideNamed(name, value) : this.mask(value, layer + 1);
        if (replacement !== value)
          [masked, copied] = [masked + text.slice(copied, at) + JSON.stringify(replacement), end];
        name = !isKey ? '' : /^value$/i.test(value) ? lastString : value;
        if (!isKey) lastString = value;
      } else {
        if (first !== ',') [listName, lastString] = [first === '[' ? name : '', first === '{' ? name : ''];
        name = first === ',' && NAMES_NEXT.test(lastString) ? lastString : listName;
      }
    }
    return masked + text.slice(copied);
  }

  private maskPlain(text: string): string {
    let masked = text;
    if (HINT.test(text)) {
      for (const [kind, shape] of Object.entries(SHAPES))
        masked = masked.replace(shape, (value) => this.hide(kind, value));
      masked = this.maskAssignments(masked);
    }
    return this.knownValues
      ? masked.replace(this.knownValues, (value) => this.hide(this.kindByValue.get(value) ?? '', value))
      : masked;
  }

  private maskAssignments(text: string): string {
    let [masked, copied] = ['', 0];
    for (const { 0: head, 1: name = '', 2: quote, index } of text.matchAll(ASSIGNED_NAME)) {
      if (index < copied || !namesSecret(name)) continue;
      const bare = /cookies?$/i.test(name) ? COOKIES : BARE_VALUE;
      const pattern = quote ? (QUOTED_VALUE[quote.replace('b', '')] ?? NESTED_VALUE) : bare;
      const start = index + head.length;
      pattern.lastIndex = start;
      const value = pattern.exec(text)?.[0];
      if (!value || (!quote && PROSE_OR_CODE.test(text.slice(start - 2, start + 60)))) continue;
      [masked, copied] = [masked + text.slice(copied, start) + this.hideNamed(name, value), start + value.length];
    }
    return masked + text.slice(copied);
  }

  private hideNamed(name: string, value: string): string {
    const scheme = SCHEME.exec(value)?.[0] ?? '';
    return scheme + this.hide(name, value.slice(scheme.length));
  }

  private hide(kind: string, value: string): string {
    if (value === '' || value === MASK) return value;
    if (isDistinctive(value) && !value.includes(MASK) && this.kindByValue.size < MAX_REMEMBERED)
      this.remember(kind, value);
    const what = this.found.has(kind) || this.found.size < MAX_KINDS ? kind : 'others';
    const entry = this.found.get(what) ?? { what, count: 0, events: [] };
    entry.count++;
    if (this.seq && entry.events.at(-1) !== this.seq && entry.events.length < EVENTS_PER_KIND)
      entry.events.push(this.seq);
    this.found.set(what, entry);
    return MASK;
  }
}
