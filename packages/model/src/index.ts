export { chatQueries, sumUsage } from './chat/chat-queries.ts';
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
  type EvalFailure,
  type EvalPlan,
  type EvalReport,
  type Interval,
  type Reason,
  type ReasonCode,
  type RunResult,
  type Tally,
} from './evals/eval-types.ts';
export {
  type BaselineCase,
  countReasons,
  isInColumn,
  REPORT_VERSION,
  reportJson,
  summarize,
  withBaseline,
} from './evals/report.ts';
export { SAME_WITHIN } from './evals/statistics.ts';
export { type ModelExchange, modelExchange } from './exchanges.ts';
export { modelQueries } from './model-queries.ts';
export { givenParts, partsText, resultParts, textPart } from './parts.ts';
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
