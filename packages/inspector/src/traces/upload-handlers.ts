import { randomUUID } from 'node:crypto';
import { type FileHandle, open, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { TraceReader } from '@mcp-inspect/trace/node/trace-reader';
import type { Handlers } from '../api.ts';
import { RecordedSession } from '../sessions/recorded-session.ts';
import type { Sessions } from '../sessions/sessions.ts';
import type { UploadActions } from './trace-contract.ts';
import { Transfers } from './transfers.ts';

/** It has no name, so it goes with its descriptor, however this process ends. */
async function openNamelessFile(): Promise<FileHandle> {
  const path = join(tmpdir(), `mcp-inspect-${randomUUID()}`);
  const file = await open(path, 'wx+', 0o600);
  await rm(path);
  return file;
}

/** A browser does not tell where a dropped file is, so the page sends a copy. */
export function uploadHandlers(sessions: Sessions): Pick<Handlers, keyof UploadActions> {
  const uploads = new Transfers<FileHandle>((file) => file.close());
  return {
    async uploadPiece({ upload, base64 }) {
      const id = upload ?? uploads.add(await openNamelessFile());
      const file = uploads.get(id);
      try {
        await file.appendFile(Buffer.from(base64, 'base64'));
        if (upload === undefined) await new TraceReader(file, () => {}).readHeader();
        return { upload: id };
      } catch (error) {
        await uploads.end(id).close();
        throw error;
      }
    },

    async openUpload({ upload }) {
      const session = sessions.add(await RecordedSession.open(uploads.end(upload), sessions.changed));
      void session.load();
      return { session: session.id };
    },
  };
}
