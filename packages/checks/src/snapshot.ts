import { verbatim } from '@mcp-inspect/i18n';
import { type Evidence, type Finding, type FindingsSummary, isAtRow } from './finding.ts';
import type { Findings } from './findings.ts';

/**
 * The findings at one moment, as plain JSON. An exported page includes this snapshot, so it does not need the rules.
 */
export interface FindingsSnapshot {
  summary: FindingsSummary;
  findings: Finding[];
  /** For each row that has findings, their indexes in `findings`. */
  byRow: Record<number, number[]>;
}

const SHOWN_EVIDENCE = 20;

export function takeSnapshot(all: Findings): FindingsSnapshot {
  const evidenceByKey = new Map(all.current().map(({ key, evidence }) => [key, evidence]));
  const findings = all
    .list()
    .map((finding) => ({ ...finding, evidence: evidenceByKey.get(finding.key) ?? finding.evidence }));
  const indexes = new Map(findings.map(({ key }, index) => [key, index]));
  const byRow: FindingsSnapshot['byRow'] = {};
  for (let row = 1; row <= all.conversation.rows.count; row++) {
    const here = all.atRow(row).flatMap(({ key }) => indexes.get(key) ?? []);
    if (here.length > 0) byRow[row] = here;
  }
  return { summary: all.summary(), findings, byRow };
}

function withMatchingEvidence(finding: Finding, filter?: (evidence: Evidence) => boolean): Finding {
  const evidence = filter ? finding.evidence.filter(filter) : finding.evidence;
  const count = evidence.length < finding.evidence.length ? evidence.length : finding.count;
  return {
    ...finding,
    message: evidence[0]?.message ?? verbatim(''),
    evidence: evidence.slice(0, SHOWN_EVIDENCE),
    count,
  };
}

/** Answers the findings queries from a snapshot. */
export function readSnapshot({ findings, byRow }: FindingsSnapshot) {
  return {
    list: (filter?: (evidence: Evidence) => boolean) =>
      findings.map((finding) => withMatchingEvidence(finding, filter)).filter(({ count }) => count > 0),
    atRow(row: number) {
      const isAtThisRow = isAtRow(row);
      const here = (byRow[row] ?? []).flatMap((index) => findings[index] ?? []);
      return here.map((finding) =>
        withMatchingEvidence(finding, finding.evidence.some(isAtThisRow) ? isAtThisRow : undefined),
      );
    },
    current: () => findings.filter(({ muted, earlier }) => !muted && !earlier),
  };
}
