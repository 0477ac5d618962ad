import { verbatim } from '@mcp-inspect/i18n';
import { LIST_KINDS } from '@mcp-inspect/protocol';
import type { Conversation } from '@mcp-inspect/trace';
import { dispatcher } from './dispatch.ts';
import { type Evidence, type Finding, type FindingsSummary, isAtRow, SEVERITIES } from './finding.ts';
import { FindingStore, type Group } from './finding-store.ts';
import type { Rule } from './rule.ts';
import { RuleRunner } from './rule-runner.ts';
import { RULES } from './rules/index.ts';

const EVENT_EVIDENCE_LIMIT = 50;
const CATALOG_EVIDENCE_LIMIT = 10_000;
const SHOWN_EVIDENCE = 20;

export interface FindingsOptions {
  /** Also runs the rules that need schema libraries, in a worker. */
  deep?: boolean;
  muted?: Iterable<string>;
  rules?: Rule[];
  /** The server's name in a config file. */
  serverName?: string;
}

/** Runs the rules over a conversation. Create it before the conversation's first event. */
export class Findings {
  readonly muted: Set<string>;
  onChange?: () => void;
  private readonly rules: Rule[];
  private readonly eventStore = new FindingStore(EVENT_EVIDENCE_LIMIT);
  private catalogStore = new FindingStore(CATALOG_EVIDENCE_LIMIT);
  private reviewed = { version: 0, size: 0 };
  private readonly runner: RuleRunner;
  private changes = 0;

  constructor(
    readonly conversation: Conversation,
    { deep = false, muted, rules = RULES, serverName }: FindingsOptions = {},
  ) {
    this.muted = new Set(muted);
    this.rules = rules;
    const runner = new RuleRunner(conversation, () => this.changed(), deep, serverName);
    this.runner = runner;
    const watchers = rules.map((rule) => rule.watch?.(runner.contextFor(rule, this.eventStore)) ?? {});
    conversation.observe(
      dispatcher(watchers, (index, error) => runner.reportFailure(rules[index] as Rule, this.eventStore, error)),
    );
  }

  mute(rule: string, muted = true): void {
    if (muted) this.muted.add(rule);
    else this.muted.delete(rule);
    this.changed();
  }

  /** All findings, the most severe first, including muted ones. `filter` selects the evidence to include. */
  list(filter?: (evidence: Evidence) => boolean): Finding[] {
    const findings = this.groups().map((group) => this.toFinding(group, filter));
    return sortBySeverity(findings.filter(({ count }) => count > 0));
  }

  /** If the row's own evidence was dropped to save memory, the finding comes with its first evidence. */
  atRow(row: number): Finding[] {
    this.reviewCatalog();
    const isAtThisRow = isAtRow(row);
    const groups = [...this.eventStore.groupsAt(row), ...this.catalogStore.groupsAt(row)];
    return sortBySeverity(
      groups.map((group) => this.toFinding(group, group.evidence.some(isAtThisRow) ? isAtThisRow : undefined)),
    );
  }

  /** The groups that are not muted and were seen in the latest connection. */
  current(): Group[] {
    return this.groups().filter((group) => !this.muted.has(group.rule) && !this.isEarlier(group));
  }

  summary(): FindingsSummary {
    const counts = { error: 0, warning: 0, hint: 0 };
    for (const { severity } of this.current()) counts[severity]++;
    const { catalog, connection } = this.conversation;
    return { ...counts, version: this.changes + catalog.version + connection.count, mutedRules: [...this.muted] };
  }

  /** Resolves when every rule has finished with the events so far. */
  async settled(): Promise<void> {
    this.reviewCatalog({ evenIfPaging: true });
    await this.runner.idle();
  }

  /** Await this between chunks of a trace file, or the worker's queue overflows and checks are skipped. */
  waitForJobs(): Promise<void> {
    return this.runner.idle();
  }

  private groups(): Group[] {
    this.reviewCatalog();
    return [...this.eventStore.groups, ...this.catalogStore.groups];
  }

  private isEarlier({ lastSeq }: Group): boolean {
    return lastSeq < this.conversation.connection.firstSeq;
  }

  private toFinding(group: Group, filter?: (evidence: Evidence) => boolean): Finding {
    const { lastSeq: _, evidence: kept, count, ...finding } = group;
    const evidence = filter ? kept.filter(filter) : kept;
    return {
      ...finding,
      message: evidence[0]?.message ?? verbatim(''),
      evidence: evidence.slice(0, SHOWN_EVIDENCE),
      count: evidence.length < kept.length ? evidence.length : count,
      muted: this.muted.has(group.rule) || undefined,
      earlier: this.isEarlier(group) || undefined,
    };
  }

  /**
   * Runs the rules' `review` hooks if the catalog has changed. It is called only when findings are read. While a list
   * is still loading, the hooks run again only after the catalog has doubled in size.
   */
  private reviewCatalog({ evenIfPaging = false } = {}): void {
    const { catalog } = this.conversation;
    if (catalog.version === this.reviewed.version) return;
    const size = LIST_KINDS.reduce((sum, kind) => sum + catalog.entries(kind).length, 0);
    const isPaging = Object.values(catalog.lists).some((list) => !list.complete && !list.error && !list.repeatedCursor);
    if (isPaging && !evenIfPaging && size < 2 * this.reviewed.size) return;
    this.reviewed = { version: catalog.version, size };
    const store = new FindingStore(CATALOG_EVIDENCE_LIMIT);
    this.catalogStore = store;
    for (const rule of this.rules)
      this.runner.guard(rule, store, () => rule.review?.(this.runner.contextFor(rule, store)));
  }

  private changed(): void {
    this.changes++;
    this.onChange?.();
  }
}

const sortBySeverity = (findings: Finding[]): Finding[] =>
  findings.sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
