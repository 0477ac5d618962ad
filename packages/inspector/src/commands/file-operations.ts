// What `export` and `prune` do.
import { createWriteStream, openSync, renameSync, rmSync, statSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { msg, UserError } from '@mcp-inspect/i18n';
import * as v from 'valibot';
import type { Environment } from '../environment.ts';
import { type ExportSource, exportTrace } from '../export/export-trace.ts';
import { requireFitsInHtml } from '../export/html.ts';
import { flag, text } from '../operations/inputs.ts';
import { operation } from '../operations/operation.ts';
import { deleteTrace, listTraces } from '../traces/past-traces.ts';
import { EXPORT_FORMATS } from '../traces/trace-contract.ts';
import { withEvents, withTrace } from '../traces/trace-file.ts';

/** Several pieces, so that the next is made while one is written. */
const WRITE_AHEAD_BYTES = 4_000_000;

/** A failure or an abort leaves the file at `path` as it was. */
async function writeAtomically(path: string, pieces: AsyncIterable<string>, pid: number, signal?: AbortSignal) {
  const partial = `${path}.${pid}.partial`;
  const remove = () => rmSync(partial, { force: true });
  signal?.throwIfAborted();
  // Opened and removed synchronously, because the process may exit right after the abort.
  const fd = openSync(partial, 'w', 0o600);
  signal?.addEventListener('abort', remove);
  try {
    await pipeline(pieces, createWriteStream(partial, { fd, highWaterMark: WRITE_AHEAD_BYTES }));
    renameSync(partial, path);
  } finally {
    remove();
  }
}

export const exportFile = operation(
  {
    path: text,
    output: text,
    format: v.picklist(EXPORT_FORMATS),
    mask: flag,
    signal: v.optional(v.instance(AbortSignal)),
  },
  async (environment: Environment, { path, output, format, mask, signal }) => {
    const input = statSync(path, { bigint: true });
    const existing = statSync(output, { bigint: true, throwIfNoEntry: false });
    if (existing?.ino === input.ino && existing.dev === input.dev)
      throw new UserError(msg('export.same-file', 'The output would replace the trace. Give it another name.'));
    if (format === 'html') requireFitsInHtml(Number(input.size));
    const write = async (trace: ExportSource) => {
      const { masked, pieces } = await exportTrace(trace, { format, mask }, environment);
      // A pipe or a device must be written to, not replaced.
      if (existing && !existing.isFile()) await pipeline(pieces, createWriteStream(output));
      else await writeAtomically(output, pieces, environment.stateFolder.owner.pid, signal);
      return { masked, problem: trace.problem };
    };
    return format === 'html' ? withTrace(path, { deep: true }, write) : withEvents(path, write);
  },
);

/** `busy` counts the old traces that are kept because they are still being written. */
export const pruneTraces = operation({ olderThanMs: v.number() }, async ({ stateFolder }: Environment, given) => {
  const traces = await listTraces(stateFolder);
  const old = traces.filter(({ modifiedAt }) => Date.parse(modifiedAt) <= Date.now() - given.olderThanMs);
  const idle = old.filter(({ isBeingWritten }) => !isBeingWritten);
  for (const { path } of idle) await deleteTrace(stateFolder, path);
  const bytes = idle.reduce((sum, trace) => sum + trace.bytes, 0);
  return { deleted: idle.length, bytes, kept: traces.length - idle.length, busy: old.length - idle.length };
});
