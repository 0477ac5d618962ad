import { REVISIONS } from '@mcp-inspect/protocol/spec';
import { isWholeUrl, type Target } from '@mcp-inspect/protocol/target';
import { findOAuthProblem } from './auth/check-settings.ts';
import { findPemProblem } from './http/pem-file.ts';

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;

/** What is wrong with a target before anything is started, if anything. */
export function findTargetProblem(target: Target): string | undefined {
  const { protocol, timeoutMs } = target;
  if (protocol !== undefined && !['legacy', ...REVISIONS].includes(protocol)) {
    return `Unknown protocol revision ${JSON.stringify(protocol)}. Use auto, legacy, ${REVISIONS.join(', ')}.`;
  }
  if (timeoutMs !== undefined && !(Number.isInteger(timeoutMs) && timeoutMs > 0 && timeoutMs < 2 ** 31)) {
    return 'The timeout must be a whole number of milliseconds, above 0.';
  }
  if (!('url' in target)) {
    if (!target.command) return 'The command is empty.';
    const texts = [target.command, ...target.args, ...Object.entries(target.env).flat(), target.cwd ?? ''];
    return texts.some((text) => text.includes('\0')) ? 'A command cannot hold a NUL character.' : undefined;
  }
  if (!isWholeUrl(target.url)) return 'The URL must be a whole http:// or https:// address.';
  for (const [name, value] of target.headers) {
    if (!HEADER_NAME.test(name)) return `${JSON.stringify(name)} cannot be a header's name.`;
    if (/(?!\t)\p{Cc}/u.test(value))
      return `The value of the header ${name} holds a line break or a control character.`;
  }
  return findPemProblem(target.ca, 'CERTIFICATE') ?? findOAuthProblem(target.oauth);
}
