// Python's Rich wraps a log record, perhaps inside a secret or between a secret and its name.
import { isDistinctive } from './known-secrets.ts';
import { SecretMasker } from './secret-masker.ts';

const PLACE = / \S{1,100}\.py:\d+$/;
/** Rich leaves the column of the time empty on all but the first line. */
const CONTINUATION = /^ {20}/;
const MAX_RECORD_LENGTH = 4000;

/** A record so far with its next line, as they were before wrapping. Only a word that fills the whole column is cut. */
export function joinWrapped(before: string, line: string): string {
  const start = before.replace(PLACE, '').trimEnd();
  return start + (/\S{30}$/.test(start) ? '' : ' ') + line.trim();
}

/** Finds, line by line, the piece of a secret that starts a wrapped line, where nothing else shows what it is. */
export class WrappedSecrets {
  private readonly masker = new SecretMasker();
  private record = '';

  pieceIn(line: string): string | undefined {
    const isWrapped = CONTINUATION.test(line) && line.length < MAX_RECORD_LENGTH;
    this.record = (isWrapped ? joinWrapped(this.record, line) : line).slice(-MAX_RECORD_LENGTH);
    const piece = isWrapped ? /^\s+["']?([\w.~+/=%-]+)/.exec(line)?.[1] : undefined;
    if (!piece || !isDistinctive(piece)) return undefined;
    const timesIn = (text: string) => text.split(piece).length;
    return timesIn(this.masker.mask(this.record)) < timesIn(this.record) ? piece : undefined;
  }
}
