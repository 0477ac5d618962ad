import type { TraceView } from '@mcp-inspect/trace';
import type { AppReport } from './report.ts';

function appReport(_trace: TraceView, _query: { row: number; view?: number }): AppReport | null {
  return null;
}

export const appQueries = { appReport };
