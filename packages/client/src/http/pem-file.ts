import { readFileSync } from 'node:fs';

/** The PEM blocks of one kind in a file, with plain line ends. Throws with what to tell the user. */
export function readPemBlocks(path: string, kind: 'CERTIFICATE' | 'PRIVATE KEY'): string[] {
  let text: string;
  try {
    text = readFileSync(path, 'utf8');
  } catch (error) {
    throw new Error(`Cannot read ${path}: ${(error as Error).message}`);
  }
  const blocks = text.match(new RegExp(`-----BEGIN ((?:RSA |EC )?${kind})-----[^-]+-----END \\1-----`, 'g'));
  if (blocks) return blocks.map((block) => `${block.split(/\s*[\r\n]\s*/).join('\n')}\n`);
  throw new Error(`${path} has no "-----BEGIN ${kind}-----" block. It must be unencrypted PEM, saved as UTF-8.`);
}

export function findPemProblem(path: string | undefined, kind: 'CERTIFICATE' | 'PRIVATE KEY'): string | undefined {
  try {
    if (path) readPemBlocks(path, kind);
    return undefined;
  } catch (error) {
    return (error as Error).message;
  }
}
