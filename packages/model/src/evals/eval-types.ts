import type { Translatable } from '@mcp-inspect/i18n';

export const EVAL_LIMITS = {
  models: 8,
  runs: 5000,
  defaultConcurrency: 4,
  concurrency: 32,
  /** Requests to the model in one run, if a tool may run. */
  steps: 10,
  /** What a report keeps of one call's arguments. The transcript has all of them. */
  argumentCharacters: 2000,
  defaultDrafts: 8,
  drafts: 30,
  storedReports: 20,
};

/** Low and high, as fractions, at 95%. */
export type Interval = [low: number, high: number];

export type ReasonCode =
  'no-call' | 'wrong-tool' | 'forbidden-tool' | 'wrong-argument' | 'invalid-argument' | 'answer' | 'not-judged';

/** Why a run did not pass. */
export interface Reason {
  code: ReasonCode;
  text: Translatable;
  /** The tool that the case expects, and the one that the model called. */
  expected?: string;
  called?: string;
}

export interface RunResult {
  /** `error` is a failure of the provider, which says nothing about the server. */
  status: 'passed' | 'failed' | 'error';
  /** Its transcript: the id of a chat, which is the `seq` of its first event in the report's trace. */
  chat: number;
  /** Arguments are as the model wrote them. Very long ones are cut. */
  calls: { tool: string; arguments: string }[];
  reasons: Reason[];
  error?: EvalFailure;
  ms: number;
  tokens?: number;
}

export interface EvalFailure {
  code: string;
  cause: Translatable;
  fix?: Translatable;
  /** How long the provider asked us to wait, if we did not. */
  waitMs?: number;
}

export type ComparisonVerdict = 'better' | 'worse' | 'no-difference' | 'too-few-runs';

export interface Comparison {
  verdict: ComparisonVerdict;
  /** `judged` leaves out the provider's failures. */
  before: { passed: number; judged: number };
  after: { passed: number; judged: number };
  /** Newcombe's interval for the pass rate after, minus the rate before. From -1 to 1. */
  interval: Interval;
}

export interface Tally {
  /** Finished runs: `passed + failed + errors`. */
  runs: number;
  passed: number;
  failed: number;
  errors: number;
  /** Wilson's, over `passed + failed`. */
  interval: Interval;
}

/** One way of running all cases: a model, with the server's descriptions or the reworded ones. */
export interface Column {
  model: string;
  reworded: boolean;
}

/** One case in one column. */
export interface CaseReport extends Column, Tally {
  name: string;
  prompt: string;
  draft: boolean;
  /** Changes with the prompt or the expectation. A changed case is not compared with a baseline. */
  digest: string;
  /** The expected tools. Empty if no tool may be called, and absent if any may. */
  expected?: string[];
  planned: number;
  threshold: number;
  /** `incomplete`: the eval ended early, the case could not be run, or no run of it reached the model. */
  status: 'running' | 'passed' | 'failed' | 'incomplete';
  /** Why the case was not run, or not to its end. */
  problem?: Translatable;
  results: RunResult[];
  baseline?: Comparison;
  /** In a reworded column: against the same model with the server's descriptions. */
  original?: Comparison;
}

export interface ColumnReport extends Column, Tally {
  /** Over the cases that both sides have. */
  baseline?: Comparison;
  original?: Comparison;
  confusions: Confusion[];
}

/** How often the model chose `called` where a case expects `expected`. Null is no tool. Equal names are hits. */
export interface Confusion {
  expected: string | null;
  called: string | null;
  count: number;
  cases: string[];
}

/** What `eval --json` prints, and `--baseline` reads. */
export interface EvalReport {
  version: 1;
  id: string;
  startedAt: string;
  /** `stopped`: by a failure that would repeat, or by a restart. `stoppedBy` says which. */
  state: 'running' | 'done' | 'cancelled' | 'stopped';
  stoppedBy?: EvalFailure;
  /** The file that holds the transcripts. */
  trace?: string;
  allow: string[];
  /** The server's descriptions at the time, and the wording that was tried. */
  tools: { name: string; description?: string; reworded?: string }[];
  progress: { done: number; planned: number };
  columns: ColumnReport[];
  /** In the file's order, and for each case in the order of `columns`. */
  cases: CaseReport[];
}

/** What is wrong with a case, known before any request. A case with `isFatal` is not run. */
export interface CaseWarning {
  name: string;
  text: Translatable;
  isFatal: boolean;
}

export interface EvalPlan {
  runs: number;
  /** Equal, unless a tool is allowed to run. Retries are not counted. */
  requests: { min: number; max: number };
  warnings: CaseWarning[];
}
