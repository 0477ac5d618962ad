import type { TraceView } from '@mcp-inspect/trace';

export interface ToolCost {
  id: string;
  tokens: number;
}

export interface CatalogCost {
  /** The largest tools, largest first. */
  tools: ToolCost[];
  toolCount: number;
  /** The total for all tools. */
  toolTokens: number;
  instructionTokens: number;
}

export interface ResultCost {
  row: number;
  name: string;
  tokens: number;
  /** The number of images, audio clips and other binary blocks. Models count them differently. */
  uncounted: number;
}

/** Estimates of what a server adds to a model's context. */
export interface CostQueries {
  catalogCost(view: TraceView, params: object): CatalogCost;
  toolCost(view: TraceView, params: { id: string; occurrence?: number }): number | null;
  /** Null unless the row is a call that has its result. */
  resultCost(view: TraceView, params: { row: number }): ResultCost | null;
  /** The results of the latest calls, largest first. */
  resultCosts(view: TraceView, params: object): ResultCost[];
}
