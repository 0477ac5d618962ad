export { chatQueries, sumUsage } from './chat/chat-queries.ts';
export {
  type ArgumentsCheck,
  type CallDecision,
  type CallView,
  CHAT_LIMITS,
  type ChatSummary,
  type ChatTree,
  type GivenView,
  type StepView,
  type TurnNode,
  type TurnView,
} from './chat/chat-types.ts';
export { readBaseline } from './evals/baseline.ts';
export {
  type CaseReport,
  type CaseWarning,
  type Column,
  type ColumnReport,
  type Comparison,
  type ComparisonVerdict,
  type Confusion,
  EVAL_LIMITS,
  type EvalPlan,
  type EvalReport,
  type ReasonCode,
  type RunResult,
  type Tally,
} from './evals/eval-types.ts';
export { type BaselineCase, countReasons, isInColumn, reportJson, summarize, withBaseline } from './evals/report.ts';
export { modelExchange } from './exchanges.ts';
export { modelQueries } from './model-queries.ts';
export { partsText, resultParts, textPart } from './parts.ts';
export { type Endpoint, endpointOf, findProvider, keyFromVariables, PROVIDERS } from './providers.ts';
export { type ToolNames, toolNames } from './tool-names.ts';
export {
  MODEL_FORMATS,
  type ModelChoice,
  type ModelFailure,
  type ModelFailureCode,
  type ModelFormat,
  type ModelMessage,
  type ModelPart,
  type ModelRequest,
  type StopReason,
  type ToolCall,
  type Turn,
} from './types.ts';
