import { readFileSync } from 'node:fs';
import { msg, UserError } from '@mcp-inspect/i18n';

/** A user's file as text. The errors do not name the file, so the caller must. */
export function readUtf8(path: string, { keepBom = false } = {}): string {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: keepBom }).decode(readFileSync(path));
  } catch (error) {
    const isEncoding = (error as NodeJS.ErrnoException).code === 'ERR_ENCODING_INVALID_ENCODED_DATA';
    throw isEncoding ? new UserError(msg('file.not-utf8', 'The file is not UTF-8. Save it as UTF-8.')) : error;
  }
}
