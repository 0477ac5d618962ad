import type { ModelChoice, ModelFailure, StopReason, ToolCall } from '@mcp-inspect/model';

export interface ModelsState {
  /** The model that the page uses unless a screen has its own choice. */
  choice?: ModelChoice;
  /** Grows whenever a key, the list of recent choices or a sampling draft changes. */
  version: number;
}

/** Where the key for an endpoint comes from. The key itself never goes to the page. */
export type KeySource = { kind: 'none' | 'typed' | 'stored' } | { kind: 'variable'; variable: string };

export interface KeyStatus {
  source: KeySource;
  /** A stored key exists, even if a typed one is used now. */
  isStored: boolean;
}

/** A model's answer to a sampling request. The calls have the server's own tool names. */
export interface SamplingDraft {
  id: string;
  model: string;
  isRunning: boolean;
  text: string;
  calls: ToolCall[];
  stopReason?: StopReason;
  failure?: ModelFailure;
}
