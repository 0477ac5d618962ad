import { statSync } from 'node:fs';
import { readUtf8 } from '@mcp-inspect/json/node/read-utf8';
import { writeFileSync } from 'atomically';
import { EMPTY_FILE } from '../edit.ts';
import { CallsFileError, parseCallsFile } from '../file.ts';

const MAX_BYTES = 10_000_000;
const TOO_LARGE = `is larger than ${MAX_BYTES / 1e6} MB`;

/** Undefined if there is no such file. A byte order mark is kept, so that it is written back. */
export function readCallsText(path: string): string | undefined {
  try {
    if (statSync(path).size > MAX_BYTES) throw new Error(`it ${TOO_LARGE}.`);
    return readUtf8(path, { keepBom: true });
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT') return undefined;
    throw new CallsFileError(`Cannot read ${path}: ${message}`);
  }
}

/** The file's text, or that of a new one if it is missing or blank. */
export function readOrStart(path: string): string {
  const text = readCallsText(path);
  return text?.trim() ? text : EMPTY_FILE;
}

/** Reads afresh, so that edits made by hand stay, and writes only what can be read again. */
export function changeCallsFile(path: string, change: (text: string) => string): void {
  const text = change(readOrStart(path));
  if (Buffer.byteLength(text) > MAX_BYTES) throw new CallsFileError(`Not saved: with this call the file ${TOO_LARGE}.`);
  parseCallsFile(text);
  try {
    writeFileSync(path, text, { timeout: 200 });
  } catch (error) {
    throw new CallsFileError(`Cannot write ${path}: ${(error as Error).message}`);
  }
}
