import { msg, type Translatable } from '@mcp-inspect/i18n';
import { isValidHttpUrl, REVISIONS, type Target } from '@mcp-inspect/protocol';
import { findOAuthProblem } from './auth/check-settings.ts';
import { findPemProblem } from './http/pem-file.ts';

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;

/** Checks a target before anything is started. Returns the first problem, or undefined if there is none. */
export function findTargetProblem(target: Target): Translatable | undefined {
  const { protocol, timeoutMs } = target;
  if (protocol !== undefined && !['legacy', ...REVISIONS].includes(protocol)) {
    return msg('target.unknown-protocol', 'Unknown protocol version {protocol}. Use one of these: {known}.', {
      protocol: JSON.stringify(protocol),
      known: ['auto', 'legacy', ...REVISIONS].join(', '),
    });
  }
  if (timeoutMs !== undefined && !(Number.isInteger(timeoutMs) && timeoutMs >= 0 && timeoutMs < 2 ** 31)) {
    return msg('target.invalid-timeout', 'The timeout must be a whole number of milliseconds, or 0 for no timeout.');
  }
  if (!('url' in target)) {
    if (!target.command) return msg('target.empty-command', 'The command is empty.');
    const texts = [target.command, ...target.args, ...Object.entries(target.env).flat(), target.cwd ?? ''];
    const hasNul = texts.some((text) => text.includes('\0'));
    return hasNul ? msg('target.nul-character', 'A command cannot contain a NUL character.') : undefined;
  }
  if (!isValidHttpUrl(target.url))
    return msg('target.invalid-url', 'The URL must be a whole http:// or https:// address.');
  for (const [name, value] of target.headers) {
    if (!HEADER_NAME.test(name)) {
      return msg('target.invalid-header-name', '{name} is not a valid header name.', { name: JSON.stringify(name) });
    }
    if (/(?!\t)\p{Cc}/u.test(value)) {
      return msg(
        'target.invalid-header-value',
        'The value of the header {name} contains a line break or a control character.',
        { name },
      );
    }
  }
  return findPemProblem(target.ca, 'CERTIFICATE') ?? findOAuthProblem(target.oauth);
}
