import type { Readable } from 'node:stream';
import { MAX_FRAME_BYTES } from '@mcp-inspect/client';
import { formatBytes, msg } from '@mcp-inspect/i18n';
import { LineSplitter } from '@mcp-inspect/trace/node';

const NEWLINE = Buffer.from('\n');
export const LINE_TOO_LONG = msg('tap.watch.line-too-long', 'A line of more than {limit} was dropped.', {
  limit: formatBytes(MAX_FRAME_BYTES),
});

export const withNewline = (line: Buffer | string): Buffer | string =>
  typeof line === 'string' ? `${line}\n` : Buffer.concat([line, NEWLINE]);

/** Calls `onLine` with each whole line, without its newline. Returns a function that takes the unfinished rest. */
export function readLines(source: Readable, onLine: (line: Buffer) => void, onTooLong: () => void): () => Buffer {
  let isTooLong = false;
  const lines = new LineSplitter((line) => {
    // The chunk that takes a line over the limit may also end it.
    if (line.length > MAX_FRAME_BYTES && !isTooLong) onTooLong();
    else if (!isTooLong) onLine(line);
    isTooLong = false;
  }, Number.POSITIVE_INFINITY);
  source.on('data', (chunk) => {
    lines.push(chunk);
    if (lines.bufferedBytes <= MAX_FRAME_BYTES) return;
    lines.takeRest(0);
    if (!isTooLong) onTooLong();
    isTooLong = true;
  });
  return () => lines.takeRest();
}
