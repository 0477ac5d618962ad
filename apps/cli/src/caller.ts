// A command with --session runs in the session's process, on behalf of the terminal that typed it. So a command takes
// its streams, folder and variables from `caller()`, never from `process`, and keeps no state in a module.
import { resolve } from 'node:path';

export interface CallerStream extends NodeJS.WritableStream {
  isTTY?: boolean;
  columns?: number;
  /** Absent if the caller is this process. */
  isFile?: boolean;
}

export interface Caller extends Pick<NodeJS.Process, 'argv' | 'env' | 'cwd' | 'exitCode'> {
  stdin: NodeJS.ReadableStream & { isTTY?: boolean };
  stdout: CallerStream;
  stderr: CallerStream;
  /** Where this process finds a path of the caller's. Absent if the caller is this process. */
  locate?(path: string): string;
}

let findRemote: (() => Caller | undefined) | undefined;

export const caller = (): Caller => findRemote?.() ?? process;

export function findCallersWith(find: () => Caller | undefined): void {
  findRemote = find;
}

/** Pass each path from the command line through this before it is opened. */
export const callerPath = (path: string): string => caller().locate?.(path) ?? path;

export const absolutePath = (path: string): string => resolve(caller().cwd(), path);

/** State that lasts for one command. The function that is returned gives the current caller's. */
export function perCaller<State extends object>(create: () => State): () => State {
  const states = new WeakMap<Caller, State>();
  return () => {
    let state = states.get(caller());
    if (!state) {
      state = create();
      states.set(caller(), state);
    }
    return state;
  };
}
