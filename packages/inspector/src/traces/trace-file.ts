import { type FileHandle, open } from 'node:fs/promises';
import { Findings, type FindingsOptions } from '@mcp-inspect/checks';
import type { TraceHeader } from '@mcp-inspect/trace';
import { Conversation, TraceView } from '@mcp-inspect/trace';
import { TraceReader } from '@mcp-inspect/trace/node';
import type { RecordedEvents } from '../export/exported-trace.ts';

export const NO_CHECKS: FindingsOptions = { rules: [] };

/** A trace file with its views and findings. The page and every command read a trace through this class. */
export class TraceFile {
  readonly view: TraceView;
  readonly findings: Findings;
  private isClosed = false;

  private constructor(
    readonly header: TraceHeader,
    private readonly reader: TraceReader,
    conversation: Conversation,
    checks: FindingsOptions,
  ) {
    this.view = new TraceView(conversation, reader);
    this.findings = new Findings(conversation, { ...checks, serverName: header.target?.name });
  }

  /** Reads only the header, and rejects a file that is not a trace. */
  static async open(file: string | FileHandle, checks: FindingsOptions): Promise<TraceFile> {
    const conversation = new Conversation();
    const reader = new TraceReader(typeof file === 'string' ? await open(file) : file, conversation.add);
    try {
      return new TraceFile(await reader.readHeader(), reader, conversation, checks);
    } catch (error) {
      await reader.close();
      throw error;
    }
  }

  /** What could not be read. */
  get problem() {
    return this.reader.problem;
  }

  /** Reads the whole lines that the file has now. `onProgress` gets the share that has been read, from 0 to 1. */
  async readAvailable(onProgress?: (share: number) => void): Promise<void> {
    const size = await this.reader.size();
    while (!this.isClosed && (await this.reader.readSlice())) {
      onProgress?.(Math.min(1, this.reader.bytesRead / size));
      // Wait for the worker. Reading is faster than checking, and events that overflow the worker's queue are not
      // checked.
      await this.findings.waitForJobs();
    }
  }

  /** For a file that no longer grows. */
  async readToEnd(): Promise<void> {
    await this.readAvailable();
    if (!this.isClosed) await this.reader.readToEnd();
  }

  close(): Promise<void> {
    this.isClosed = true;
    return this.reader.close();
  }
}

/** Reads a whole trace, runs `work` on it and closes it. */
export async function withTrace<Result>(
  path: string,
  checks: FindingsOptions,
  work: (trace: TraceFile) => Result | Promise<Result>,
): Promise<Result> {
  const trace = await TraceFile.open(path, checks);
  try {
    await trace.readToEnd();
    return await work(trace);
  } finally {
    await trace.close();
  }
}

/** As `withTrace`, for work that needs only the events. It is quicker, because no rows are derived. */
export async function withEvents<Result>(
  path: string,
  work: (trace: Pick<TraceFile, 'header' | 'problem'> & { view: RecordedEvents }) => Promise<Result>,
): Promise<Result> {
  const conversation = { lastSeq: 0 };
  const store = await TraceReader.open(path, ({ seq }) => {
    conversation.lastSeq = seq;
  });
  try {
    const header = await store.readHeader();
    await store.readToEnd();
    return await work({ header, view: { store, conversation }, problem: store.problem });
  } finally {
    await store.close();
  }
}
