import { msg } from '@mcp-inspect/i18n';
import { parse } from 'dotenv';
import { ConfigError, readText } from './text-file.ts';

/** Refuses a line that dotenv would silently skip, because the server would then lack that variable. */
export function readEnvFile(path: string): Record<string, string> {
  const text = readText(path).replace(/^\uFEFF/, '');
  const variables = parse(text);
  const multiline = Object.values(variables).filter((value) => value.includes('\n'));
  const isInValue = (line: string) =>
    multiline.some((value) => value.includes(line.trim().replace(/["'`]\s*(#.*)?$/, '')));
  const isRead = (line: string) => /^\s*(#|$)/.test(line) || Object.keys(parse(line)).length > 0 || isInValue(line);
  const unread = text.split(/\r\n?|\n/).findIndex((line) => !isRead(line));
  if (unread >= 0)
    throw new ConfigError(
      msg('config.bad-env-line', '{path}, line {line}: expected NAME=value, or a comment after #.', {
        path,
        line: unread + 1,
      }),
    );
  return variables;
}
