import { MAX_RUNS } from '@mcp-inspect/calls';
import { EVAL_LIMITS } from '@mcp-inspect/model';
import * as v from 'valibot';
import { text, textPairs, wholeNumberIn } from '../operations/inputs.ts';

export const evalSettings = {
  runs: v.optional(wholeNumberIn(1, MAX_RUNS)),
  concurrency: v.optional(wholeNumberIn(1, EVAL_LIMITS.concurrency)),
  allow: v.optional(v.array(text)),
  descriptions: v.optional(textPairs),
};
