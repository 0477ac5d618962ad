import type { ListKind } from '@mcp-inspect/protocol';
import type { Finding, Subject } from './finding.ts';
import type { Findings } from './findings.ts';

export type Mark = Pick<Finding, 'key' | 'rule' | 'severity' | 'message'>;

/** A unique key for an entry of a list, even if several entries have the same id. */
export const subjectKey = ({ id, occurrence }: Subject): string => (occurrence ? `${id}\0${occurrence}` : id);

/** All findings, or those of one log row or one catalog entry. Muted and earlier ones are included and flagged. */
function findings(all: Findings, { row, subject }: { row?: number; subject?: Subject }): Finding[] {
  if (row !== undefined) return all.atRow(row);
  return all.list(
    subject && ((each) => each.subject?.kind === subject.kind && subjectKey(each.subject) === subjectKey(subject)),
  );
}

/** The findings of each row, without muted ones. */
function rowMarks(all: Findings, { rows }: { rows: number[] }): Mark[][] {
  return rows.map((row) =>
    all
      .atRow(row)
      .flatMap(({ key, rule, severity, message, muted }) => (muted ? [] : { key, rule, severity, message })),
  );
}

/** The findings of each entry that has any, without muted and earlier ones. */
function catalogMarks(all: Findings, { kind }: { kind: ListKind }): [subjectKey: string, marks: Mark[]][] {
  const byId = new Map<string, Mark[]>();
  for (const { key, rule, severity, evidence } of all.current()) {
    for (const { subject, message } of evidence) {
      if (subject?.kind !== kind) continue;
      const marks = byId.get(subjectKey(subject)) ?? [];
      if (marks.at(-1)?.key !== key) byId.set(subjectKey(subject), [...marks, { key, rule, severity, message }]);
    }
  }
  return [...byId];
}

/** The queries that the page can run on a session's findings. */
export const findingQueries = { catalogMarks, findings, rowMarks };
