import { statSync } from 'node:fs';
import { errorText, msg } from '@mcp-inspect/i18n';
import { readUtf8 } from '@mcp-inspect/json/node';
import { writeFileSync } from 'atomically';
import { EMPTY_FILE } from '../edit.ts';
import { CallsFileError, parseCallsFile } from '../file.ts';

const MAX_BYTES = 10_000_000;
const MAX_MB = MAX_BYTES / 1e6;

/** Undefined if there is no such file. A byte order mark is kept, so that it is written back. */
export function readCallsText(path: string): string | undefined {
  try {
    if (statSync(path).size > MAX_BYTES)
      throw new CallsFileError(
        msg('calls-file.too-large', 'Cannot read {path}: it is larger than {limit} MB.', { path, limit: MAX_MB }),
      );
    return readUtf8(path, { keepBom: true });
  } catch (error) {
    if (error instanceof CallsFileError) throw error;
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw new CallsFileError(
      msg('calls-file.unreadable', 'Cannot read {path}: {reason}', { path, reason: errorText(error) }),
    );
  }
}

/** The file's text. If the file is missing or blank, the text of a file with no calls. */
export function readCallsTextOrEmpty(path: string): string {
  const text = readCallsText(path);
  return text?.trim() ? text : EMPTY_FILE;
}

/** Reads the file again first, to keep the user's own edits, and writes only text that parses. */
export function changeCallsFile(path: string, change: (text: string) => string): void {
  const text = change(readCallsTextOrEmpty(path));
  if (Buffer.byteLength(text) > MAX_BYTES)
    throw new CallsFileError(
      msg('calls-file.would-be-too-large', 'Not saved: with this call the file would be larger than {limit} MB.', {
        limit: MAX_MB,
      }),
    );
  parseCallsFile(text);
  try {
    writeFileSync(path, text, { timeout: 200 });
  } catch (error) {
    throw new CallsFileError(
      msg('calls-file.unwritable', 'Cannot write {path}: {reason}', { path, reason: errorText(error) }),
    );
  }
}
