import { randomBytes } from 'node:crypto';
import { type FileHandle, open } from 'node:fs/promises';
import { setTimeout as delay } from 'node:timers/promises';
import { Conversation } from '@mcp-inspect/trace/conversation';
import type { TraceHeader } from '@mcp-inspect/trace/format';
import { TraceReader } from '@mcp-inspect/trace/node/trace-reader';
import { overview } from '@mcp-inspect/trace/view/connection-queries';
import { TraceView } from '@mcp-inspect/trace/view/trace-view';
import type { SessionState } from '../contract.ts';
import { Drafts } from '../state/drafts.ts';
import { isBeingWritten } from '../state/stored-traces.ts';
import type { Changed, HostedSession } from './hosted-session.ts';

const FOLLOW_INTERVAL_MS = 100;

/** A trace file on the page. It only reads: the command in the file is never run. */
export class RecordedSession implements HostedSession {
  readonly id = randomBytes(4).toString('hex');
  readonly drafts = new Drafts();
  readonly view: TraceView;
  private loaded = 0;
  private following = false;
  private failure?: string;
  private isClosed = false;

  private constructor(
    readonly path: string | undefined,
    readonly header: TraceHeader,
    private readonly reader: TraceReader,
    conversation: Conversation,
    private readonly changed: Changed,
  ) {
    this.view = new TraceView(conversation, reader);
  }

  /** Rejects a file that is no trace. The events are read by `load`. */
  static async open(file: string | FileHandle, changed: Changed): Promise<RecordedSession> {
    const conversation = new Conversation();
    const path = typeof file === 'string' ? file : undefined;
    const reader = new TraceReader(typeof file === 'string' ? await open(file) : file, conversation.add);
    try {
      return new RecordedSession(path, await reader.readHeader(), reader, conversation, changed);
    } catch (error) {
      await reader.close();
      throw error;
    }
  }

  /** Reads a slice per turn of the event loop, and follows the file for as long as it is written. Never rejects. */
  async load(): Promise<void> {
    try {
      this.following = this.isGrowing();
      await this.catchUp();
      while (this.following && !this.isClosed) {
        this.loaded = 1;
        await delay(FOLLOW_INTERVAL_MS);
        this.following = this.isGrowing();
        await this.catchUp();
      }
      if (!this.isClosed) await this.reader.readToEnd();
    } catch (error) {
      this.failure = `${(error as Error).message} What came before it is shown.`;
    }
    this.loaded = 1;
    this.following = false;
    this.changed();
  }

  flush(): void {}

  state(): SessionState {
    const { path, header, loaded, following } = this;
    return {
      id: this.id,
      target: header.target,
      tracePath: path,
      problem: this.failure ?? this.reader.problem,
      overview: overview(this.view),
      recording: { startedAt: header.startedAt, masked: header.masked, loaded, following },
    };
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.reader.close();
  }

  private isGrowing(): boolean {
    return this.path !== undefined && isBeingWritten(this.path);
  }

  private async catchUp(): Promise<void> {
    const size = this.loaded < 1 ? await this.reader.size() : 0;
    while (!this.isClosed && (await this.reader.readSlice())) {
      if (this.loaded < 1) this.loaded = Math.min(0.99, this.reader.bytesRead / size);
      this.changed();
    }
    if (this.loaded < 1) this.changed();
  }
}
