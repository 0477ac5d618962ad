import type { TraceView } from '@mcp-inspect/trace/view/trace-view';

export interface ToolCost {
  id: string;
  tokens: number;
}

export interface CatalogCost {
  /** The heaviest, first. */
  tools: ToolCost[];
  toolCount: number;
  /** Of every tool. */
  toolTokens: number;
  instructionTokens: number;
}

export interface ResultCost {
  row: number;
  name: string;
  tokens: number;
  /** Images, audio and other bytes, which models price in other ways. */
  uncounted: number;
}

/** Estimates of what a server adds to a model's context. */
export interface CostQueries {
  catalogCost(view: TraceView, params: object): CatalogCost;
  toolCost(view: TraceView, params: { id: string; occurrence?: number }): number | null;
  /** Null unless the row is a call that has its result. */
  resultCost(view: TraceView, params: { row: number }): ResultCost | null;
  /** Of the latest calls, heaviest first. */
  resultCosts(view: TraceView, params: object): ResultCost[];
}
