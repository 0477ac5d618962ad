import type { Timing } from '@mcp-inspect/trace';

export interface RepeatPlan {
  /** The request to repeat. */
  row: number;
  /** The catalog entry under which the page shows it. */
  entry: string;
  times: number;
  concurrency: number;
}

export interface RepeatState extends RepeatPlan, Timing {
  status: 'running' | 'done' | 'cancelled' | 'disconnected';
  elapsedMs: number;
}
