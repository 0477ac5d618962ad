import { readFileSync } from 'node:fs';
import { errorText, msg, type Translatable, UserError } from '@mcp-inspect/i18n';
import { findUtf16Problem } from '@mcp-inspect/json/node';

/** Reads the PEM blocks of one kind from a file, with LF line endings. Throws a UserError if there are none. */
export function readPemBlocks(path: string, kind: 'CERTIFICATE' | 'PRIVATE KEY'): string[] {
  let text: string;
  try {
    // Not readUtf8: the comments between the blocks may be in any encoding.
    const bytes = readFileSync(path);
    const problem = findUtf16Problem(bytes);
    if (problem) throw new UserError(problem);
    text = bytes.toString();
  } catch (error) {
    throw new UserError(msg('pem.unreadable', 'Cannot read {path}: {error}', { path, error: errorText(error) }));
  }
  const blocks = text.match(new RegExp(`-----BEGIN ((?:RSA |EC )?${kind})-----[^-]+-----END \\1-----`, 'g'));
  if (blocks) return blocks.map((block) => `${block.split(/\s*[\r\n]\s*/).join('\n')}\n`);
  throw new UserError(
    msg('pem.no-block', '{path} has no "-----BEGIN {kind}-----" block. It must be unencrypted PEM, saved as UTF-8.', {
      path,
      kind,
    }),
  );
}

export function findPemProblem(
  path: string | undefined,
  kind: 'CERTIFICATE' | 'PRIVATE KEY',
): Translatable | undefined {
  try {
    if (path) readPemBlocks(path, kind);
    return undefined;
  } catch (error) {
    return errorText(error);
  }
}
