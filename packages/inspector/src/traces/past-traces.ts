import { readdir, rm, stat } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { errorText, msg, UserError } from '@mcp-inspect/i18n';
import { TraceReader } from '@mcp-inspect/trace/node';
import { lockPath, type StateFolder } from '../state/state-folder.ts';
import type { PastTrace } from './trace-contract.ts';

const isAbsent = (error: unknown) => ['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '');

async function unlessAbsent<Value>(reading: Promise<Value>): Promise<Value | undefined> {
  return reading.catch((error) => (isAbsent(error) ? undefined : Promise.reject(error)));
}

/** The state folder's traces, the last written first. Another instance may delete one meanwhile. */
export async function listTraces(folder: StateFolder): Promise<PastTrace[]> {
  const names = (await unlessAbsent(readdir(folder.path('traces')))) ?? [];
  const traces: PastTrace[] = [];
  for (const name of names.filter((each) => each.endsWith('.jsonl'))) {
    const path = folder.path('traces', name);
    const stats = await unlessAbsent(stat(path));
    if (!stats?.isFile()) continue;
    traces.push({
      path,
      bytes: stats.size,
      modifiedAt: stats.mtime.toISOString(),
      isBeingWritten: folder.isBeingWritten(path),
    });
  }
  return traces.sort((a, b) => b.modifiedAt.localeCompare(a.modifiedAt));
}

export async function withHeader<Trace extends { path: string }>(trace: Trace): Promise<Trace & Partial<PastTrace>> {
  let reader: TraceReader | undefined;
  try {
    reader = await TraceReader.open(trace.path, () => {});
    const { startedAt, target, tap } = await reader.readHeader();
    return { ...trace, startedAt, target, tap };
  } catch (error) {
    return { ...trace, problem: errorText(error) };
  } finally {
    await reader?.close();
  }
}

export async function deleteTrace(folder: StateFolder, path: string): Promise<void> {
  if (dirname(path) !== folder.path('traces') || !path.endsWith('.jsonl'))
    throw new UserError(msg('trace.outside-state-folder', 'Only a trace in the state folder can be deleted here.'));
  if (folder.isBeingWritten(path))
    throw new UserError(
      msg('trace.still-written', '{name} is still being written. Close its session first.', { name: basename(path) }),
    );
  await rm(path, { force: true });
  await rm(lockPath(path), { force: true });
}
