import { statSync } from 'node:fs';
import { errorText, msg, type Translatable, UserError } from '@mcp-inspect/i18n';
import { readUtf8 } from '@mcp-inspect/json/node';

const MAX_CONFIG_MB = 50;

/** A config or env file that cannot be read or used. */
export class ConfigError extends UserError {}

function describeReadError(error: unknown, path: string): Translatable {
  const { code } = error as NodeJS.ErrnoException;
  if (code === 'ENOENT') return msg('config.no-such-file', 'Cannot read {path}: there is no such file.', { path });
  if (code === 'EISDIR') return msg('config.is-a-folder', 'Cannot read {path}: it is a folder.', { path });
  return msg('config.unreadable', 'Cannot read {path}: {reason}', { path, reason: errorText(error) });
}

/** A byte order mark is kept, since some hosts refuse it. */
export function readText(path: string): string {
  try {
    if (statSync(path).size > MAX_CONFIG_MB * 2 ** 20)
      throw new ConfigError(
        msg('config.too-large', 'Cannot read {path}: it is larger than {limit} MB.', { path, limit: MAX_CONFIG_MB }),
      );
    const text = readUtf8(path, { keepBom: true });
    if (text.includes('\0'))
      throw new ConfigError(
        msg('config.nul-bytes', 'Cannot read {path}: it has NUL bytes, so it may be UTF-16. Save it as UTF-8.', {
          path,
        }),
      );
    return text;
  } catch (error) {
    throw error instanceof ConfigError ? error : new ConfigError(describeReadError(error, path));
  }
}
