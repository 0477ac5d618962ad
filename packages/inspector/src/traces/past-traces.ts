import { readdir, rm, stat } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { errorText, msg, UserError } from '@mcp-inspect/i18n';
import { maskTarget } from '@mcp-inspect/protocol';
import { TraceReader } from '@mcp-inspect/trace/node';
import { lockPath, type StateFolder } from '../state/state-folder.ts';
import type { PastTrace } from './trace-contract.ts';

const isAbsent = (error: unknown) => ['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '');

async function unlessAbsent<Value>(reading: Promise<Value>): Promise<Value | undefined> {
  return reading.catch((error) => (isAbsent(error) ? undefined : Promise.reject(error)));
}

/**
 * Some file systems store times with a precision of two seconds, so a second change within that time may go unnoticed.
 */
const MTIME_PRECISION_MS = 2000;
const lastListed = new WeakMap<StateFolder, { changedAt: number; traces: PastTrace[] }>();

/** When a trace or a lock file was last added or removed. Undefined if that is too recent to rely on. */
export async function tracesFolderChangedAt(folder: StateFolder): Promise<number | undefined> {
  const changedAt = (await stat(folder.path('traces')).catch(() => undefined))?.mtimeMs;
  return changedAt !== undefined && Math.abs(Date.now() - changedAt) > MTIME_PRECISION_MS ? changedAt : undefined;
}

async function describeFile(folder: StateFolder, path: string): Promise<PastTrace | undefined> {
  const stats = await unlessAbsent(stat(path));
  if (!stats?.isFile()) return undefined;
  return {
    path,
    bytes: stats.size,
    modifiedAt: stats.mtime.toISOString(),
    isBeingWritten: folder.isBeingWritten(path),
  };
}

async function describeAll(folder: StateFolder): Promise<PastTrace[]> {
  const names = (await unlessAbsent(readdir(folder.path('traces')))) ?? [];
  const traces: PastTrace[] = [];
  for (const name of names.filter((each) => each.endsWith('.jsonl'))) {
    const trace = await describeFile(folder, folder.path('traces', name));
    if (trace) traces.push(trace);
  }
  return traces;
}

/**
 * The state folder's traces, the last written first. Another instance may delete one meanwhile.
 * The page calls this often. If no file was added or removed, only the traces being written are checked again.
 */
export async function listTraces(folder: StateFolder): Promise<PastTrace[]> {
  const changedAt = await tracesFolderChangedAt(folder);
  const last = lastListed.get(folder);
  const isKnown = last !== undefined && last.changedAt === changedAt;
  if (isKnown && !last.traces.some(({ isBeingWritten }) => isBeingWritten)) return last.traces;
  const traces = isKnown ? [...last.traces] : await describeAll(folder);
  for (const [index, trace] of isKnown ? traces.entries() : [])
    if (trace.isBeingWritten) traces[index] = (await describeFile(folder, trace.path)) ?? trace;
  traces.sort((a, b) => Number(a.modifiedAt < b.modifiedAt) - Number(a.modifiedAt > b.modifiedAt));
  if (changedAt !== undefined) lastListed.set(folder, { changedAt, traces });
  return traces;
}

export async function withHeader<Trace extends { path: string }>(trace: Trace): Promise<Trace & Partial<PastTrace>> {
  let reader: TraceReader | undefined;
  try {
    reader = await TraceReader.open(trace.path, () => {});
    const { startedAt, target, tap } = await reader.readHeader();
    // An earlier release may have masked less.
    return { ...trace, startedAt, target: target && maskTarget(target), tap };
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
