export const MAX_KNOWN_SECRETS = 100_000;
const MIN_LENGTH = 6;
const MAX_LENGTH = 50_000;
const HASH_BITS = 18;
/** A character is shifted out of the hash after MIN_LENGTH steps. */
const SHIFT = HASH_BITS / MIN_LENGTH;
const nextHash = (hash: number, code: number) => ((hash << SHIFT) ^ code) & (2 ** HASH_BITS - 1);

/**
 * Whether a value is unlikely to appear in other text by chance. Common words and plain numbers are not distinctive.
 */
export const isDistinctive = (value: string): boolean =>
  value.length >= MIN_LENGTH && /\D/.test(value) && (/\d/.test(value) || /^\S{20,}$/.test(value));

/** A set of secrets to search for. Unlike a regular expression, it needs only one pass for any number of secrets. */
export class KnownSecrets {
  private hasEscapable = false;
  private readonly kinds = new Map<string, string>();
  /** Maps the hash of a prefix to the lengths of the secrets with that prefix, longest first. */
  private readonly lengths = new Map<number, number[]>();
  private readonly isHashUsed = new Uint8Array(2 ** HASH_BITS);

  get size(): number {
    return this.kinds.size;
  }

  /** Returns false if the set is full. With `isCertain`, the limit does not apply. */
  add(kind: string, value: string, isCertain = false): boolean {
    if (value.length < MIN_LENGTH || value.length > MAX_LENGTH || this.kinds.has(value)) return true;
    if (this.size >= MAX_KNOWN_SECRETS && !isCertain) return false;
    // Copy the string, because a substring would keep the whole event's text in memory.
    this.kinds.set(structuredClone(value), kind);
    this.hasEscapable ||= /["\\/\p{Cc}]/u.test(value);
    let hash = 0;
    for (let at = 0; at < MIN_LENGTH; at++) hash = nextHash(hash, value.charCodeAt(at));
    this.isHashUsed[hash] = 1;
    const lengths = new Set(this.lengths.get(hash)).add(value.length);
    this.lengths.set(
      hash,
      [...lengths].sort((a, b) => b - a),
    );
    return true;
  }

  /** Whether the text may contain a secret, including one written with JSON escapes such as `\n`. */
  mayBeIn(text: string): boolean {
    return (this.hasEscapable && text.includes('\\')) || this.find(text, 0) !== undefined;
  }

  /** A common word is replaced only as a whole word, and not in a key, so that frames keep their structure. */
  replaceIn(text: string, isKey: boolean, hide: (kind: string, value: string) => string): string {
    let [replaced, copied] = ['', 0];
    for (let found = this.find(text, 0); found; ) {
      const { at, value } = found;
      const end = at + value.length;
      const isInWord = /[a-z\d]/i.test(text.charAt(at - 1) + text.charAt(end));
      const shouldReplace = !/^([a-z]+|\d+)$/i.test(value) || isDistinctive(value) || !(isKey || isInWord);
      if (shouldReplace)
        [replaced, copied] = [replaced + text.slice(copied, at) + hide(this.kinds.get(value) ?? '', value), end];
      found = this.find(text, shouldReplace ? end : at + 1);
    }
    return replaced + text.slice(copied);
  }

  private find(text: string, from: number): { at: number; value: string } | undefined {
    const { isHashUsed } = this;
    for (let end = from, hash = 0; end < text.length; end++) {
      hash = nextHash(hash, text.charCodeAt(end));
      const at = end + 1 - MIN_LENGTH;
      if (isHashUsed[hash] === 0 || at < from) continue;
      for (const length of this.lengths.get(hash) ?? []) {
        const value = text.slice(at, at + length);
        if (this.kinds.has(value)) return { at, value };
      }
    }
    return undefined;
  }
}
