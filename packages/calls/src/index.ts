export type { AssertionKind } from './assertions.ts';
export { chosenValues, composeCall } from './compose.ts';
export { describeOtherConnection } from './connections.ts';
export { COVERAGE_UNKNOWN, type Coverage, describeCoverage, measureCoverage, reachesCoverage } from './coverage.ts';
export { acceptCase, addCall, addCase, parseCase, removeCall, removeCase, replaceCall, replaceCase } from './edit.ts';
export {
  type CaseContent,
  composeCase,
  DEFAULT_RUNS,
  type EvalCase,
  type ExpectedCall,
  MAX_RUNS,
  readCase,
} from './evals/case.ts';
export { type Case, paramsOf } from './exercise/cases.ts';
export { type CaseOptions, DEFAULT_CASES, MAX_CASES, MAX_SEED } from './exercise/options.ts';
export {
  type CaseResult,
  describeTotals,
  describeVerdictCounts,
  isWarning,
  VERDICTS,
  type Verdict,
  verdictLabel,
  wasAllRefused,
} from './exercise/verdict.ts';
export { type CallResult, type Check, toolNameOf } from './expect.ts';
export { CallsFileError, FILE_NAME, parseCallsFile, type SavedCall } from './file.ts';
export { type JunitCase, junitReport, junitSuite, NOT_RUN } from './junit.ts';
export type { Leaf } from './leaves.ts';
export { withoutIndent } from './margin.ts';
export { differences } from './match.ts';
export { type Proposal, type ProposalContext, propose, type RecordedCall } from './propose.ts';
export type { PointerSuggestion, TypedAssertion } from './propose-assertions.ts';
export type { Captured, Reference } from './propose-references.ts';
export { CWD, ENV, sendsParams } from './references.ts';
export { editText, valueAtPointer } from './reply.ts';
export { lastStackOf, outputText, thrownIn, thrownLines } from './server-output.ts';
