import { randomBytes } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import type { Findings } from '@mcp-inspect/checks';
import { errorText, msg, sentences, type Translatable } from '@mcp-inspect/i18n';
import type { TraceHeader, TraceView } from '@mcp-inspect/trace';
import { overview } from '@mcp-inspect/trace';
import type { SessionState } from '../contract.ts';
import { Drafts } from '../state/drafts.ts';
import type { TraceFile } from '../traces/trace-file.ts';
import type { Changed, HostedSession } from './hosted-session.ts';

const FOLLOW_INTERVAL_MS = 100;

/** A trace file on the page. It only reads: the command in the file is never run. */
export class RecordedSession implements HostedSession {
  readonly id = randomBytes(4).toString('hex');
  readonly drafts = new Drafts();
  readonly header: TraceHeader;
  readonly view: TraceView;
  readonly findings: Findings;
  private loaded = 0;
  private following = false;
  private failure?: Translatable;
  private isClosed = false;

  /** An uploaded file has no `path`. */
  constructor(
    private readonly file: TraceFile,
    private readonly changed: Changed,
    readonly path?: string,
  ) {
    ({ header: this.header, view: this.view, findings: this.findings } = file);
  }

  /** Reads the file, and follows it for as long as another process writes it. Never rejects. */
  async load(isBeingWritten = () => false): Promise<void> {
    try {
      this.following = isBeingWritten();
      await this.file.readAvailable((share) => this.setLoaded(Math.min(0.99, share)));
      if (this.following) this.setLoaded(1);
      while (this.following) {
        await delay(FOLLOW_INTERVAL_MS);
        if (this.isClosed) break;
        this.following = isBeingWritten();
        await this.file.readAvailable(() => this.changed());
      }
      if (!this.isClosed) await this.file.readToEnd();
    } catch (error) {
      this.failure = sentences(errorText(error), msg('trace.partly-shown', 'The events before this point are shown.'));
    }
    this.following = false;
    this.setLoaded(1);
  }

  flush(): void {}

  state(): SessionState {
    const { path, header, loaded, following } = this;
    return {
      id: this.id,
      target: header.target,
      tracePath: path,
      problem: this.failure ?? this.file.problem,
      overview: overview(this.view),
      recording: { startedAt: header.startedAt, masked: header.masked, loaded, following },
    };
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.file.close();
  }

  private setLoaded(share: number): void {
    this.loaded = share;
    this.changed();
  }
}
