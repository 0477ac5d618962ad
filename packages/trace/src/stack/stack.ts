export type StackLanguage = 'python' | 'node' | 'go' | 'jvm' | 'rust' | 'dotnet';

export interface StackFrame {
  /** The function's name. */
  name?: string;
  file?: string;
  line?: number;
  /** The line of source, if the runtime printed it. */
  code?: string;
  /** Not in a library or the runtime. This is judged by the path or, in Java, by the package. */
  isOwn: boolean;
}

export interface StackError {
  /** The error's type and message. It may have several lines. */
  message: string;
  /** Innermost first. */
  frames: StackFrame[];
}

export interface Stack {
  language: StackLanguage;
  /** The outermost error, then its causes or the members of its group. */
  errors: StackError[];
  /** The index of the error to read first. */
  main: number;
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: colour codes start with ESC
const COLOUR = /\x1b\[[\d;]*m/g;
const MAX_READ_LENGTH = 2000;

export const withoutColour = (text: string): string => text.replace(COLOUR, '');

/** The part of a line that the parsers read. It is short, so that no pattern can take long. */
export const readablePart = (text: string): string => withoutColour(text.slice(0, MAX_READ_LENGTH)).trimEnd();

export const mainError = ({ errors, main }: Stack): StackError => errors[main] as StackError;

export const firstLineOf = ({ message }: StackError): string => message.split('\n', 1)[0] ?? '';

/** The innermost frame in the server's own code, or else the innermost one that has a file. */
export function throwingFrame({ frames }: StackError): StackFrame | undefined {
  const located = frames.filter(({ file, line }) => file && line);
  return located.find(({ isOwn }) => isOwn) ?? located[0];
}

export const locationOf = ({ file = '', line }: Pick<StackFrame, 'file' | 'line'>): string =>
  line ? `${file}:${line}` : file;
