import type { ModelFormat, Usage } from '@mcp-inspect/trace';

export type { ModelFailure, ModelFailureCode, ModelFormat, ModelPurpose, Usage } from '@mcp-inspect/trace';

export const MODEL_FORMATS = ['chat', 'responses', 'anthropic', 'gemini'] as const satisfies ModelFormat[];

/** Which model, and where. It never holds a key, so it may be stored and shown. */
export interface ModelChoice {
  /** A preset's id. */
  provider?: string;
  /** The base address. It replaces the preset's. */
  url?: string;
  /** It replaces the preset's format. The default is `chat`. */
  api?: ModelFormat;
  model: string;
  /** A JSON object's text. It is merged into each request's body, and a member that is `null` removes ours. */
  extraBody?: string;
}

export type ModelPart = { type: 'text'; text: string } | { type: 'image'; mimeType: string; data: string };

export interface ModelTool {
  /** The name that the model sees, from `toolNames`. */
  name: string;
  /** The MCP tool's exact JSON. */
  definition: string;
}

export interface ToolCall {
  /** The provider's id, or one of ours if it gave none. Unique within its turn. */
  id: string;
  name: string;
  /** Exactly as the model wrote them, so they may be empty or not JSON. */
  arguments: string;
}

/** `length`: the token limit cut the answer. `filtered`: the provider or the model refused it. */
export type StopReason = 'end' | 'tools' | 'length' | 'filtered';

/** One answer of a model. */
export interface Turn {
  text: string;
  reasoning: string;
  calls: ToolCall[];
  usage?: Usage;
  /** Absent while the answer streams, and if it was cut. */
  stopReason?: StopReason;
  /**
   * The answer in its own format, which is sent back to the same model as it came. A turn without it, or for another
   * model, is sent from `text` and `calls`. So leave it out of a turn that you change.
   */
  raw?: { api: ModelFormat; model: string; text: string };
}

export type ModelMessage =
  | { role: 'user'; parts: ModelPart[] }
  | { role: 'assistant'; turn: Turn }
  | { role: 'tool'; callId: string; name: string; parts: ModelPart[]; isError?: boolean };

export interface ModelRequest {
  system?: string;
  tools: ModelTool[];
  messages: ModelMessage[];
}
