import { msg } from '@mcp-inspect/i18n';
import { decodeUnicodeEscapes } from '@mcp-inspect/trace';
import { error, warning } from './problem.ts';
import { HOST_PROFILES, type HostProfile } from './profiles.ts';
import type { AppProblem } from './report.ts';

/** A host counts characters after it has read Python's escapes. */
export const lengthForHost = (reply: string): number => decodeUnicodeEscapes(reply).length;

/** An error if the profile's host gives a view no such result, and a warning if another host does not. */
export function longResultProblem(length: number, profile: HostProfile): AppProblem | undefined {
  const { host = '', maxResultLength: max = 0 } = HOST_PROFILES.claude;
  if (length <= max) return undefined;
  return (profile.maxResultLength ? error : warning)(
    msg(
      'app.long-result',
      'The result has {length, number} characters. {host} is reported to give a view no result above about {max, number}.',
      { length, host, max },
    ),
    msg(
      'app.fix-long-result',
      'Return a short result, and let the view fetch the rest in parts, from a tool whose visibility is ["app"].',
    ),
  );
}
