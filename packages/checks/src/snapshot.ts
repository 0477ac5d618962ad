import { verbatim } from '@mcp-inspect/i18n/translatable';
import { type Evidence, type Finding, type FindingsSummary, isAtRow } from './finding.ts';
import type { Findings } from './findings.ts';

/** The findings at one moment, as plain JSON. An exported page holds this in place of the rules. */
export interface FindingsSnapshot {
  summary: FindingsSummary;
  findings: Finding[];
  /** For each row that has any, the places of its findings in the list. */
  byRow: Record<number, number[]>;
}

const SHOWN_EVIDENCE = 20;

export function takeSnapshot(all: Findings): FindingsSnapshot {
  const kept = new Map(all.current().map(({ key, evidence }) => [key, evidence]));
  const findings = all.list().map((finding) => ({ ...finding, evidence: kept.get(finding.key) ?? finding.evidence }));
  const places = new Map(findings.map(({ key }, place) => [key, place]));
  const byRow: FindingsSnapshot['byRow'] = {};
  for (let row = 1; row <= all.conversation.rows.count; row++) {
    const here = all.atRow(row).flatMap(({ key }) => places.get(key) ?? []);
    if (here.length > 0) byRow[row] = here;
  }
  return { summary: all.summary(), findings, byRow };
}

function narrowed(finding: Finding, concerns?: (evidence: Evidence) => boolean): Finding {
  const evidence = concerns ? finding.evidence.filter(concerns) : finding.evidence;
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
    list: (concerns?: (evidence: Evidence) => boolean) =>
      findings.map((finding) => narrowed(finding, concerns)).filter(({ count }) => count > 0),
    atRow(row: number) {
      const isHere = isAtRow(row);
      const here = (byRow[row] ?? []).flatMap((place) => findings[place] ?? []);
      return here.map((finding) => narrowed(finding, finding.evidence.some(isHere) ? isHere : undefined));
    },
    current: () => findings.filter(({ muted, earlier }) => !muted && !earlier),
  };
}
