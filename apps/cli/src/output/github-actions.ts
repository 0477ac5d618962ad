// The runner of GitHub Actions obeys a line of output that starts with `::` or holds `##[`, whoever wrote it.

import { unicodeEscape } from '@mcp-inspect/json';
import { caller } from '../caller.ts';

export const inGithubActions = (): boolean => caller().env.GITHUB_ACTIONS === 'true';

const COMMAND_START = /(?:^|[\r\n])(?:[^\S\r\n]|\x85)*::|##\[/g;
const UNFINISHED_START = /^[\s\x85]*(:?)$/;

/**
 * Returns a function for the pieces of one stream, which spoils each command by escaping the last character of its
 * start. It is a JSON escape, so JSON keeps its value. A start may be split over several pieces.
 */
export function commandEscaper(): (piece: string) => string {
  // As much of the current line as decides whether the next piece completes a start.
  let before = '';
  return (piece) => {
    const text = (before + piece).replace(
      COMMAND_START,
      (start) => start.slice(0, -1) + unicodeEscape(start.slice(-1)),
    );
    const escaped = text.slice(before.length);
    const line = text.slice(Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r')) + 1);
    before = UNFINISHED_START.exec(line)?.[1] ?? `_${line.slice(-2)}`;
    return escaped;
  };
}
