// The types of the operations in `eval-operations.ts`.
import type { EvalCase } from '@mcp-inspect/calls';
import type { Translatable } from '@mcp-inspect/i18n';
import type { CaseWarning, ColumnReport, EvalReport } from '@mcp-inspect/model';

export type {
  CaseReport,
  CaseWarning,
  Column,
  ColumnReport,
  Comparison,
  ComparisonVerdict,
  Confusion,
  EvalPlan,
  EvalReport,
  ReasonCode,
  RunResult,
  Tally,
} from '@mcp-inspect/model';

export interface ListedCase extends EvalCase {
  /** Differs from that of a report's case if the case has changed since. */
  digest: string;
  /** One of the demo's cases. It is not in the file, so it cannot be changed. */
  isBuiltIn: boolean;
  /** Against the catalog. */
  warnings: CaseWarning[];
}

export interface EvalCases {
  path: string;
  cases: ListedCase[];
  /** Why the file cannot be used. Nothing is written to it then. */
  problem?: Translatable;
  isDrafting: boolean;
}

export interface DraftedCases {
  /** The names of the new drafts. */
  added: string[];
  /** Why each of the other drafts was left out. */
  rejected: Translatable[];
}

export interface ReportSummary extends Pick<EvalReport, 'id' | 'startedAt' | 'state' | 'progress' | 'trace'> {
  columns: Omit<ColumnReport, 'confusions'>[];
  /** Whether its transcripts are in this session. If not, they are in `trace`. */
  isOfThisSession: boolean;
}
