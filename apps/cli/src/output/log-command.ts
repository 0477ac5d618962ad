import { shellCommand } from '@mcp-inspect/protocol';
import type { OutputOptions } from './bounds.ts';

/** The `log` command that reads what this command records. Undefined if it records nothing. */
export function logCommand({ session, trace }: OutputOptions, ...words: (string | number)[]): string | undefined {
  const source = session === undefined ? trace && [trace.replace(/^-/, './-')] : ['--session', session];
  return source ? shellCommand(['mcp-inspect', 'log', ...source, ...words.map(String)], process.platform) : undefined;
}
