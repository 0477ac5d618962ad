import type { Target } from '@mcp-inspect/trace/target';

export interface RunningTap {
  id: string;
  /** Masked. */
  target: Target;
  startedAt: string;
  tracePath: string;
  /** Where an HTTP tap listens. */
  address?: string;
  /** Why it cannot be followed. */
  problem?: string;
}
