import { randomUUID } from 'node:crypto';
import { type FileHandle, open, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { TraceReader } from '@mcp-inspect/trace/node';
import type { Inspector } from '../inspector.ts';
import { optionalNumber, text, wholeNumber } from '../operations/inputs.ts';
import { operation } from '../operations/operation.ts';
import { RecordedSession } from '../sessions/recorded-session.ts';
import { openTrace } from './open-trace.ts';
import { deleteTrace, listTraces, withHeader } from './past-traces.ts';
import type { PastTrace } from './trace-contract.ts';
import { TraceFile } from './trace-file.ts';

/** The file is unlinked at once, so the system frees it however this process ends. */
async function openTemporaryFile(): Promise<FileHandle> {
  const path = join(tmpdir(), `mcp-inspect-${randomUUID()}`);
  const file = await open(path, 'wx+', 0o600);
  await rm(path);
  return file;
}

export const traceOperations = {
  /** The newest `limit` traces, with the count and size of all. */
  pastTraces: operation({ limit: wholeNumber }, async ({ options }: Inspector, { limit }) => {
    const all = await listTraces(options.environment.stateFolder);
    const traces: PastTrace[] = [];
    for (const trace of all.slice(0, limit)) traces.push(await withHeader(trace));
    return { traces, count: all.length, bytes: all.reduce((sum, { bytes }) => sum + bytes, 0) };
  }),

  openTrace: operation({ path: text }, async ({ sessions }: Inspector, { path }) => ({
    session: (await openTrace(sessions, path)).id,
  })),

  deleteTrace: operation({ path: text }, async ({ sessions, options }: Inspector, { path }) => {
    await deleteTrace(options.environment.stateFolder, path);
    const shown = sessions.findByTracePath(path);
    if (shown) await sessions.close(shown.id);
  }),

  /**
   * A browser does not reveal the path of a dropped file, so the page sends a copy in pieces. The first piece has no
   * `upload`, and is refused unless it starts a trace.
   */
  uploadPiece: operation({ upload: optionalNumber, base64: text }, async ({ uploads }: Inspector, given) => {
    const upload = given.upload ?? uploads.add(await openTemporaryFile());
    const file = uploads.get(upload);
    try {
      await file.appendFile(Buffer.from(given.base64, 'base64'));
      if (given.upload === undefined) await new TraceReader(file, () => {}).readHeader();
      return { upload };
    } catch (error) {
      await uploads.end(upload).close();
      throw error;
    }
  }),

  openUpload: operation({ upload: wholeNumber }, async ({ sessions, uploads }: Inspector, { upload }) => {
    const file = await TraceFile.open(uploads.end(upload), { deep: true });
    const session = sessions.add(new RecordedSession(file, sessions.changed));
    void session.load();
    return { session: session.id };
  }),
};
