import { msg } from '@mcp-inspect/i18n';
import { createFailure } from '@mcp-inspect/protocol';
import type { TraceWriter } from '@mcp-inspect/trace/node';
import type { LiveSession } from './live-session.ts';

const RETRY_MS = 1000;

/**
 * Retries failed writes, such as on a full disk, and disconnects when the trace reaches its size limit. Returns a
 * function to call after the trace is closed.
 */
export function keepRecording({ client, drafts, changed, environment }: LiveSession, writer: TraceWriter): () => void {
  let isStopped = false;
  client.recorder.listen(() => {
    changed();
    const message = writer.full;
    if (!message || isStopped) return;
    isStopped = true;
    queueMicrotask(() => void client.close(createFailure('limit', message)));
  });

  // Retry on a timer, because an idle session has no event that would trigger a write.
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
    const { failure, unwritten, path } = writer;
    if (!failure) return;
    environment.warn(
      msg('trace.end-not-written', 'The trace lacks its last {unwritten} events. Cannot write {path}: {reason}', {
        unwritten,
        path,
        reason: failure.message,
      }),
    );
  };
}
