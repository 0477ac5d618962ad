import { readFileSync } from 'node:fs';

/** A user's file as text. An error's message completes "Cannot read FILE: ". */
export function readUtf8(path: string, { keepBom = false } = {}): string {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: keepBom }).decode(readFileSync(path));
  } catch (error) {
    const isEncoding = (error as NodeJS.ErrnoException).code === 'ERR_ENCODING_INVALID_ENCODED_DATA';
    throw isEncoding ? new Error('it is not UTF-8. Save it as UTF-8.') : error;
  }
}
