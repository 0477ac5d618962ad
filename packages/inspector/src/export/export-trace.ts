import type { Findings } from '@mcp-inspect/checks';
import { takeSnapshot } from '@mcp-inspect/checks/browser';
import type { Translatable } from '@mcp-inspect/i18n';
import type { MaskedSecret, TraceHeader } from '@mcp-inspect/trace';
import type { Environment } from '../environment.ts';
import type { ExportChoice } from '../traces/trace-contract.ts';
import { ExportedTrace, type RecordedEvents } from './exported-trace.ts';
import { harText } from './har.ts';
import { type Folders, htmlText } from './html.ts';
import { inPieces } from './pieces.ts';

export interface ExportSource {
  header: TraceHeader;
  view: RecordedEvents;
  /** Only an HTML export includes the findings. */
  findings?: Findings;
  problem?: Translatable;
}

export interface Export {
  /** Absent if masking is off. */
  masked?: MaskedSecret[];
  /** The file's text, generated on demand. */
  pieces: AsyncGenerator<string>;
}

export async function exportTrace(
  { header, view, findings, problem }: ExportSource,
  { format, mask }: ExportChoice,
  { version, ...folders }: Pick<Environment, 'version'> & Folders,
): Promise<Export> {
  if (format === 'html') await findings?.settled();
  const snapshot = format === 'html' && findings ? takeSnapshot(findings) : undefined;
  const trace = new ExportedTrace(header, view);
  if (mask) await trace.mask();
  const writers = {
    jsonl: () => inPieces(trace.lines()),
    har: () => harText(trace, version),
    html: () => htmlText(trace, { version, problem, findings: snapshot }, folders),
  };
  return { masked: mask ? trace.header.masked : undefined, pieces: writers[format]() };
}
