import type { TraceWriter } from '@mcp-inspect/trace/node/trace-writer';
import type { LiveSession } from './live-session.ts';

const RETRY_MS = 1000;

/** Writes a session's events through a full disk and up to the trace's limit. Returns what ends the recording. */
export function keepRecording({ client, drafts, changed }: LiveSession, writer: TraceWriter): () => void {
  let isStopped = false;
  client.recorder.listen((event) => {
    writer.append(event);
    changed();
    const message = writer.full;
    if (!message || isStopped) return;
    isStopped = true;
    queueMicrotask(() => void client.close({ kind: 'limit', message }));
  });

  // A quiet session too must reach the disk once that has room again.
  let wasFailing = Boolean(writer.failure);
  const retrying = setInterval(() => {
    const isFailing = Boolean(writer.failure ?? drafts.problem);
    if (isFailing || wasFailing) {
      writer.flush();
      drafts.save();
      changed();
    }
    wasFailing = isFailing;
  }, RETRY_MS).unref();

  return () => {
    clearInterval(retrying);
    writer.close();
    const { failure, unwritten, path } = writer;
    if (failure)
      console.error(`The trace lacks its last ${unwritten} events. Cannot write ${path}: ${failure.message}`);
  };
}
