import type { HeaderList } from './events.ts';

export interface CommandTarget {
  command: string;
  args: string[];
  env: Record<string, string>;
  cwd?: string;
}

export interface UrlTarget {
  url: string;
  headers: HeaderList;
  /** Detected when absent. */
  transport?: 'http' | 'sse';
}

/** A server, and how to speak to it. */
export type Target = (CommandTarget | UrlTarget) & {
  /** Negotiated when absent. */
  protocol?: string;
  timeoutMs?: number;
};

export const isUrl = (text: string): boolean => /^https?:\/\//i.test(text);

/** One word of a POSIX shell command. */
export const shellWord = (word: string): string =>
  /^[\p{L}\p{N}_@%+=:,./-]+$/u.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;

export function describeTarget(target: Target): string {
  return 'url' in target ? target.url : [target.command, ...target.args].map(shellWord).join(' ');
}
