import { statSync } from 'node:fs';
import { readUtf8 } from '@mcp-inspect/json/node/read-utf8';

const MAX_CONFIG_MB = 50;

/** What stands between a config and its server, in words for the user. */
export class ConfigError extends Error {}

function reasonOf({ code, message }: NodeJS.ErrnoException): string {
  return code === 'ENOENT' ? 'there is no such file.' : code === 'EISDIR' ? 'it is a folder.' : message;
}

/** A byte order mark is kept, since some hosts refuse it. */
export function readText(path: string): string {
  try {
    if (statSync(path).size > MAX_CONFIG_MB * 2 ** 20) throw new Error(`it is larger than ${MAX_CONFIG_MB} MB.`);
    const text = readUtf8(path, { keepBom: true });
    if (text.includes('\0')) throw new Error('it holds NUL bytes, as UTF-16 does. Save it as UTF-8.');
    return text;
  } catch (error) {
    throw new ConfigError(`Cannot read ${path}: ${reasonOf(error as Error)}`);
  }
}
