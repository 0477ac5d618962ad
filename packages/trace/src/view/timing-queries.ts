import { RUN_METHODS } from '@mcp-inspect/protocol';
import { type Timing, Timings } from '../timing.ts';
import type { TraceView } from './trace-view.ts';

export interface ToolTiming extends Timing {
  name: string;
}

interface Scan {
  firstRow: number;
  scanned: number;
  pending: number[];
  byTool: Map<string, Timings>;
}

const MAX_TOOLS = 500;
/** The page queries after every event, so each scan continues from where the last one stopped. */
const scans = new WeakMap<TraceView, Partial<Record<'all' | 'latest', Scan>>>();

/** Timings for each tool that was called, slowest first: over the whole trace, or on the latest connection. */
export function toolTimings(view: TraceView, { span }: { span: 'all' | 'latest' }): ToolTiming[] {
  const { rows, connection } = view.conversation;
  const firstRow = span === 'all' ? 0 : rows.rowOf(connection.firstSeq);
  const cached = scans.get(view) ?? {};
  const fresh = { firstRow, scanned: firstRow, pending: [], byTool: new Map<string, Timings>() };
  const scan: Scan = cached[span]?.firstRow === firstRow ? cached[span] : fresh;
  scans.set(view, { ...cached, [span]: scan });
  while (scan.scanned < rows.count) {
    const row = ++scan.scanned;
    if (rows.method(row) === RUN_METHODS.tools && rows.kind(row) === 'request') scan.pending.push(row);
  }
  scan.pending = scan.pending.filter((row) => {
    const name = rows.name(row) ?? '';
    const timings = scan.byTool.get(name) ?? new Timings();
    scan.byTool.set(name, timings);
    return !timings.add(rows, row);
  });
  return [...scan.byTool]
    .map(([name, timings]) => ({ name, ...timings.summarize() }))
    .filter(({ calls }) => calls > 0)
    .sort((one, other) => other.p95 - one.p95)
    .slice(0, MAX_TOOLS);
}
