// The events of one exchange with a model's provider: a request, what came back on each attempt, and its end.
import type { Translatable } from '@mcp-inspect/i18n';
import type { HeaderList } from '@mcp-inspect/protocol';

/** Chat Completions, Responses, Anthropic's Messages, and Gemini's generateContent. */
export type ModelFormat = 'chat' | 'responses' | 'anthropic' | 'gemini';

export type ModelPurpose = 'chat' | 'eval' | 'sampling' | 'draft';

export type ModelFailureCode =
  | 'cancelled'
  | 'key-missing'
  | 'key-refused'
  | 'forbidden'
  | 'unreachable'
  | 'wrong-address'
  | 'unknown-model'
  | 'rate-limit'
  | 'no-credit'
  | 'context-full'
  | 'schema-refused'
  | 'tools-unsupported'
  | 'images-unsupported'
  | 'request-refused'
  | 'call-malformed'
  | 'provider-error'
  | 'stream-cut'
  | 'stream-stalled'
  | 'too-large';

/** Why an exchange gave no whole answer. */
export interface ModelFailure {
  code: ModelFailureCode;
  /** What happened. It ends with the provider's own words, if there were any. */
  cause: Translatable;
  /** What to do about it. */
  fix?: Translatable;
  status?: number;
  /** How long the provider asked us to wait, if we did not. */
  waitMs?: number;
  /** The tool whose schema was refused, by the name that the model sees. */
  tool?: string;
  /** The provider did not name `tool`; it was inferred from the schemas. */
  toolIsGuess?: true;
}

/** Tokens, as the provider counted them. `input` includes `cached`, and `output` includes `reasoning`. */
export interface Usage {
  input?: number;
  output?: number;
  cached?: number;
  reasoning?: number;
}

export type ModelEventFields =
  | {
      type: 'model-request';
      /** The preset's id. An address that the user gave has none. */
      provider?: string;
      api: ModelFormat;
      model: string;
      url: string;
      headers: HeaderList;
      text: string;
      purpose: ModelPurpose;
      /** It was not sent. Its `model-end` says why. */
      unsent?: true;
    }
  | { type: 'model-response'; request: number; status: number; statusText: string; headers: HeaderList }
  /** The next part of the body. Chunks that arrive together are one event. */
  | { type: 'model-body'; request: number; text: string }
  /** An attempt failed, and the same request is sent again after `delayMs`. */
  | { type: 'model-retry'; request: number; failure: ModelFailure; delayMs: number }
  | {
      type: 'model-end';
      request: number;
      failure?: ModelFailure;
      usage?: Usage;
      /** The names of the tools that the model called. */
      calls?: string[];
    };
