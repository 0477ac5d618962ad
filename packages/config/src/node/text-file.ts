import { readFileSync, statSync } from 'node:fs';

const MAX_CONFIG_MB = 50;

/** What stands between a config and its server, in words for the user. */
export class ConfigError extends Error {}

function reasonOf({ code, message }: NodeJS.ErrnoException): string {
  if (code === 'ERR_ENCODING_INVALID_ENCODED_DATA') return 'it is not UTF-8. Save it as UTF-8.';
  return code === 'ENOENT' ? 'there is no such file.' : code === 'EISDIR' ? 'it is a folder.' : message;
}

/** A byte order mark is kept, since some hosts refuse it. */
export function readText(path: string): string {
  try {
    if (statSync(path).size > MAX_CONFIG_MB * 2 ** 20) throw new Error(`it is larger than ${MAX_CONFIG_MB} MB.`);
    const text = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(readFileSync(path));
    if (text.includes('\0')) throw new Error('it holds NUL bytes, as UTF-16 does. Save it as UTF-8.');
    return text;
  } catch (error) {
    throw new ConfigError(`Cannot read ${path}: ${reasonOf(error as Error)}`);
  }
}
