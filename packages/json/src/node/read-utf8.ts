import { readFileSync } from 'node:fs';

/** How a shell names the pipe behind `|` or `<(…)`. */
const PIPE = /^\/(dev\/stdin$|dev\/fd\/|proc\/self\/fd\/)/;
const piped = new Map<string, Buffer>();

/** A pipe gives its bytes only once, and a command may look at its target twice. */
function readBytes(path: string): Buffer {
  const bytes = piped.get(path) ?? readFileSync(path);
  if (PIPE.test(path)) piped.set(path, bytes);
  return bytes;
}

/** A user's file as text. An error's message completes "Cannot read FILE: ". */
export function readUtf8(path: string, { keepBom = false } = {}): string {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: keepBom }).decode(readBytes(path));
  } catch (error) {
    const isEncoding = (error as NodeJS.ErrnoException).code === 'ERR_ENCODING_INVALID_ENCODED_DATA';
    throw isEncoding ? new Error('it is not UTF-8. Save it as UTF-8.') : error;
  }
}
