export { giveContent } from './chat-given.ts';
export {
  type Decided,
  type HandledCall,
  type ProposedCall,
  runTurn,
  type TurnOptions,
  type TurnResult,
} from './chat-loop.ts';
export { allowedNames, decideByRule } from './chat-rules.ts';
export { type ChatTool, findMalformation, offerTools, systemPromptOf, type ToolServer } from './chat-tools.ts';
export { digestOf } from './eval-digest.ts';
export { draftCases } from './eval-draft.ts';
export { checkCase, planEval } from './eval-plan.ts';
export { type EvalOptions, EvalRun } from './eval-run.ts';
export { Model } from './model.ts';
export type { CompleteOptions, Completer, ModelOptions } from './model-options.ts';
