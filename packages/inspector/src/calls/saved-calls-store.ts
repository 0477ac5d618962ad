import { watchFile } from 'node:fs';
import { join } from 'node:path';
import { FILE_NAME, parseCallsFile, type SavedCall } from '@mcp-inspect/calls';
import { changeCallsFile, readCallsTextOrEmpty } from '@mcp-inspect/calls/node';
import { errorText } from '@mcp-inspect/i18n';
import type { HostedSession } from '../sessions/hosted-session.ts';
import type { Sessions } from '../sessions/sessions.ts';
import type { CallsVersions, SavedCalls } from './calls-contract.ts';
import { OtherSessions } from './other-sessions.ts';
import { Runs } from './runs.ts';

const POLL_MS = 500;

/** The saved calls of the working folder, which the user may edit by hand at any time, and each session's runs. */
export class SavedCallsStore {
  readonly path: string;
  readonly versions: CallsVersions = { file: 0, runs: 0 };
  private readonly runs = new WeakMap<HostedSession, Runs>();
  private parsed?: { text: string; file: ReturnType<typeof parseCallsFile> };

  constructor(
    private readonly sessions: Sessions,
    folder: string,
  ) {
    this.path = join(folder, FILE_NAME);
    // Polling also works when an editor replaces the file, and when the file does not exist yet.
    watchFile(this.path, { interval: POLL_MS, persistent: false }, () => this.changed('file'));
  }

  /** Throws if the file cannot be used. */
  readFile(): ReturnType<typeof parseCallsFile> {
    const text = readCallsTextOrEmpty(this.path);
    if (this.parsed?.text !== text) this.parsed = { text, file: parseCallsFile(text) };
    return this.parsed.file;
  }

  read(): SavedCall[] {
    return this.readFile().calls;
  }

  list(): SavedCalls {
    try {
      return { path: this.path, calls: this.read() };
    } catch (error) {
      return { path: this.path, calls: [], problem: errorText(error) };
    }
  }

  change(edit: (text: string) => string): void {
    changeCallsFile(this.path, edit);
    this.changed('file');
  }

  runsOf(sessionId: string): Runs {
    const session = this.sessions.get(sessionId);
    const runs =
      this.runs.get(session) ?? new Runs(session, new OtherSessions(this.sessions), () => this.changed('runs'));
    this.runs.set(session, runs);
    return runs;
  }

  private changed(part: keyof CallsVersions): void {
    this.versions[part]++;
    this.sessions.changed();
  }
}
