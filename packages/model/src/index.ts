export {
  type ArgumentsCheck,
  type CallDecision,
  type CallState,
  type CallView,
  CHAT_LIMITS,
  type ChatLinks,
  type ChatSummary,
  type ChatTree,
  type GivenView,
  type StepView,
  type TurnNode,
  type TurnSetup,
  type TurnState,
  type TurnView,
} from './chat/chat-types.ts';
export { partsText, resultParts, textPart } from './parts.ts';
export {
  CUSTOM_KEY_VARIABLE,
  choiceLabel,
  type Endpoint,
  endpointOf,
  findProvider,
  keyFromVariables,
  PROVIDERS,
  type Provider,
} from './providers.ts';
export { type NamedTool, type ToolNames, toolNames } from './tool-names.ts';
export {
  MODEL_FORMATS,
  type ModelChoice,
  type ModelFailure,
  type ModelFailureCode,
  type ModelFormat,
  type ModelMessage,
  type ModelPart,
  type ModelPurpose,
  type ModelRequest,
  type ModelTool,
  type StopReason,
  type ToolCall,
  type Turn,
  type Usage,
} from './types.ts';
