// What a terminal and a session's process say to each other: one JSON value a line, after the record's two secrets.
import type { Socket } from 'node:net';
import type { Language } from '@mcp-inspect/i18n/languages';

export const MAX_REQUEST_LENGTH = 200_000_000;

export interface StreamFacts {
  isTTY?: boolean;
  columns?: number;
  isFile?: boolean;
}

export interface CallerFacts {
  argv: string[];
  cwd: string;
  env: Record<string, string | undefined>;
  language: { name: Language; isGiven: boolean };
  streams: Record<'stdin' | 'stdout' | 'stderr', StreamFacts>;
  /** What the caller read from paths that only it can open, such as /dev/stdin, in base64. */
  pipes: Record<string, string>;
}

/** What a session's process does with a terminal's streams: a command, `session start` or `session restart`. */
export type Task = 'run' | 'start' | 'restart';

/** `status` and `stop` stay the same in every release that writes this version of the record. */
export type Request = { do: 'status' | 'stop' } | ({ do: Task } & CallerFacts);

export interface SessionStatus {
  name: string;
  state: 'connecting' | 'ready' | 'failed' | 'closed' | 'waiting';
  /** With its secrets masked. */
  target: string;
  revision?: string;
  watch: boolean;
  /** False for a session that was opened in the page. */
  background: boolean;
  /** Absent if it never ends by itself. */
  idleMs?: number;
  pid: number;
  version: string;
  cwd: string;
  trace: string;
  link: string;
}

export interface Reply {
  stdout?: string;
  stderr?: string;
  /** The command asks the user something, so the caller is to send what is typed. */
  wantsStdin?: true;
  status?: SessionStatus;
  exit?: number;
}

/** `null` is the end of the input. */
export type Input = { stdin: string | null };

export const isOwnDescriptor = (path: string): boolean =>
  /^\/(dev\/(std(in|out|err)|fd\/\d+)|proc\/self\/.*)$/.test(path);

export function sendJson(socket: Socket, json: string): void {
  if (socket.writable) socket.write(`${json}\n`);
}

export function sendLine(socket: Socket, message: Reply | Input | string): void {
  sendJson(socket, JSON.stringify(message));
}

/** Closes the socket at a line that is not JSON, or is longer than `maxLength()`. */
export function readLines(socket: Socket, maxLength: () => number, onMessage: (message: unknown) => void): void {
  let start = '';
  socket.setEncoding('utf8').on('data', (chunk: string) => {
    const pieces = chunk.split('\n');
    for (const [at, piece] of pieces.entries()) {
      start += piece;
      if (start.length > maxLength()) socket.destroy();
      if (socket.destroyed || at === pieces.length - 1) return;
      let message: unknown;
      try {
        message = JSON.parse(start);
      } catch {
        socket.destroy();
        return;
      }
      start = '';
      onMessage(message);
    }
  });
}
