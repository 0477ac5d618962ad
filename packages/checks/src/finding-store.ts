import { type Translatable, verbatim } from '@mcp-inspect/i18n';
import { clip } from '@mcp-inspect/json';
import { Column } from '@mcp-inspect/trace';
import type { Evidence, Finding, RuleInfo } from './finding.ts';
import type { Report } from './rule.ts';

const MAX_GROUPS_PER_RULE = 25;
const MAX_MESSAGE = 2000;
const MAX_MARK_SETS = 10_000;

/** Shortens a message, because its parameters may hold text of any length from the server. */
const limitLength = (text: Translatable) =>
  text.english.length > MAX_MESSAGE ? verbatim(clip(text.english, MAX_MESSAGE)) : text;

export interface Group extends Omit<Finding, 'message' | 'muted' | 'earlier'> {
  lastSeq: number;
}

/** Groups reports into findings. To bound memory, a group keeps only its first and its latest evidence. */
export class FindingStore {
  readonly groups: Group[] = [];
  private readonly byRule = new Map<string, Map<string, Group>>();
  /** For each log row, an index into `markSets`. */
  private readonly rowMarks = new Column(Int32Array);
  /** Rows with the same groups share one set. `next` gives the index of the set with one more group. */
  private readonly markSets = [{ groups: [] as Group[], next: new Map<Group, number>() }];

  constructor(private readonly evidenceLimitPerEnd: number) {}

  add(rule: RuleInfo, report: Report, row: number): void {
    const group = this.groupFor(rule, report);
    const { seq, during, path, subject } = report;
    const evidence: Evidence = { seq, row, during, path, subject, message: limitLength(report.message) };
    const kept = this.evidenceLimitPerEnd;
    group.evidence[group.count < kept ? group.count : kept + (group.count % kept)] = evidence;
    group.count++;
    group.lastSeq = Math.max(group.lastSeq, seq);
    if (row) this.mark(row, group);
    if (during) this.mark(during, group);
  }

  groupsAt(row: number): Group[] {
    return this.markSets[this.rowMarks.get(row)]?.groups ?? [];
  }

  private groupFor(rule: RuleInfo, report: Report): Group {
    let groups = this.byRule.get(rule.id);
    if (!groups) {
      groups = new Map();
      this.byRule.set(rule.id, groups);
    }
    const requested = report.group ?? '';
    const name = groups.size < MAX_GROUPS_PER_RULE || groups.has(requested) ? requested : `more ${report.severity}`;
    let group = groups.get(name);
    if (!group) {
      const { severity = rule.severity, source = rule.source } = report;
      const key = name ? `${rule.id} ${clip(name)}` : rule.id;
      group = {
        key,
        rule: rule.id,
        fix: limitLength(report.fix),
        severity,
        source,
        evidence: [],
        count: 0,
        lastSeq: 0,
      };
      groups.set(name, group);
      this.groups.push(group);
    }
    return group;
  }

  private mark(row: number, group: Group): void {
    const current = this.markSets[this.rowMarks.get(row)];
    if (!current || current.groups.includes(group)) return;
    let next = current.next.get(group);
    if (next === undefined) {
      if (this.markSets.length > MAX_MARK_SETS) return;
      next = this.markSets.push({ groups: [...current.groups, group], next: new Map() }) - 1;
      current.next.set(group, next);
    }
    this.rowMarks.set(row, next);
  }
}
