import { readFileSync } from 'node:fs';
import { msg, type Translatable, UserError } from '@mcp-inspect/i18n';

/** What to do about a file that starts with the byte order mark of UTF-16. Undefined for any other file. */
export function findUtf16Problem(start: Buffer): Translatable | undefined {
  if (!['fffe', 'feff'].includes(start.toString('hex', 0, 2))) return undefined;
  return msg(
    'file.utf16',
    'The file is UTF-16, which is what > writes in PowerShell 5. Save it as UTF-8: in Notepad, choose Save As, and set Encoding to UTF-8.',
  );
}

/** A user's file as text. The errors do not name the file, so the caller must. */
export function readUtf8(path: string, { keepBom = false } = {}): string {
  const bytes = readFileSync(path);
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: keepBom }).decode(bytes);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_ENCODING_INVALID_ENCODED_DATA') throw error;
    throw new UserError(findUtf16Problem(bytes) ?? msg('file.not-utf8', 'The file is not UTF-8. Save it as UTF-8.'));
  }
}
