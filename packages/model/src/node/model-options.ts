import type { Recorder } from '@mcp-inspect/trace';
import type { ModelChoice, ModelFailure, ModelPurpose, ModelRequest, Turn } from '../types.ts';

export interface ModelOptions {
  choice: ModelChoice;
  /** A key that was typed or stored for this endpoint. Without it, the key comes from `variables`. */
  key?: string;
  /** The environment. Only the endpoint's own key variables are read. */
  variables?: Record<string, string | undefined>;
  /** The path of a PEM file with more certificates to trust. */
  ca?: string;
  /** How often a request is sent again after a rate limit or a passing error. */
  retries?: number;
  /** How long the provider may stay silent. */
  stallMs?: number;
}

export interface CompleteOptions {
  recorder: Pick<Recorder, 'record'>;
  purpose: ModelPurpose;
  signal?: AbortSignal;
  /** Called with the `seq` of the `model-request` as soon as it is recorded. Retries stay in that one exchange. */
  onStart?(seq: number): void;
  /** Called with what is new of the text and the reasoning. */
  onDelta?(delta: { text: string; reasoning: string }): void;
  /** Called before the wait for another attempt. */
  onRetry?(failure: ModelFailure, delayMs: number): void;
}

/** With a failure, `turn` is what came before it, if anything did. Do not run its calls. */
export type Completion = { seq: number } & (
  | { turn: Turn; failure?: undefined }
  | { turn?: Turn; failure: ModelFailure }
);

export type ModelList = { models: string[]; failure?: ModelFailure };

/** What the loops need of a `Model`. `complete` never rejects: a cancel is the failure `cancelled`. */
export interface Completer {
  readonly choice: ModelChoice;
  complete(request: ModelRequest, options: CompleteOptions): Promise<Completion>;
}
