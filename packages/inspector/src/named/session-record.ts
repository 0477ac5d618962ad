// Each named session has a small file in the state folder, by which a terminal finds it. `call --session` reads it
// before anything else is loaded, so this file imports nearly nothing.
import { readFileSync } from 'node:fs';
import type { StateFolder } from '../state/state-folder.ts';

export { StateFolder } from '../state/state-folder.ts';

export const RECORD_FORMAT = { format: 'mcp-inspect-session', version: 1 };
export const MAX_NAME_LENGTH = 40;

export interface SessionRecord {
  /** The version of mcp-inspect that runs the session. */
  release: string;
  pid: number;
  /** On 127.0.0.1. */
  port: number;
  /** What a caller says first. */
  token: string;
  /** What the session says back. Until then the caller sends nothing else, since another program may have the port now. */
  proof: string;
}

export type RecordProblem = 'bad-name' | 'missing' | 'damaged' | 'other-format' | 'ended';
export type FoundRecord = { record: SessionRecord; problem?: undefined } | { problem: RecordProblem };

/** The short pattern is tried first, because the other takes long to compile. */
export const isSessionName = (name: string): boolean =>
  name.length <= MAX_NAME_LENGTH && (/^[a-z\d][\w.-]*$/i.test(name) || isNameInAnyScript(name));

const isNameInAnyScript = (name: string) => /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_.-]*$/u.test(name);

/** The prefix keeps a name such as `con` from being a device on Windows. */
export const recordPath = (folder: StateFolder, name: string): string =>
  folder.path('sessions', `session-${name}.json`);

export function parseRecord(text: string): FoundRecord {
  try {
    const { format, version, release, pid, port, token, proof } = JSON.parse(text);
    if (format !== RECORD_FORMAT.format) return { problem: 'damaged' };
    if (version !== RECORD_FORMAT.version) return { problem: 'other-format' };
    const hasTexts = [release, token, proof].every((each) => typeof each === 'string' && each);
    const hasNumbers = [pid, port].every((each) => Number.isInteger(each) && each > 0) && port < 2 ** 16;
    return hasTexts && hasNumbers ? { record: { release, pid, port, token, proof } } : { problem: 'damaged' };
  } catch {
    return { problem: 'damaged' };
  }
}

function isRunning(folder: StateFolder, pid: number): boolean {
  try {
    // Signal 0 only asks whether the process exists. If it is refused, the id now belongs to another user.
    return folder.owner.kill(pid, 0);
  } catch {
    return false;
  }
}

export function readRecord(folder: StateFolder, name: string): FoundRecord {
  if (!isSessionName(name)) return { problem: 'bad-name' };
  try {
    const found = parseRecord(readFileSync(recordPath(folder, name), 'utf8'));
    return found.problem || isRunning(folder, found.record.pid) ? found : { problem: 'ended' };
  } catch (error) {
    return { problem: (error as NodeJS.ErrnoException).code === 'ENOENT' ? 'missing' : 'damaged' };
  }
}
