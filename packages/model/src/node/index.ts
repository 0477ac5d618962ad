export type { CompleteOptions, Completer, Completion, ModelList, ModelOptions } from './model-options.ts';
