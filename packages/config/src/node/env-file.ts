import { parse } from 'dotenv';
import { ConfigError, readText } from './text-file.ts';

/** dotenv passes over a line that it cannot read, and the server would then fail for want of that variable. */
export function readEnvFile(path: string): Record<string, string> {
  const text = readText(path).replace(/^\uFEFF/, '');
  const variables = parse(text);
  const multiline = Object.values(variables).filter((value) => value.includes('\n'));
  const isInValue = (line: string) =>
    multiline.some((value) => value.includes(line.trim().replace(/["'`]\s*(#.*)?$/, '')));
  const isRead = (line: string) => /^\s*(#|$)/.test(line) || Object.keys(parse(line)).length > 0 || isInValue(line);
  const unread = text.split(/\r\n?|\n/).findIndex((line) => !isRead(line));
  if (unread >= 0) throw new ConfigError(`${path}, line ${unread + 1}: expected NAME=value, or a comment after #.`);
  return variables;
}
